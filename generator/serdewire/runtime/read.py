"""The steps of generated decoders. Each takes a parsed value and leaves it unchanged."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection
from enum import Enum
from typing import Any, TypeVar

from .containers import in_step
from .errors import DecodeError, choices, step
from .floats import to_f32
from .values import OUT_OF_RANGE, Json, Repeated, pairs_of

T = TypeVar("T")
E = TypeVar("E", bound=Enum)

FAILURES = (KeyError, DecodeError)
"""What reading a field raises: it is missing, or its value is wrong."""

ABSENT: Any = object()
"""Stands for a missing key where null is not allowed."""

_INTEGER_KEY = re.compile(r"0|-?[1-9][0-9]{0,39}")


def at(key: str, failure: KeyError | DecodeError) -> DecodeError:
    """Return the error for a failure while reading the field ``key``."""
    if isinstance(failure, KeyError):
        return DecodeError("missing field", step(key))
    return failure.within(key)


class _Fields(Repeated):
    """An object with a repeated key, which is an error only if a struct reads it."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self._counts = Counter(key for key, _ in pairs)

    def __getitem__(self, key: str) -> Any:
        if self._counts[key] > 1:
            raise DecodeError("repeated field")
        return super().__getitem__(key)

    def get(self, key: str, default: Any = None, /) -> Any:
        return self[key] if key in self else default


def struct(data: Any) -> Any:
    """Return an object from which a struct can take its fields."""
    if not isinstance(data, dict):
        raise DecodeError.expected("an object", data)
    return _Fields(data.pairs) if isinstance(data, Repeated) else data


def envelope(decode: Callable[[Any], T], data: Any, key: str) -> T:
    """Decode ``{key: content}``, a variant of an externally tagged enum."""
    data = struct(data)
    try:
        content = decode(data[key])
    except FAILURES as failure:
        raise at(key, failure) from None
    if len(data) > 1:
        raise unknown_field(data, [key])
    return content


def wrong_tag(data: Any, tag: str) -> DecodeError:
    return DecodeError.expected(choices([tag]), data)


def aliased(data: Any, names: dict[str, str]) -> Any:
    """Return an object with each alias replaced by its field's own name."""
    if not isinstance(data, dict) or names.keys().isdisjoint(data):
        return data
    return Repeated([(names.get(key, key), item) for key, item in pairs_of(data)])


def unknown_field(data: dict[str, Any], known: Collection[str]) -> DecodeError:
    """Return the error for the first key that a closed struct does not have."""
    return DecodeError("unknown field", step(next(k for k in data if k not in known)))


def null(data: Any) -> Any:
    if data is not None:
        raise DecodeError.expected("null", data)


def boolean(data: Any) -> bool:
    if type(data) is not bool:
        raise DecodeError.expected("a boolean", data)
    return data


def string(data: Any) -> str:
    if type(data) is not str:
        raise DecodeError.expected("a string", data)
    return data


def char(data: Any) -> str:
    if type(data) is not str or len(data) != 1:
        raise DecodeError.expected("one character", data)
    return data


def integer(data: Any, low: int, high: int) -> int:
    if type(data) is not int or not low <= data <= high:
        raise DecodeError.expected(f"an integer from {low} to {high}", data)
    return data


def _width(low: int, high: int) -> Callable[[Any], int]:
    return lambda data: integer(data, low, high)


i8, i16, i32, i64, i128 = (_width(-(2**n), 2**n - 1) for n in (7, 15, 31, 63, 127))
u8, u16, u32, u64, u128 = (_width(0, 2**n - 1) for n in (8, 16, 32, 64, 128))


def f64(data: Any) -> float:
    if type(data) is not float and type(data) is not int:
        raise DecodeError.expected("a number", data)
    return float(data)


def f32(data: Any) -> float:
    wide = f64(data)
    try:
        return to_f32(data if -(2**63) <= data < 2**64 else wide)
    except OverflowError:
        raise DecodeError(OUT_OF_RANGE) from None


def constant(data: Any, *values: Json) -> Any:
    for value in values:
        if type(data) is type(value) and data == value:
            return value
    raise DecodeError.expected(choices(values), data)


def member(cls: type[E], *, is_open: bool = False) -> Callable[[Any], E]:
    """Return the decoder of a unit enum."""
    members = {item.value: item for item in cls}
    kind = int if issubclass(cls, int) else str

    def decode(data: Any) -> E:
        if type(data) is kind:
            try:
                return members[data]
            except KeyError:
                if is_open:
                    return cls(data)
        raise DecodeError.expected("a string" if is_open else choices(members), data)

    return decode


def items(decode: Callable[[Any], T], data: Any) -> list[T]:
    if type(data) is not list:
        raise DecodeError.expected("an array", data)
    out: list[T] = []
    try:
        for item in data:
            out.append(decode(item))
    except DecodeError as error:
        raise error.within(len(out)) from None
    return out


def strings(data: Any) -> list[str]:
    if type(data) is list:
        for item in data:
            if type(item) is not str:
                break
        else:
            return data
    return items(string, data)


def row(data: Any, *decoders: Callable[[Any], Any]) -> Any:
    """Decode a tuple."""
    if type(data) is not list:
        raise DecodeError.expected("an array", data)
    return tuple(in_step(decoders, data, DecodeError))


def array(decode: Callable[[Any], Any], data: Any, length: int) -> Any:
    """Decode a tuple whose items are all of one type."""
    return row(data, *[decode] * length)


def mapping(
    decode: Callable[[Any], T], data: Any, known: Collection[str] = ()
) -> dict[str, T]:
    """Decode the members that are not ``known``. A repeated key keeps its last value."""
    if not isinstance(data, dict):
        raise DecodeError.expected("an object", data)
    out: dict[str, T] = {}
    try:
        for key, item in pairs_of(data):
            if key not in known:
                out[key] = decode(item)
    except DecodeError as error:
        raise error.within(key) from None
    return out


def extra(data: dict[str, Any], known: Collection[str]) -> dict[str, Json]:
    """Decode the members that are not ``known``, where they may be any value."""
    return {
        k: v if type(v) is str else json(v) for k, v in data.items() if k not in known
    }


def numbered(
    decode: Callable[[Any], T], data: Any, low: int, high: int
) -> dict[int, T]:
    """Decode a map with integer keys."""
    out: dict[int, T] = {}
    for key, item in mapping(decode, data).items():
        if not _INTEGER_KEY.fullmatch(key) or not low <= int(key) <= high:
            wanted = f"an integer key from {low} to {high}"
            raise DecodeError.expected(wanted, key).within(key)
        out[int(key)] = item
    return out


def json(data: Any) -> Json:
    """Decode a ``serde_json::Value``, in which integers past 64 bits become floats."""
    if type(data) is int:
        return data if -(2**63) <= data < 2**64 else float(data)
    if type(data) is list:
        return [item if type(item) is str else json(item) for item in data]
    if isinstance(data, dict):
        return {k: v if type(v) is str else json(v) for k, v in data.items()}
    scalar: Json = data
    return scalar
