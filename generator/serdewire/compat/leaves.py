"""The leaves of a shape: what is left once references, options and unions are expanded."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from typing import assert_never

from .. import ir
from ..common import graph
from ..runtime.errors import choices
from ..runtime.trees import Raw
from ..samples.sites import tree_types
from .logic.constants import narrowed

_JSON_TYPES: dict[type, str] = {
    type(None): "null",
    bool: "boolean",
    **dict.fromkeys((int, float, Raw), "number"),
    str: "string",
    list: "array",
    dict: "object",
}
_ANY = ir.Json()
_NANOSECONDS_PER_SECOND = 10**9
_SHAPES_OF_JSON: dict[str, ir.Shape] = {
    "string": ir.Str(),
    "null": ir.Null(),
    "boolean": ir.Bool(),
    "integer": ir.Int(-(2**63), 2**64 - 1),
    "number": ir.Float(64),
    "array": ir.List(_ANY),
    "object": ir.Map(ir.Str(), _ANY),
}
Selectors = dict[str | None, object]
"""The keys that always have one value. None stands for an externally tagged variant's name."""


class Leaves:
    """Finds the leaves of shapes, each with the rules of the references and unions above it.

    The leaves of a reader also cover the aliases and the catch-all of a unit enum. A leaf
    keeps the custom rules that limit its own values.
    """

    def __init__(self, catalog: ir.Catalog, *, is_reader: bool = False) -> None:
        self.catalog, self._is_reader = catalog, is_reader
        self._plain: dict[ir.Shape, ir.Shape] = {}
        self._known: dict[object, list[ir.Shape]] = {}
        self._selectors: dict[ir.Shape, Selectors] = {}
        self._by_json_type: dict[ir.Shape, list[ir.Shape]] = {}

    def of(self, shape: ir.Shape, skip: Collection[str] = ()) -> list[ir.Shape]:
        """Return the leaves in decoding order, except those of the types in ``skip``."""
        key = shape, frozenset(skip)
        if key not in self._known:
            found: dict[ir.Shape, ir.Shape] = {}
            pending: list[tuple[ir.Shape, tuple[ir.Rule, ...]]] = [(shape, ())]
            seen = set()
            while pending:
                inner, above = entry = pending.pop()
                if entry in seen or (isinstance(inner, ir.Ref) and inner.name in skip):
                    continue
                seen.add(entry)
                if parts := self._parts(inner):
                    own = () if isinstance(inner, ir.Custom) else inner.rules
                    pending += [(part, above + own) for part in reversed(parts)]
                elif ir.NO_VALUE not in inner.rules:
                    inner = self._plain_form(inner)
                    is_partial = isinstance(inner, ir.Json) and inner.excluded
                    leaves = self.split_by_json_type(inner) if is_partial else [inner]
                    for leaf in leaves:
                        found.setdefault(
                            leaf, leaf.with_rules(above) if above else leaf
                        )
            self._known[key] = list(found.values())
        return self._known[key]

    def selectors(self, leaf: ir.Shape) -> Selectors:
        if leaf not in self._selectors:
            self._selectors[leaf] = selectors_of(self.catalog, leaf)
        return self._selectors[leaf]

    def _parts(self, shape: ir.Shape) -> tuple[ir.Shape, ...]:
        if isinstance(shape, ir.Option):
            return shape.inner, ir.Null(place=shape.place)
        if isinstance(shape, ir.Custom) and _stays_on_leaf(shape):
            return ()
        return self.catalog.options(shape)

    def _plain_form(self, leaf: ir.Shape) -> ir.Shape:
        """Return a simpler shape that has the same values on the wire, if there is one."""
        if leaf not in self._plain:
            plain = narrowed(leaf, self.catalog)
            if isinstance(leaf, ir.LibraryType) and leaf.type.kind == "RawValue":
                plain = ir.Json(place=leaf.place, rules=leaf.rules)
            elif isinstance(leaf, ir.LibraryType) and leaf.type.kind == "Duration":
                plain = _duration_struct(leaf)
            elif isinstance(plain, ir.UnitEnum) and self._is_reader:
                plain = _with_aliases_and_catch_all(plain)
            self._plain[leaf] = plain
        return self._plain[leaf]

    def split_by_json_type(self, leaf: ir.Shape) -> list[ir.Shape]:
        """Return Json as one leaf for each JSON type, and any other leaf as it is."""
        if isinstance(leaf, ir.Json) and leaf not in self._by_json_type:
            excluded = {*leaf.excluded}
            if "number" in excluded:
                excluded.add("integer")
            self._by_json_type[leaf] = [
                replace(shape, place=leaf.place, rules=leaf.rules)
                for name, shape in _SHAPES_OF_JSON.items()
                if name not in excluded
            ]
        return self._by_json_type.get(leaf, [leaf])


def _stays_on_leaf(shape: ir.Custom) -> bool:
    """Tell whether a shape's rule limits the values of one string or array."""
    match rule := shape.custom_rule:
        case ir.Chunks() | ir.Excluded() | ir.TimeParts() | ir.KeyPrefix():
            return True
        case ir.HandWritten():
            return isinstance(shape.plain, ir.Str)
        case ir.ShortForms() | ir.Only():
            return False
    assert_never(rule)


def doubt_of(rule: ir.CustomRule) -> str | None:
    """Return why a reader's Rust may refuse under a rule what its codec takes, if it may."""
    if isinstance(rule, ir.HandWritten):
        return "the reader reads this value with Rust code of its own"
    if isinstance(rule, ir.Only) and rule.direction == "written":
        form = choices(rule.constants) if rule.constants else "this form"
        return f"Rust does not read {form} in the reader"
    return None


