"""Looking at a 2020-12 schema that is held as JSON."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from ...schemas.dialects import (
    DOCUMENTATION,
    KEYWORDS,
    ONE_SCHEMA,
    SCHEMA_LISTS,
    SCHEMA_MAPS,
)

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


def type_names(schema: Object) -> list[str]:
    declared = schema.get("type", [])
    return [declared] if isinstance(declared, str) else declared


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
    result = dict(schema)
    for key, value in schema.items():
        if key in SCHEMA_MAPS:
            result[key] = {name: change(child, key) for name, child in value.items()}
        elif key in SCHEMA_LISTS:
            result[key] = [change(child, key) for child in value]
        elif key in ONE_SCHEMA:
            result[key] = change(value, key)
    return result


def walk(schema: Schema) -> Iterator[Object]:
    """Yield a schema and all inside it, without following references."""
    if isinstance(schema, bool):
        return
    yield schema
    for key, value in schema.items():
        if key in SCHEMA_MAPS or key in SCHEMA_LISTS:
            for child in value.values() if key in SCHEMA_MAPS else value:
                yield from walk(child)
        elif key in ONE_SCHEMA:
            yield from walk(value)
