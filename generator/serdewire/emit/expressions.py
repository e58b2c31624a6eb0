"""Shapes as the expressions that decode or encode the variable ``v``.

The usual value is tested in line; all others go to the runtime, which converts
them or raises.
"""

from __future__ import annotations

import re
from abc import ABC, abstractmethod

from .. import ir
from . import literals

_WIDTHS = {
    **{(0, 2**n - 1): (f"u{n}", f"0 <= v < 2**{n}") for n in (8, 16, 32, 64, 128)},
    **{
        (-(2**n), 2**n - 1): (f"i{n + 1}", f"-(2**{n}) <= v < 2**{n}")
        for n in (7, 15, 31, 63, 127)
    },
}
_PLAIN_CALL = re.compile(r"([\w.]+)\(v\)")


class Expressions(ABC):
    """What both directions share. ``steps`` is the runtime module that they call."""

    verb: str
    steps: str

    def __init__(self, catalog: ir.Catalog) -> None:
        self.catalog = catalog

    def of(self, shape: ir.Shape) -> str:
        """Return the quickest expression for a shape."""
        shape = self._through_aliases(shape)
        if isinstance(shape, ir.Option):
            inner = self._through_aliases(shape.inner)
            if test := self._as_it_is(inner):
                return f"v if v is None or {test} else {self.call(inner)}"
            return f"None if v is None else {self.of(inner)}"
        if test := self._as_it_is(shape):
            return f"v if {test} else {self.call(shape)}"
        return self.call(shape)

    def function(self, shape: ir.Shape) -> str:
        """Return an expression for the function that converts a shape."""
        if isinstance(shape, ir.Ref):
            return f"{self.verb}_{shape.name}"
        call = self.call(shape)
        plain = _PLAIN_CALL.fullmatch(call)
        return plain[1] if plain else f"lambda v: {call}"

    @abstractmethod
    def union(self, name: str, shape: ir.Choice) -> str:
        """Return an expression for the function that converts the union ``name``."""

    def call(self, shape: ir.Shape) -> str:
        steps = self.steps
        match shape:
            case ir.Ref():
                return f"{self.verb}_{shape.name}(v)"
            case ir.Option():
                return f"None if v is None else {self.call(shape.inner)}"
            case ir.Int() if (shape.low, shape.high) in _WIDTHS:
                return f"{steps}.{_WIDTHS[shape.low, shape.high][0]}(v)"
            case ir.Int():
                return f"{steps}.integer(v, {shape.low}, {shape.high})"
            case ir.Float():
                return f"{steps}.f{shape.bits}(v)"
            case ir.Str():
                return f"{steps}.{'char' if shape.is_char else 'string'}(v)"
            case ir.Constant():
                return f"{steps}.constant(v, {', '.join(map(literals.value, shape.values))})"
            case ir.List(item=ir.Str(is_char=False)):
                return f"{steps}.strings(v)"
            case ir.List():
                return f"{steps}.items({self.function(shape.item)}, v)"
            case ir.Tuple() if len(shape.items) > len(shape.children()) == 1:
                item = self.function(shape.items[0])
                return f"{steps}.array({item}, v, {len(shape.items)})"
            case ir.Tuple():
                return (
                    f"{steps}.row({', '.join(['v', *map(self.function, shape.items)])})"
                )
            case ir.Map(key=ir.Int() as key):
                item = self.function(shape.value)
                return (
                    f"{steps}.numbered({item}, v, {key.low}, {key.high}{self.ordering})"
                )
            case ir.Map():
                return (
                    f"{steps}.mapping({self.function(shape.value)}, v{self.ordering})"
                )
            case ir.Json():
                return f"{steps}.json{'_in_order' if self.ordering else ''}(v)"
        return f"{steps}.{'null' if isinstance(shape, ir.Null) else 'boolean'}(v)"

    @property
    def ordering(self) -> str:
        """The argument that keeps a map's keys unsorted, where one is needed."""
        return ""

    def _through_aliases(self, shape: ir.Shape) -> ir.Shape:
        target = self.catalog.resolve(shape)
        return target if self._as_it_is(target) else shape

    def _as_it_is(self, shape: ir.Shape) -> str | None:
        """Return a test for the values that need no converting."""
        match shape:
            case ir.Str(is_char=False):
                return "type(v) is str"
            case ir.Bool():
                return "type(v) is bool"
            case ir.Float(bits=64):
                # Within this range, every JSON writer spells a float as serde_json does.
                plain = " and 1e-4 <= v < 1e16" if self.verb == "encode" else ""
                return f"type(v) is float{plain}"
            case ir.Int() if (shape.low, shape.high) in _WIDTHS:
                return f"type(v) is int and {_WIDTHS[shape.low, shape.high][1]}"
        return None


