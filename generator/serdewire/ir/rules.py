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
FORBIDDEN_KEY = "forbidden key"
"""The keyword of the rule that an object must not have some key."""


class Rule(NamedTuple):
    """A constraint that only the validator checks.

    ``value`` is the keyword's own for ``PLAIN_RULES``, a key for ``FORBIDDEN_KEY``, and
    otherwise a digest of the keyword's.
    ``Catalog.schema_of_rule`` gives any rule as a schema.
    """

    keyword: str
    value: Any


NO_VALUE = Rule("no value", None)
"""The rule that no value meets."""