def _duration_struct(leaf: ir.LibraryType) -> ir.Struct:
    place = leaf.place
    highest = {"secs": 2**64 - 1, "nanos": _NANOSECONDS_PER_SECOND - 1}
    fields = tuple(
        ir.Field(ir.Name(key, key), ir.Int(0, high, place=place), place=place)
        for key, high in highest.items()
    )
    return ir.Struct("Duration", fields, True, place=place, rules=leaf.rules)


def _with_aliases_and_catch_all(enum: ir.UnitEnum) -> ir.Shape:
    if isinstance(enum.other, int):
        return ir.Int(-(2**63), 2**64 - 1, place=enum.place, rules=enum.rules)
    if enum.other is None and not enum.aliases:
        return enum
    wider = enum.with_values([*enum.values, *enum.aliases])
    return replace(wider, is_open=enum.is_open or enum.other is not None)


def alternatives(catalog: ir.Catalog, shape: ir.Shape) -> list[ir.Shape]:
    """Return a shape's leaves, and also the references, options and unions above them."""
    return graph.reachable([shape], catalog.options)


def referenced_types(shape: ir.Shape) -> dict[str, set[ir.Rule]]:
    """Return the types that a shape refers to outside any container, with added rules."""
    doubts = {ir.Rule("doubt", d) for d in map(doubt_of, shape.custom_rules) if d}
    shape = shape.plain
    if isinstance(shape, ir.Ref):
        return {shape.name: {*shape.rules, *doubts}}
    parts = shape.children() if isinstance(shape, ir.Option | ir.Enum) else ()
    own = doubts.union(rule for rule in shape.rules if rule.keyword != "exclusive")
    return {
        name: own | rules for p in parts for name, rules in referenced_types(p).items()
    }


def json_type_of_leaf(leaf: ir.Shape) -> str:
    """Return a leaf's JSON type, with integers counted as numbers, or else "any"."""
    if isinstance(leaf, ir.LibraryType) and leaf.type.kind == "Decimal":
        return "string"  # It also reads a number, but the schema may not allow one.
    names = {_JSON_TYPES[cls] for cls in tree_types(leaf)}
    return names.pop() if len(names) == 1 else "any"


def json_type_of_value(value: object) -> str:
    return _JSON_TYPES[type(value)]


def finite_values(leaf: ir.Shape) -> tuple[ir.Scalar | None, ...] | None:
    """Return all values of a leaf, where they are few."""
    if isinstance(leaf, ir.Constant):
        return None if isinstance(leaf, ir.UnitEnum) and leaf.is_open else leaf.values
    if isinstance(leaf, ir.Bool):
        return False, True
    return (None,) if isinstance(leaf, ir.Null) else None


def is_hand_written(leaf: ir.Shape) -> bool:
    return leaf.custom(ir.HandWritten) is not None


def fields_of(shape: ir.Shape) -> dict[str, ir.Field]:
    """Return the fields that a shape writes, by key."""
    fields = shape.fields if isinstance(shape, ir.Record) else ()
    found = {f.key: f for f in fields if f.presence.skip != "always"}
    for group in shape.groups if isinstance(shape, ir.Struct) else ():
        for key in found.keys() & group.keys if group.required else ():
            found[key] = _as_optional(found[key])
    return found


def _as_optional(field: ir.Field) -> ir.Field:
    """Return a field of a flattened Option as one that may be missing on its own."""
    presence = field.presence
    if presence.missing == "refuse":
        presence = replace(presence, missing="none")
    if presence.skip == "never":
        presence = replace(presence, skip="unset", refuse_missing=False)
    return replace(field, stated=presence)


def extra_of(shape: ir.Shape) -> ir.Map | None:
    if isinstance(shape, ir.Map):
        return shape
    return shape.extra if isinstance(shape, ir.Record) else None


def written_shape(field: ir.Field) -> ir.Shape:
    """Return a field's shape on the wire, which is not nullable if None is left out."""
    if field.presence.is_conditional:
        # A value that does not fit is kept in ``extra``, and written again.
        return _ANY
    plain = field.shape.plain
    if isinstance(plain, ir.Option) and field.presence.skip in ("none", "empty"):
        return field.shape.with_plain(plain.inner)
    return field.shape


def may_be_absent(field: ir.Field) -> bool:
    return field.presence.skip != "never" and not field.presence.is_required


def tags_of(leaf: ir.Shape) -> dict[str, ir.Scalar]:
    fields = leaf.fields if isinstance(leaf, ir.Record) else ()
    return {field.key: field.tag_value for field in fields if field.is_tag}


def selectors_of(catalog: ir.Catalog, shape: ir.Shape) -> Selectors:
    """Return what tells a variant from the others of its union."""
    shape = catalog.resolve(shape)
    if isinstance(shape, ir.DataVariant):
        return {None: shape.key}
    if isinstance(shape, ir.UnitVariant):
        return {None: shape.values[0]}
    found: Selectors = {}
    for field in shape.fields if isinstance(shape, ir.Struct) else ():
        tag = catalog.resolve(field.shape)
        is_fixed = field.is_tag or (
            field.presence.is_required
            and isinstance(tag, ir.UnitEnum)
            and not (tag.values[1:] or tag.is_open or tag.aliases)
            and tag.other is None
        )
        if is_fixed and isinstance(tag, ir.Constant):
            found[field.key] = type(tag.values[0]), tag.values[0]
    return found


def are_different_variants(a: Selectors, b: Selectors) -> bool:
    return any(b.get(key, value) != value for key, value in a.items())
