"""The constraints of a schema that serde does not check."""

from __future__ import annotations

from typing import Any, NamedTuple

PLAIN_RULES = frozenset(
    {
        *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
        *("minLength", "maxLength", "pattern", "format"),
        *("minItems", "maxItems", "uniqueItems", "minProperties", "maxProperties"),
    }
)


class Rule(NamedTuple):
    """A constraint that only the validator checks.

    ``value`` is the keyword's own for ``PLAIN_RULES``, and otherwise a digest of it.
    ``Catalog.schema_of_rule`` gives any rule as a schema.
    """

    keyword: str
    value: Any
