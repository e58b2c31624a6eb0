"""The guard of a variant: those rules of its schema that decoding alone does not check."""

from __future__ import annotations

from typing import Any

from .. import ir
from ..runtime.formats import FORMATS
from ..runtime.guards import RULES
from ..schemas import regex

_LEVELS = 4  # Rules that lie deeper do not help to choose.
_PLAIN_RULES = RULES.keys() - {
    "required",
    "properties",
    "items",
    "prefixItems",
    "additionalProperties",
}


def guard(
    catalog: ir.Catalog, shape: ir.Shape, levels: int = _LEVELS
) -> dict[str, Any]:
    """Return the guard in the form that ``runtime.guards`` reads. It may be empty."""
    shape = catalog.resolve(shape)
    parts = [part for rule in shape.rules if (part := _of_rule(rule))]
    if isinstance(shape, ir.Option):
        parts.append(guard(catalog, shape.inner, levels))
    elif levels:
        parts.append(_of_members(catalog, shape, levels - 1))
    merged = {keyword: value for part in parts for keyword, value in part.items()}
    return merged if len(merged) == sum(map(len, parts)) else {"allOf": parts}


def write_only_guard(catalog: ir.Catalog, shape: ir.Shape) -> dict[str, Any]:
    """Return a guard for the keys that Rust needs, though it never writes them.

    Decoding does without those, so a variant would otherwise take its neighbours' data.
    """
    shape = catalog.resolve(shape)
    required = [
        field.key
        for field in (shape.fields if isinstance(shape, ir.Struct) else ())
        if field.presence.direction == "to-rust" and field.presence.is_required
        if field.presence.missing == "none" and not field.aliases
        if not isinstance(catalog.resolve(field.shape), ir.Option)
    ]
    return {"required": required} if required else {}


def _of_rule(rule: ir.Rule) -> dict[str, Any]:
    keyword, value = rule
    if keyword == "pattern":
        value = regex.translate(value).get("re")
    is_known = keyword in _PLAIN_RULES and value is not None
    is_known &= keyword != "format" or value in FORMATS
    is_known &= keyword != "multipleOf" or type(value) is int
    return {keyword: value} if is_known else {}


def _of_members(catalog: ir.Catalog, shape: ir.Shape, levels: int) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if isinstance(shape, ir.List):
        found["items"] = guard(catalog, shape.item, levels)
    elif isinstance(shape, ir.Map):
        found["additionalProperties"] = guard(catalog, shape.value, levels)
    elif isinstance(shape, ir.Tuple):
        items = [guard(catalog, item, levels) for item in shape.items]
        found["prefixItems"] = items if any(items) else []
    elif isinstance(shape, ir.Record):
        fields = [field for field in shape.fields if not field.presence.is_conditional]
        found["required"] = [
            field.key
            for field in fields
            if field.presence.is_required and field.presence.missing != "refuse"
            if field.presence.direction != "from-rust" and not field.aliases
        ]
        guards = {field.key: guard(catalog, field.shape, levels) for field in fields}
        found["properties"] = {key: inner for key, inner in guards.items() if inner}
    return {keyword: value for keyword, value in found.items() if value}
