"""The inputs that try each part of one type in turn, on its smallest value."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from .. import ir
from ..runtime.values import Repeated
from . import numbers, strings
from .sites import Sites
from .sizes import least_items
from .trees import Path, Raw, put
from .values import UNKNOWN_KEY, UNKNOWN_VALUE, Values

_LISTED_ELSEWHERE = 32
_DEEPEST = 6
# Not a number, an array or an object where it can be helped: serde reads those as
# a variant's index, a struct and a unit variant.
_WRONG_TYPES: tuple[Any, ...] = (True, "text", 1.5, [], {})


class Probe(NamedTuple):
    """``path`` is the part that it tries. A fault is something meant to be refused."""

    kind: str
    value: Any
    path: Path = ()
    is_fault: bool = False


class Probes:
    """Other named types have probes of their own, so only their outside is tried."""

    def __init__(self, catalog: ir.Catalog) -> None:
        self.catalog = catalog
        self.values = Values(catalog)
        self.sites = Sites(catalog)

    def of(self, name: str) -> Iterator[Probe]:
        declaration = self.catalog[name]
        shape = declaration.shape
        if self.values.sizes.has_value(shape):
            yield Probe("smallest", self.values.smallest(shape))
            yield Probe("fullest", self.values.full(shape))
            yield Probe("unicode", self.values.full(shape, strings.AWKWARD, levels=2))
            yield from self._inside(shape, (name,), 0)
        yield from (Probe("example", example) for example in declaration.examples)
        yield from self._outside(shape)

    def _outside(self, shape: ir.Shape) -> Iterator[Probe]:
        yield Probe("null", None, is_fault=not self.catalog.takes_null(shape))
        wrong = [
            value for value in _WRONG_TYPES if not self.sites.takes_kind(shape, value)
        ]
        yield from (Probe("mistyped", value, is_fault=True) for value in wrong[:1])

    def _inside(
        self, shape: ir.Shape, seen: tuple[str, ...], level: int
    ) -> Iterator[Probe]:
        match shape:
            case ir.Ref():
                target = self.catalog[shape.name]
                is_simple = not self.catalog.resolve(shape).children()
                follows = (
                    is_simple or not (target.is_named and level) and level < _DEEPEST
                )
                if follows and shape.name not in seen:
                    inner = self.catalog.resolve(shape)
                    yield from self._inside(inner, (*seen, shape.name), level)
            case ir.Option():
                yield from self._present(shape.inner, seen, level)
            case ir.Choice():
                yield from self._variants(shape, seen, level)
            case ir.Struct():
                yield from self._fields(shape, seen, level)
            case ir.List() | ir.Tuple() | ir.Map():
                yield from self._items(shape, seen, level)
            case _:
                yield from _scalar(shape, level)

    def _present(
        self, shape: ir.Shape, seen: tuple[str, ...], level: int
    ) -> Iterator[Probe]:
        if self.values.sizes.has_value(shape):
            yield Probe("present", self.values.smallest(shape))
            yield from self._inside(shape, seen, level)

    def _nested(
        self,
        shape: ir.Shape,
        base: Any,
        key: str | int,
        seen: tuple[str, ...],
        level: int,
    ) -> Iterator[Probe]:
        for probe in (*self._present(shape, seen, level + 1), *self._outside(shape)):
            value = put(base, (key,), probe.value)
            yield probe._replace(value=value, path=(key, *probe.path))

    def _variants(
        self, shape: ir.Choice, seen: tuple[str, ...], level: int
    ) -> Iterator[Probe]:
        for option in self.values.options(shape):
            yield Probe("variant", self.values.smallest(option))
            if not level:
                yield Probe("variant", self.values.full(option, levels=1))
            target = self.catalog.resolve(option)
            # Unions of unions would multiply.
            if not (isinstance(target, ir.Choice) and len(seen) > 2):
                yield from self._inside(option, seen, level)
        if isinstance(shape, ir.ByKey):
            yield Probe("unknown-value", UNKNOWN_VALUE, is_fault=True)

    def _fields(
        self, shape: ir.Struct, seen: tuple[str, ...], level: int
    ) -> Iterator[Probe]:
        base = self.values.smallest(shape)
        for field in shape.fields:
            key = field.wire
            yield from self._nested(field.shape, base, key, seen, level)
            if not self.values.sizes.has_value(field.shape):
                continue
            rest = {name: item for name, item in base.items() if name != key}
            value = self.values.full(field.shape, levels=0)
            yield Probe("missing", rest, (key,), is_fault=field.missing == "refuse")
            twice = Repeated([*(base | {key: value}).items(), (key, value)])
            yield Probe("repeated", twice, (key,), is_fault=True)
            for alias in field.aliases:
                yield Probe("alias", rest | {alias: value}, (alias,))
        if shape.extra and self.values.sizes.has_value(shape.extra):
            for key in self.values.keys(shape.extra, [UNKNOWN_KEY]):
                probes = self._nested(shape.extra.value, base, key, seen, level)
                yield from (
                    p if p.is_fault else p._replace(kind="extra-keys") for p in probes
                )
        else:
            value = base | {UNKNOWN_KEY: 1}
            yield Probe("unknown-key", value, (UNKNOWN_KEY,), is_fault=shape.closed)

    def _items(
        self, shape: ir.List | ir.Tuple | ir.Map, seen: tuple[str, ...], level: int
    ) -> Iterator[Probe]:
        base = self.values.smallest(shape)
        if isinstance(shape, ir.Map):
            for key in self.values.keys(shape, ["a"]):
                yield from self._nested(shape.value, base, key, seen, level)
            if isinstance(shape.key, ir.Int) and self.values.sizes.has_value(
                shape.value
            ):
                value = {"a": self.values.smallest(shape.value)}
                yield Probe("mistyped-key", value, ("a",), is_fault=True)
            return
        for item in shape.children():
            index = shape.items.index(item) if isinstance(shape, ir.Tuple) else 0
            yield from self._nested(item, base, index, seen, level)
        if isinstance(shape, ir.Tuple):
            yield Probe("too-long", [*base, base[-1] if base else 0], is_fault=True)
        if isinstance(shape, ir.Tuple) and base or least_items(shape):
            yield Probe("too-short", base[:-1], is_fault=True)


def _scalar(shape: ir.Shape, level: int) -> Iterator[Probe]:
    match shape:
        case ir.Constant():
            listed = shape.values[:_LISTED_ELSEWHERE] if level else shape.values
            yield from (Probe("enum-value", value) for value in listed)
            is_open = isinstance(shape, ir.Enum) and shape.is_open
            whole = [value for value in shape.values if type(value) is int]
            unlisted = max(whole) + 1 if whole else UNKNOWN_VALUE
            yield Probe("unknown-value", unlisted, is_fault=not is_open)
        case ir.Int():
            yield Probe("lowest", numbers.integer_near(shape, shape.low))
            yield Probe("highest", numbers.integer_near(shape, shape.high))
            yield Probe("too-low", shape.low - 1, is_fault=True)
            yield Probe("too-high", shape.high + 1, is_fault=True)
            whole_float = Raw(f"{numbers.integer_near(shape, 1)}.0")
            yield Probe("fraction", whole_float, is_fault=True)
        case ir.Float():
            # The first has more digits than an f32 holds.
            for wish in (0.1234567890123, 1e21):
                yield Probe(
                    "float",
                    wish if not shape.rules else numbers.float_near(shape, wish),
                )
        case ir.Str(is_char=True):
            yield Probe("too-long", "ab", is_fault=True)
        case ir.Bool():
            yield Probe("present", True)
