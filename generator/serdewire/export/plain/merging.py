"""Writing two schemas that both apply to a value as one."""

from __future__ import annotations

from typing import Any

from ...lower.view import common_kinds
from ...schemas.bundle import canonical
from ...schemas.dialects import type_names
from .keywords import UNEVALUATED, Object, Schema, accepts_all, constraints

# The keywords of a group act on each other, so a group is never put together from two.
_GROUPS = (
    ("prefixItems", "items"),
    ("if", "then", "else"),
    ("contains", "minContains", "maxContains"),
    ("anyOf", "oneOf"),
    ("enum", "const"),
)
_LOWER_BOUNDS = (
    "minimum",
    "exclusiveMinimum",
    "minLength",
    "minItems",
    "minProperties",
)
_UPPER_BOUNDS = (
    "maximum",
    "exclusiveMaximum",
    "maxLength",
    "maxItems",
    "maxProperties",
)


class _NoMerge(Exception):
    """No single schema means the same as the two."""


def merged(schema: Object, part: Object) -> Object | None:
    """Return ``schema`` with the constraints of its ``part`` added, or None if none can be.

    ``part`` applies in place, as a member of the schema's ``allOf`` does.
    """
    try:
        return _merge(schema, constraints(part))
    except _NoMerge:
        return None


def _same(a: Any, b: Any) -> bool:
    """Compare as JSON does, where true is not 1."""
    return canonical(a) == canonical(b)


def _has_unevaluated(schema: Object) -> bool:
    return any(key in schema for key in UNEVALUATED)


def _merge(schema: Object, part: Object) -> Object:
    # After a merge, these keywords of the part would skip what the schema evaluates.
    if any(part.get(key, True) is not True for key in UNEVALUATED):
        raise _NoMerge
    if _would_exempt_keys(schema, part) or _would_exempt_keys(part, schema):
        raise _NoMerge
    for group in _GROUPS:
        ours, theirs = ({k: s[k] for k in group if k in s} for s in (schema, part))
        if ours and theirs and not _same(ours, theirs):
            raise _NoMerge
    result = dict(schema)
    for key, value in part.items():
        result[key] = _both(key, schema[key], value) if key in schema else value
    return result


def _would_exempt_keys(schema: Object, other: Object) -> bool:
    """Tell whether ``additionalProperties`` judges keys that ``other`` declares."""
    return not accepts_all(schema.get("additionalProperties", True)) and any(
        other.get(keyword, {}).keys() - schema.get(keyword, {}).keys()
        for keyword in ("properties", "patternProperties")
    )


def _both(keyword: str, a: Any, b: Any) -> Any:
    """Return the value of a keyword that both sides have."""
    if _same(a, b):
        return a
    if keyword == "type":
        types = common_kinds(type_names(a), type_names(b))
        if types:
            return types if types[1:] else types[0]
    elif keyword == "required":
        return list(dict.fromkeys([*a, *b]))
    elif keyword == "allOf":
        return [*a, *b]
    elif keyword in _LOWER_BOUNDS:
        return max(a, b)
    elif keyword in _UPPER_BOUNDS:
        return min(a, b)
    elif keyword == "additionalProperties":
        return _both_schemas(a, b)
    elif keyword in ("properties", "patternProperties", "dependentSchemas"):
        return {key: _both_schemas(a.get(key, True), b.get(key, True)) for key in a | b}
    raise _NoMerge


def _both_schemas(a: Schema, b: Schema) -> Schema:
    if isinstance(a, bool):
        return b if a else False
    if isinstance(b, bool):
        return a if b else False
    if accepts_all(b) or _same(constraints(a), constraints(b)):
        return a
    if accepts_all(a):
        return a | constraints(b)
    # The two apply side by side. A merge must not let an unevaluated keyword of one
    # skip what the other evaluates, and a $ref may lead to such a keyword.
    if _has_unevaluated(a) or "$ref" in a or "$ref" in b:
        raise _NoMerge
    return _merge(a, constraints(b))
