"""A schema's ``default``, as the Python value that a dataclass field starts with."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .. import ir
from ..limits import DEFAULT_VALUES
from ..runtime import read
from ..runtime.errors import DecodeError


class Misfit(Exception):
    """The default is not a value of its property's type."""


def zero(shape: ir.Shape) -> Any:
    """Return the JSON of Rust's ``Default::default()``, where that is known."""
    zeros: dict[type, Any] = {
        **{
            ir.Bool: False,
            ir.Int: 0,
            ir.Float: 0.0,
            ir.Str: "",
            ir.List: [],
            ir.Map: {},
        },
        **{ir.Option: None, ir.Json: None, ir.Null: None},
    }
    if type(shape) not in zeros:
        raise Misfit
    return zeros[type(shape)]


def whole(data: Any) -> Any:
    """Spell ``3.0`` as ``3``, which it equals in a schema, though not to serde."""
    if isinstance(data, dict):
        return {key: whole(item) for key, item in data.items()}
    if isinstance(data, list):
        return [whole(item) for item in data]
    return int(data) if isinstance(data, float) and data.is_integer() else data


def is_too_large(value: Any) -> bool:
    """Tell whether a value passes the limit, with each shared part spelled out."""
    parts = [value]
    for part in parts:
        if len(parts) > DEFAULT_VALUES:
            return True
        part = dict(part.arguments) if isinstance(part, ir.Instance) else part
        if isinstance(part, dict | list | tuple):
            parts += part.values() if isinstance(part, dict) else part
    return False


class Defaults:
    """``settled`` gives a field with its presence rules worked out."""

    def __init__(
        self, catalog: ir.Catalog, settled: Callable[[ir.Field], ir.Field]
    ) -> None:
        self._catalog = catalog
        self._settled = settled

    def value(self, shape: ir.Shape, data: Any) -> Any:
        """Return ``data`` as a tree of values, Members and Instances, or raise Misfit."""
        try:
            return self._convert(self._catalog.resolve(shape), data)
        except DecodeError:
            raise Misfit from None

    def _convert(self, shape: ir.Shape, data: Any) -> Any:
        match shape:
            case ir.Option():
                return None if data is None else self.value(shape.inner, data)
            case ir.Enum():
                known = data in shape.values or not shape.is_open
                value = (
                    read.constant(data, *shape.values) if known else read.string(data)
                )
                name = shape.members[shape.values.index(value)] if known else None
                return ir.Member(shape.name, name, value)
            case ir.Constant():
                value = read.constant(data, *shape.values)
                return (
                    ir.Instance(shape.name, ()) if isinstance(shape, ir.Unit) else value
                )
            case ir.Null():
                return read.null(data)
            case ir.Bool():
                return read.boolean(data)
            case ir.Int():
                return read.integer(data, shape.low, shape.high)
            case ir.Float():
                return read.f32(data) if shape.bits == 32 else read.f64(data)
            case ir.Str():
                return read.char(data) if shape.is_char else read.string(data)
            case ir.List():
                return read.items(self._reader(shape.item), data)
            case ir.Tuple():
                return read.row(data, *map(self._reader, shape.items))
            case ir.Map(key=ir.Int() as key):
                return read.numbered(self._reader(shape.value), data, key.low, key.high)
            case ir.Map():
                return read.mapping(self._reader(shape.value), data)
            case ir.Struct():
                return self._instance(shape, read.struct(data))
            case ir.Choice():
                for option in shape.children():
                    try:
                        return self.value(option, data)
                    except Misfit:
                        continue
                raise Misfit
        return read.json(data)

    def _reader(self, shape: ir.Shape) -> Callable[[Any], Any]:
        return lambda data: self.value(shape, data)

    def _instance(self, struct: ir.Struct, data: dict[str, Any]) -> Any:
        rest = {key: item for key, item in data.items() if key not in struct.by_wire}
        if struct.closed and rest:
            raise Misfit
        arguments = []
        for item in struct.fields:
            if item.wire in data:
                value = self.value(item.shape, data[item.wire])
            elif (settled := self._settled(item)).missing == "refuse":
                raise Misfit
            else:
                value = settled.default.value if settled.default else None
            if struct.body is not struct:
                return value
            if not item.is_tag:
                arguments.append((item.name, value))
        if struct.extra:
            arguments.append(("extra", self.value(struct.extra, rest)))
        return ir.Instance(struct.name, tuple(arguments))
