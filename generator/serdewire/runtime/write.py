"""The steps of generated encoders. Each checks a value and returns what to dump."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Mapping
from enum import Enum
from typing import Any

from .containers import in_step
from .errors import EncodeError, choices, step
from .floats import FIXED_F32, FIXED_F64, Spelled, to_f32
from .unions import Convert
from .values import OUT_OF_RANGE, Json


def instance(value: Any, cls: type) -> Any:
    if not isinstance(value, cls):
        raise EncodeError.expected(f"an instance of {cls.__name__}", value)
    return value


def envelope(encode: Convert, value: Any, key: str) -> dict[str, Any]:
    """Encode ``{key: content}``, a variant of an externally tagged enum."""
    try:
        return {key: encode(value)}
    except EncodeError as error:
        raise error.within(key) from None


def differs(value: Any, default: Any) -> bool:
    """Tell a value from a default as Rust would, to which 0, 0.0 and false all differ."""
    if isinstance(default, dict):
        is_alike = isinstance(value, dict) and value.keys() == default.keys()
        return not is_alike or any(differs(value[k], default[k]) for k in default)
    if isinstance(default, list | tuple):
        is_alike = isinstance(value, list | tuple) and len(value) == len(default)
        return not is_alike or any(map(differs, value, default))
    is_alike = isinstance(value, str) or type(value) is type(default)
    return not is_alike or bool(value != default)


def null(value: Any) -> Any:
    if value is not None:
        raise EncodeError.expected("None", value)


def boolean(value: Any) -> bool:
    if type(value) is not bool:
        raise EncodeError.expected("a bool", value)
    return value


def string(value: Any) -> str:
    if not isinstance(value, str):
        raise EncodeError.expected("a string", value)
    return str.__str__(value)


def char(value: Any) -> str:
    if not isinstance(value, str) or len(value) != 1:
        raise EncodeError.expected("one character", value)
    return str.__str__(value)


def integer(value: Any, low: int, high: int) -> int:
    if not isinstance(value, int) or type(value) is bool or not low <= value <= high:
        raise EncodeError.expected(f"an integer from {low} to {high}", value)
    return int(value)


def _width(low: int, high: int) -> Callable[[Any], int]:
    return lambda value: integer(value, low, high)


i8, i16, i32, i64, i128 = (_width(-(2**n), 2**n - 1) for n in (7, 15, 31, 63, 127))
u8, u16, u32, u64, u128 = (_width(0, 2**n - 1) for n in (8, 16, 32, 64, 128))


def _finite(value: Any, narrow: Callable[[float], float]) -> float:
    if not isinstance(value, int | float) or type(value) is bool:
        raise EncodeError.expected("a number", value)
    try:
        if math.isfinite(value):
            return narrow(value)
    except OverflowError:
        raise EncodeError(OUT_OF_RANGE) from None
    raise EncodeError.expected("a finite number", value)


def f64(value: Any) -> float | Spelled:
    number = value if type(value) is float else _finite(value, float)
    if 1e-4 <= abs(number) < 1e16 or not number:
        return number
    return Spelled(_finite(number, float), FIXED_F64)


def f32(value: Any) -> float | Spelled:
    number = _finite(value, to_f32)
    if 1e-4 <= abs(number) < 1e13 or not number:
        return number
    return Spelled(number, FIXED_F32)


def constant(value: Any, *values: Json) -> Any:
    for known in values:
        same_kind = isinstance(value, type(known))
        if same_kind and (type(value) is bool) == (type(known) is bool):
            if value == known:
                return known
    raise EncodeError.expected(choices(values), value)


def member(cls: type[Enum], *, is_open: bool = False) -> Convert:
    """Return the encoder of a unit enum. It takes a member, or a member's value."""
    values = [item.value for item in cls]

    def encode(value: Any) -> Any:
        if type(value) is cls:
            return value._value_
        return string(value) if is_open else constant(value, *values)

    return encode


def items(encode: Convert, value: Any) -> list[Any]:
    if type(value) is not list and not isinstance(value, list | tuple):
        raise EncodeError.expected("a list", value)
    out = []
    try:
        for item in value:
            out.append(encode(item))
    except EncodeError as error:
        raise error.within(len(out)) from None
    return out


def strings(value: Any) -> list[Any]:
    if type(value) is list:
        for item in value:
            if type(item) is not str:
                break
        else:
            return value
    return items(string, value)


def row(value: Any, *encoders: Convert) -> list[Any]:
    """Encode a tuple."""
    if not isinstance(value, list | tuple):
        raise EncodeError.expected("a tuple", value)
    return in_step(encoders, value, EncodeError)


def array(encode: Convert, value: Any, length: int) -> list[Any]:
    """Encode a tuple whose items are all of one type."""
    return row(value, *[encode] * length)


def _keys(value: Any, kind: type, sort: bool) -> Collection[Any]:
    if type(value) is not dict and not isinstance(value, Mapping):
        raise EncodeError.expected("a dict", value)
    for key in value:
        if type(key) is not kind and (not isinstance(key, kind) or type(key) is bool):
            raise EncodeError.expected(f"a key of type {kind.__name__}", key)
    # The order of code points is also the order of their UTF-8 bytes.
    return sorted(value) if sort else list(value)


def mapping(encode: Convert, value: Any, sort: bool = True) -> dict[str, Any]:
    out = {}
    for key in _keys(value, str, sort):
        try:
            out[key if type(key) is str else string(key)] = encode(value[key])
        except EncodeError as error:
            raise error.within(key) from None
    return out


def numbered(
    encode: Convert, value: Any, low: int, high: int, sort: bool = True
) -> dict[str, Any]:
    """Encode a map with integer keys."""
    keys = _keys(value, int, sort)
    spelled = {str(integer(key, low, high)): value[key] for key in keys}
    return mapping(encode, spelled, sort=False)


def extra(
    encode: Convert, value: Any, known: Collection[str], sort: bool = True
) -> dict[str, Any]:
    """Encode a flattened map, whose keys must not pass for the struct's own."""
    out = mapping(encode, value, sort)
    for key in out:
        if key in known:
            raise EncodeError("a key of extra is also a field's name", step(key))
    return out


def _json(sort: bool) -> Convert:
    def encode(value: Any) -> Any:
        if type(value) is str or value is None or type(value) is bool:
            return value
        if isinstance(value, int):
            return int(value) if -(2**63) <= value < 2**64 else f64(value)
        if isinstance(value, dict):
            return mapping(encode, value, sort)
        if isinstance(value, list | tuple):
            return items(encode, value)
        if isinstance(value, float):
            return f64(value)
        if isinstance(value, str):
            return string(value)
        raise EncodeError.expected("a JSON value", value)

    return encode


json = _json(sort=True)
json_in_order = _json(sort=False)
