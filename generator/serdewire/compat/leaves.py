"""A shape as the list of things that its value can be."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from .. import ir

_ANY = ir.Json()
_KINDS_OF_JSON = (
    ir.Str(),
    ir.Null(),
    ir.Bool(),
    ir.Int(-(2**63), 2**64 - 1),
    ir.Float(64),
    ir.List(_ANY),
    ir.Map(ir.Str(), _ANY),
)


class Leaves:
    """Each leaf carries the rules of the references and unions above it."""

    def __init__(self, catalog: ir.Catalog) -> None:
        self.catalog = catalog
        self._known: dict[object, list[ir.Shape]] = {}

    def of(self, shape: ir.Shape, skip: Collection[str] = ()) -> list[ir.Shape]:
        """Return the leaves in the order of decoding, but for those of the types ``skip``."""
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
                    pending += [(p, above + inner.rules) for p in reversed(parts)]
                elif "anything" not in inner.rule("not"):
                    ruled = (
                        replace(inner, rules=above + inner.rules) if above else inner
                    )
                    found.setdefault(inner, ruled)
            self._known[key] = list(found.values())
        return self._known[key]

    def _parts(self, shape: ir.Shape) -> tuple[ir.Shape, ...]:
        if isinstance(shape, ir.Ref):
            return (self.catalog[shape.name].shape,)
        if isinstance(shape, ir.Option):
            return shape.inner, ir.Null(place=shape.place)
        return shape.children() if isinstance(shape, ir.Choice) else ()

    def spelled_out(self, leaf: ir.Shape) -> list[ir.Shape]:
        """Return Json as one leaf for each kind of value, and any other leaf as it is."""
        if isinstance(leaf, ir.Json) and (key := (leaf, None)) not in self._known:
            kinds = _KINDS_OF_JSON
            self._known[key] = [
                replace(k, place=leaf.place, rules=leaf.rules) for k in kinds
            ]
        return self._known.get((leaf, None), [leaf])


def named_parts(shape: ir.Shape) -> dict[str, set[ir.Rule]]:
    """Return the types that a shape refers to outside any container, with added rules."""
    if isinstance(shape, ir.Ref):
        return {shape.name: set(shape.rules)}
    parts = shape.children() if isinstance(shape, ir.Option | ir.Choice) else ()
    own = {rule for rule in shape.rules if rule.keyword != "exclusive"}
    return {name: own | rules for p in parts for name, rules in named_parts(p).items()}


def kind_of(leaf: ir.Shape) -> str:
    """Return a leaf's JSON type, with integers counted as numbers."""
    if isinstance(leaf, ir.Constant):
        kinds = {kind_of_value(value) for value in leaf.values}
        return kinds.pop() if len(kinds) == 1 else "any"
    return {
        **{ir.Null: "null", ir.Bool: "boolean", ir.Int: "number", ir.Float: "number"},
        **{ir.Str: "string", ir.List: "array", ir.Tuple: "array", ir.Json: "any"},
    }.get(type(leaf), "object")


def kind_of_value(value: object) -> str:
    kinds = {type(None): "null", bool: "boolean", int: "number", str: "string"}
    return kinds[type(value)]


def listed(leaf: ir.Shape) -> tuple[ir.Scalar | None, ...] | None:
    """Return all values of a leaf, where they are few."""
    if isinstance(leaf, ir.Constant):
        return None if isinstance(leaf, ir.Enum) and leaf.is_open else leaf.values
    if isinstance(leaf, ir.Bool):
        return False, True
    return (None,) if isinstance(leaf, ir.Null) else None


def tags_of(leaf: ir.Shape) -> dict[str, ir.Scalar]:
    fields = leaf.fields if isinstance(leaf, ir.Struct) else ()
    return {
        f.wire: f.shape.values[0]
        for f in fields
        if f.is_tag and isinstance(f.shape, ir.Constant)
    }
