"""The msgspec mirrors of a package's structs, which runtime.shortcuts uses.

Only structs, tagged unions, options and lists are mirrored. Any other part is typed
Any, and goes through the same expression as in the ordinary code.
"""

from __future__ import annotations

import re
from functools import cached_property
from typing import NamedTuple

from .. import ir
from . import literals
from .expressions import Decoding, Encoding
from .rendering import Piece, macros

_PLAIN_KEY = re.compile(r'[^"\\\x00-\x1f]+')
_SCALARS = ir.Str | ir.Int | ir.Float | ir.Bool | ir.Null | ir.Constant
_MOST_LAYERS = 4


class Part(NamedTuple):
    """An annotation, and the expressions that load and store the variable ``v``."""

    hint: str
    load: str
    store: str
    is_opaque: bool = False
    item: Part | None = None  # Of a list that a plain loop can convert.
    table: str = ""  # Of a mirrored type: its storing function by class.


class Slot(NamedTuple):
    field: ir.Field
    part: Part
    may_lack: bool = False


class Mirrors:
    def __init__(self, catalog: ir.Catalog) -> None:
        self.catalog = catalog
        self._decoding, self._encoding = Decoding(catalog), Encoding(catalog)
        shapes = {name: d.shape for name, d in catalog.declarations.items()}
        self._structs = {
            name: shape
            for name, shape in shapes.items()
            if isinstance(shape, ir.Struct) and _is_plain(shape)
        }
        self._unions = {
            name: variants
            for name, shape in shapes.items()
            if isinstance(shape, ir.ByTag) and (variants := self._variants(shape))
        }
        self.names = {*self._structs, *self._unions}

    def _variants(self, union: ir.ByTag) -> list[str]:
        names = [case.name for _, case in union.cases if isinstance(case, ir.Ref)]
        tags = [_tag(self._structs[name]) for name in names if name in self._structs]
        return names if tags == [(union.key, tag) for tag, _ in union.cases] else []

    def _part(self, shape: ir.Shape, layers: int = 0, depth: int = 1) -> Part:
        if isinstance(shape, ir.Ref) and shape.name in self.names:
            name, deeper = shape.name, f"(v, depth + {depth})"
            if name in self._structs:
                return Part(
                    f"Wire{name}",
                    f"load_{name}{deeper}",
                    f"store_{name}{deeper}",
                    table=f"{{models.{name}: store_{name}}}",
                )
            return Part(
                f"Wire{name}",
                f"LOAD_{name}[type(v)]{deeper}",
                f"STORE_{name}[type(v)]{deeper}",
                table=f"STORE_{name}",
            )
        if isinstance(shape, ir.Ref | ir.Option | ir.List) and layers < _MOST_LAYERS:
            inner = (
                self.catalog[shape.name].shape
                if isinstance(shape, ir.Ref)
                else shape.children()[0]
            )
            part = self._part(inner, layers + 1, depth + isinstance(shape, ir.List))
            if part.hint != "Any":
                return self._around(shape, part)
        store = self._encoding.of(shape)
        if isinstance(shape, ir.Bool) or (
            isinstance(shape, ir.Str) and not shape.is_char
        ):
            return Part("bool" if isinstance(shape, ir.Bool) else "str", "v", store)
        targets = [
            self.catalog.resolve(s)
            for s in shape.walk()
            if isinstance(s, ir.Ref | ir.Json)
        ]
        is_opaque = not all(isinstance(target, _SCALARS) for target in targets)
        return Part("Any", self._decoding.of(shape), store, is_opaque)

    def _around(self, shape: ir.Shape, part: Part) -> Part:
        if isinstance(shape, ir.Ref):
            return part
        if isinstance(shape, ir.Option):
            hint = f"{part.hint.removesuffix(' | None')} | None"
            load, store = (
                f"None if v is None else {e}" for e in (part.load, part.store)
            )
        else:
            hint, load = f"list[{part.hint}]", f"[{part.load} for v in v]"
            store = f"[{part.store} for v in (v if type(v) is list else step_aside())]"
        if part.load == "v":
            return Part(hint, "v", self._encoding.of(shape))
        return Part(
            hint,
            load,
            store,
            item=part if isinstance(shape, ir.List) and part.table else None,
        )

    def _slot(self, field: ir.Field) -> Slot:
        if field.is_tag and isinstance(field.shape, ir.Constant):
            value = literals.value(field.shape.values[0])
            return Slot(field, Part(f"Literal[{field.shape.values[0]!r}]", "", value))
        skips_none = field.omit == "none" and isinstance(field.shape, ir.Option)
        part = self._part(field.shape.children()[0] if skips_none else field.shape)
        if field.omit == "never":
            return Slot(field, part)
        condition, part = self._encoding.condition(field), part._replace(item=None)
        if field.omit == "none":
            store = f"UNSET if v is None else {part.store}"
        else:
            inner = f"({part.store})" if " if " in part.store else part.store
            store = (
                f"{inner} if {condition} else UNSET"
                if condition
                else f"{inner} or UNSET"
            )
        if field.missing == "refuse":
            return Slot(field, part._replace(store=store))
        absent = literals.value(
            field.default.value if field.default else None, "models."
        )
        load = f"{absent} if v is UNSET else {part.load}"
        return Slot(field, part._replace(load=load, store=store), may_lack=True)

    @cached_property
    def _slots(self) -> dict[str, list[Slot]]:
        return {
            name: [self._slot(f) for f in struct.fields[bool(_tag(struct)) :]]
            for name, struct in self._structs.items()
        }

    def pieces(self) -> list[Piece]:
        template, found = macros("shortcuts"), []
        for name, struct in self._structs.items():
            slots = self._slots[name]
            nests = any("Wire" in slot.part.hint for slot in slots)
            found.append(Piece(template.mirror(name, slots, _tag(struct))))
            found.append(Piece(template.load(struct, slots, nests), True))
            found.append(Piece(template.store(struct, slots, nests), True))
        found += [Piece(template.union(name, v)) for name, v in self._unions.items()]
        opaque = self.catalog.users_of(
            {
                n
                for n, slots in self._slots.items()
                if any(s.part.is_opaque for s in slots)
            }
        )
        found.append(Piece("SHORTCUTS: dict[str, Shortcut] = {}\n"))
        return found + [
            Piece(template.entry(name, name in self._unions, name in opaque))
            for name in sorted(self.names)
        ]


def _tag(struct: ir.Struct) -> tuple[str, str] | None:
    """Return the first field, if it is a tag that msgspec can choose by."""
    first = next(iter(struct.leading_tags.items()), None)
    return (first[0], first[1]) if first and isinstance(first[1], str) else None


def _is_plain(struct: ir.Struct) -> bool:
    tags = [
        f.shape for f in struct.fields if f.is_tag and isinstance(f.shape, ir.Constant)
    ]
    return (
        struct.body is struct
        and all(_PLAIN_KEY.fullmatch(field.wire) for field in struct.fields)
        and all(
            type(tag.values[0]) is str or type(tag.values[0]) is int for tag in tags
        )
    )
