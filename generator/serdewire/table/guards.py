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


class Guards:
    """Makes guards in the form that ``runtime.guards`` reads. A guard may be empty."""

    def __init__(self, catalog: ir.Catalog) -> None:
        self._catalog = catalog
        self._made: dict[tuple[ir.Shape, int], dict[str, Any]] = {}

    def of(self, shape: ir.Shape, levels: int = _LEVELS) -> dict[str, Any]:
        shape = self._catalog.resolve(shape)
        if (shape, levels) not in self._made:
            parts = [part for rule in shape.rules if (part := _of_rule(rule))]
            if isinstance(shape, ir.Option):
                parts.append(self.of(shape.inner, levels))
            elif levels:
                parts.append(self._of_members(shape, levels - 1))
            merged = {key: value for part in parts for key, value in part.items()}
            has_clash = len(merged) < sum(map(len, parts))
            self._made[shape, levels] = {"allOf": parts} if has_clash else merged
        return self._made[shape, levels]

    def of_write_only_keys(self, shape: ir.Shape) -> dict[str, Any]:
        """Return a guard for the keys that Rust needs, though it never writes them.

        Decoding does without those, so a variant would otherwise take its neighbours' data.
        """
        shape = self._catalog.resolve(shape)
        fields = _unchecked(shape) if isinstance(shape, ir.Struct) else []
        required = [f.key for f in fields if self._catalog.must_be_given(f)]
        return {"required": required} if required else {}

    def _of_members(self, shape: ir.Shape, levels: int) -> dict[str, Any]:
        found: dict[str, Any] = {}
        if isinstance(shape, ir.List):
            found["items"] = self.of(shape.item, levels)
        elif isinstance(shape, ir.Map):
            found["additionalProperties"] = self.of(shape.value, levels)
        elif isinstance(shape, ir.Tuple):
            items = [self.of(item, levels) for item in shape.items]
            found["prefixItems"] = items if any(items) else []
        elif isinstance(shape, ir.Record):
            found["required"] = [field.key for field in _unchecked(shape)]
            fields = (f for f in shape.fields if not f.presence.is_conditional)
            guards = {field.key: self.of(field.shape, levels) for field in fields}
            found["properties"] = {key: inner for key, inner in guards.items() if inner}
        return {keyword: value for keyword, value in found.items() if value}


def _unchecked(record: ir.Record) -> list[ir.Field]:
    """Return the fields that the schema requires, but that decoding does without."""
    return [
        field
        for field in record.fields
        if field.presence.is_required and field.presence.missing != "refuse"
        if not field.is_ignored and not field.aliases
    ]


def _of_rule(rule: ir.Rule) -> dict[str, Any]:
    keyword, value = rule
    if keyword == "pattern":
        value = regex.translate(value).get("re")
    is_known = keyword in _PLAIN_RULES and value is not None
    is_known &= keyword != "format" or value in FORMATS
    is_known &= keyword != "multipleOf" or type(value) is int
    return {keyword: value} if is_known else {}
