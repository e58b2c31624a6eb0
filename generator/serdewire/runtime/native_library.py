"""The nodes of the native core's table for library types, such as UUIDs and times.

The core takes their common spellings, and calls the shape on any other value.
"""

from __future__ import annotations

import decimal
import uuid
from collections.abc import Callable
from datetime import date, datetime, time, timedelta, timezone
from typing import Any

from . import library_types, lossless_rich, times
from .base import OnDemand, Shape
from .nanoseconds import PreciseDatetime, PreciseTime, PreciseTimedelta
from .native_nodes import Node, Table, integer, require, require_known
from .scalars import Float

_IS_IMMUTABLE = 1 << 8


def library(table: Table, shape: Shape) -> Node:
    return table.in_python(shape, unless=("library", *_converter(table, shape)))


def _converter(table: Table, shape: Shape) -> tuple[Node, bool]:
    """Return what converts a type, and whether Python holds its values as strings."""
    require_known(shape, *_CONVERTERS, *_WRAPPERS)
    if type(shape) in _WRAPPERS:
        return _WRAPPERS[type(shape)](table, shape)
    return _CONVERTERS[type(shape)](table, shape), False


def _built_in(cls: type) -> type:
    """The core needs CPython's own class, and not a stand-in, such as a frozen clock's."""
    require(cls.__flags__ & _IS_IMMUTABLE)
    return cls


def _as_text(table: Table, shape: library_types.AsText) -> tuple[Node, bool]:
    converter, is_text = _converter(table, shape.parsed)
    require(not is_text and converter[0] in ("uuid", "time", "decimal", "base64"))
    return converter, True


def _decimal(table: Table, shape: Shape) -> Node:
    require(table.keeps_source)  # The core always has a number's own digits.
    return "decimal", _built_in(decimal.Decimal)


def _exact_decimal(table: Table, shape: Shape) -> Node:
    require(
        table.is_lossless
    )  # The core then leaves a decimal without quotes to Python.
    return _decimal(table, shape)


def _raw(table: Table, shape: Shape) -> Node:
    # Under ``lossless``, Python refuses a repeated key even inside raw JSON.
    require(table.keeps_source and not table.is_lossless)
    return "raw", library_types.RawJson


def _number(table: Table, shape: library_types.DisplayFromStr) -> Node:
    if isinstance(shape.number, Float):
        require_known(shape.number, Float)
        return (f"f{shape.number.bits}",)
    return integer(table, shape.number)


def _time(shape: Any, cls: type, precise: type | None, zones: Any = None) -> Node:
    return "time", shape.crate, _built_in(cls), precise, zones


_CONVERTERS: OnDemand[type, Callable[[Table, Any], Node]] = {
    library_types.Uuid: lambda table, shape: ("uuid", uuid.UUID, uuid.SafeUUID.unknown),
    library_types.Decimal: _decimal,
    lossless_rich.ExactDecimal: _exact_decimal,
    library_types.Base64: lambda table, shape: ("base64", shape.url_safe, shape.padded),
    library_types.DisplayFromStr: _number,
    library_types.RawValue: _raw,
    times.Date: lambda table, shape: _time(shape, date, None),
    times.Time: lambda table, shape: _time(shape, time, PreciseTime),
    times.NaiveDateTime: lambda table, shape: _time(shape, datetime, PreciseDatetime),
    times.DateTime: lambda table, shape: _time(
        shape, datetime, PreciseDatetime, (shape.utc, timezone, timedelta)
    ),
    times.Duration: lambda table, shape: (
        "duration",
        _built_in(timedelta),
        PreciseTimedelta,
    ),
}
_WRAPPERS: OnDemand[type, Callable[[Table, Any], tuple[Node, bool]]] = {
    library_types.AsText: _as_text,
    # The core takes no spelling that this wrapper refuses.
    lossless_rich.ExactTime: lambda table, shape: _converter(table, shape.inner),
}