class Decoding(Expressions):
    verb, steps = "decode", "read"

    def union(self, name: str, shape: ir.Choice) -> str:
        def option(inner: ir.Shape) -> str:
            if isinstance(inner, ir.Choice):
                return self.union(name, inner)
            return self.function(inner)

        def table(pairs: tuple[tuple[ir.Scalar, ir.Shape], ...]) -> str:
            entries = (
                f"{literals.value(key)}: {option(inner)}" for key, inner in pairs
            )
            return "{" + ", ".join(entries) + "}"

        if isinstance(shape, ir.ByTag):
            return f"unions.by_tag({literals.string(shape.key)}, {table(shape.cases)})"
        if isinstance(shape, ir.ByKey):
            return f"unions.by_key({table(shape.units)}, {table(shape.keys)})"
        return f'unions.first_of("{name}", {", ".join(map(option, shape.children()))})'

    def fetch(self, field: ir.Field) -> str:
        """Return the expression that takes a field from ``data`` and notes its key."""
        key = f"key := {literals.string(field.wire)}"
        if field.missing == "refuse":
            return f"data[{key}]"
        if field.missing == "default" and field.default:
            return f"data.get({key}, {literals.value(field.default.json)})"
        return f"data.get({key}{', read.ABSENT' if self._is_unset_only(field) else ''})"

    def of_field(self, field: ir.Field) -> str:
        if self._is_unset_only(field):
            return f"None if v is read.ABSENT else {self.call(field.shape)}"
        return self.of(field.shape)

    def _is_unset_only(self, field: ir.Field) -> bool:
        return field.missing == "none" and not self.catalog.takes_null(field.shape)


class Encoding(Expressions):
    verb, steps = "encode", "write"

    def of(self, shape: ir.Shape) -> str:
        if isinstance(shape, ir.Ref) and isinstance(
            self.catalog[shape.name].shape, ir.Enum
        ):
            return (
                f"v._value_ if type(v) is models.{shape.name} else {self.call(shape)}"
            )
        return super().of(shape)

    @property
    def ordering(self) -> str:
        return ", sort=False" if self.catalog.preserve_order else ""

    def union(self, name: str, shape: ir.Choice) -> str:
        classes, others = {}, []
        for leaf in shape.leaves():
            target = self.catalog.resolve(leaf)
            if isinstance(target, ir.Struct | ir.Unit | ir.Enum):
                classes[f"models.{target.name}"] = f"encode_{target.name}"
            if not isinstance(target, ir.Struct | ir.Unit):
                others.append(self.function(leaf))
        table = (
            "{" + ", ".join(f"{cls}: {encode}" for cls, encode in classes.items()) + "}"
        )
        return f'unions.by_class("{name}", {", ".join([table, *others])})'

    def condition(self, field: ir.Field) -> str | None:
        """Return the test that a field must pass to be written."""
        if field.omit == "default" and field.default:
            default = field.default.value
            spelled = literals.value(default, "models.")
            if default is None or type(default) is bool:
                return f"v is not {spelled}"
            if isinstance(self.catalog.resolve(field.shape), ir.Float):
                return f"type(v) not in (int, float) or v != {spelled}"
            return f"write.differs(v, {spelled})"
        return None if field.omit in ("never", "empty") else "v is not None"

    def of_field(self, field: ir.Field) -> str:
        if field.omit == "none" and isinstance(field.shape, ir.Option):
            return self.of(field.shape.inner)
        return self.of(field.shape)
