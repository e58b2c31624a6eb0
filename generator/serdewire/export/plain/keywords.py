"""Looking at a 2020-12 schema that is held as JSON."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from ...schemas.dialects import DOCUMENTATION, KEYWORDS, map_subschemas

Object: TypeAlias = dict[str, Any]
Schema: TypeAlias = Object | bool

UNEVALUATED = ("unevaluatedProperties", "unevaluatedItems")
_CONSTRAINTS = (KEYWORDS | {"$ref"}) - DOCUMENTATION - {"default"}


def constraints(schema: Object) -> Object:
    """Return the keywords that can refuse a value."""
    return {key: value for key, value in schema.items() if key in _CONSTRAINTS}


def without(schema: Object, *keywords: str) -> Object:
    return {key: value for key, value in schema.items() if key not in keywords}


def accepts_all(schema: Schema) -> bool:
    return schema if isinstance(schema, bool) else not constraints(schema)


def only_reference(schema: Schema) -> str | None:
    """Return the reference of a schema that says nothing else."""
    match schema if isinstance(schema, bool) else constraints(schema):
        case {"$ref": str(reference), **rest} if not rest:
            return reference
        case {"allOf": [part], **rest} if not rest:
            return only_reference(part)
    return None


def with_children(schema: Object, change: Callable[[Schema, str], Schema]) -> Object:
    """Return a copy with each direct subschema changed. ``change`` also gets its keyword."""

    def changed(keyword: str) -> Any:
        return map_subschemas(
            keyword, schema[keyword], lambda s, *_: change(s, keyword)
        )

    return {keyword: changed(keyword) for keyword in schema}
