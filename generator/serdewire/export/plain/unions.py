"""Making an ``anyOf`` plain.

typify turns an ``anyOf`` whose branches may overlap into a struct of flattened options,
which cannot read a string or a number.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any

from ...lower.view import common_kinds, json_type
from ...schemas.dialects import JSON_TYPES, type_names
from .keywords import Object, Schema, constraints, without
from .merging import merged

_SCALARS = {"null", "boolean", "integer", "number", "string"}
_WIDTH = ("format", "minimum", "maximum")
Resolve = Callable[[Schema], Schema]


def without_covered_branches(schema: Object, resolve: Resolve) -> Object:
    """Drop each branch of ``anyOf`` whose values a scalar type beside it accepts.

    An open enum so becomes a string. Its known values go into the description.
    """
    branches, covered = list(schema.get("anyOf", ())), []
    for wide in filter(_is_scalar_type, schema.get("anyOf", ())):
        if any(branch is wide for branch in branches):
            inside = [
                branch
                for branch in branches
                if branch is not wide and _covers(wide, resolve(branch), resolve)
            ]
            covered += inside
            branches = [b for b in branches if all(b is not i for i in inside)]
    if not covered:
        return schema
    if known := [line for b in covered for line in _value_lines(resolve(b), resolve)]:
        paragraphs = [schema.get("description"), "Known values:", "\n".join(known)]
        schema = schema | {"description": "\n\n".join(filter(None, paragraphs))}
    whole = None if branches[1:] else merged(without(schema, "anyOf"), branches[0])
    return whole or schema | {"anyOf": branches}


def _is_scalar_type(schema: Schema) -> bool:
    return (
        isinstance(schema, dict)
        and "type" in schema
        and constraints(schema).keys() <= {"type", *_WIDTH}
        and set(type_names(schema["type"])) <= _SCALARS
    )


def _covers(wide: Object, other: Schema, resolve: Resolve) -> bool:
    own = other if isinstance(other, dict) else {}
    if any(wide[key] != own.get(key) for key in _WIDTH if key in wide):
        return False
    types = _possible_types(other, resolve)
    return types <= set(common_kinds(type_names(wide["type"]), list(types)))


def _values(schema: Object) -> list[Any]:
    return [schema["const"]] if "const" in schema else schema.get("enum", [])


def _branches(schema: Object) -> list[Schema]:
    branches: list[Schema] = schema.get("oneOf") or schema.get("anyOf", [])
    return branches


def _possible_types(schema: Schema, resolve: Resolve) -> set[str]:
    """Return a set of JSON types that holds those of all the schema's values."""
    if isinstance(schema, bool):
        return set(JSON_TYPES if schema else ())
    if "type" in schema:
        return set(type_names(schema["type"]))
    if values := _values(schema):
        return set(map(json_type, values))
    inner = [_possible_types(resolve(branch), resolve) for branch in _branches(schema)]
    return set().union(*inner) if inner else set(JSON_TYPES)


def _value_lines(schema: Schema, resolve: Resolve) -> list[str]:
    """Return a Markdown list of the constants of a schema, with their descriptions."""
    if isinstance(schema, bool):
        return []
    values = _values(schema)
    text = schema.get("description") or schema.get("title", "")
    doc = " ".join(text.split()) if len(values) == 1 else ""
    lines = [
        f"- `{json.dumps(value, ensure_ascii=False)}`{doc and ': '}{doc}"
        for value in values
    ]
    inner = (_value_lines(resolve(branch), resolve) for branch in _branches(schema))
    return lines or [line for some in inner for line in some]
