"""Null, booleans, numbers, strings and constants."""

from __future__ import annotations

import json
import math
from typing import Any

from .base import Shape, quote
from .errors import DecodeError, EncodeError, choices
from .floats import FIXED_F32, FIXED_F64, spell_float, to_f32
from .values import OUT_OF_RANGE, fits_64_bits


class _Scalar(Shape):
    """A value that Python orders as Rust does. For strings that is by code point."""

    def sort_key(self, value: Any) -> Any:
        return value


class Null(Shape):
    """Rust's ``()``."""

    def decode(self, data: Any) -> None:
        if data is not None:
            raise DecodeError.expected("null", data)

    def encode(self, value: Any) -> str:
        if value is not None:
            raise EncodeError.expected("None", value)
        return "null"


class Bool(_Scalar):
    def decode(self, data: Any) -> bool:
        if type(data) is not bool:
            raise DecodeError.expected("a boolean", data)
        return data

    def encode(self, value: Any) -> str:
        if type(value) is not bool:
            raise EncodeError.expected("a bool", value)
        return "true" if value else "false"


class String(_Scalar):
    def decode(self, data: Any) -> str:
        if type(data) is not str:
            raise DecodeError.expected("a string", data)
        return data

    def encode(self, value: Any) -> str:
        if not isinstance(value, str):
            raise EncodeError.expected("a string", value)
        return quote(value)


class Char(_Scalar):
    def decode(self, data: Any) -> str:
        if type(data) is not str or len(data) != 1:
            raise DecodeError.expected(
                "one character", data, "length" if type(data) is str else "type"
            )
        return data

    def encode(self, value: Any) -> str:
        if not isinstance(value, str) or len(value) != 1:
            raise EncodeError.expected("one character", value)
        return quote(value)


class Int(_Scalar):
    """An integer from ``low`` to ``high``. A bool or a whole float does not count."""

    def __init__(self, low: int, high: int) -> None:
        self.low, self.high = low, high
        self._wanted = f"an integer from {low} to {high}"

    def decode(self, data: Any) -> int:
        if type(data) is not int or not self.low <= data <= self.high:
            raise DecodeError.expected(
                self._wanted, data, "range" if type(data) is int else "type"
            )
        return data

    def encode(self, value: Any) -> str:
        is_integer = isinstance(value, int) and type(value) is not bool
        if not is_integer or not self.low <= value <= self.high:
            raise EncodeError.expected(self._wanted, value)
        return int.__repr__(value)


class NonZero(Int):
    """A signed ``NonZero`` integer. An unsigned one is an Int that starts at 1."""

    def decode(self, data: Any) -> int:
        if not super().decode(data):
            raise DecodeError.expected("an integer other than zero", data, "range")
        return int(data)

    def encode(self, value: Any) -> str:
        if (text := super().encode(value)) == "0":
            raise EncodeError.expected("an integer other than zero", value)
        return text


class Float(_Scalar):
    """An ``f64``, or an ``f32`` that is held as its shortest decimal."""

    def __init__(self, bits: int) -> None:
        self.bits = bits

    def decode(self, data: Any) -> float:
        if type(data) is not float:
            if type(data) is not int:
                raise DecodeError.expected("a number", data)
            # serde_json reads an integer past 64 bits as an f64 first.
            data = data if self.bits == 32 and fits_64_bits(data) else float(data)
        try:
            number: float = data if self.bits == 64 else to_f32(data)
        except OverflowError:
            raise DecodeError(OUT_OF_RANGE, kind="range") from None
        return number

    def encode(self, value: Any) -> str:
        if not isinstance(value, int | float) or type(value) is bool:
            raise EncodeError.expected("a number", value)
        try:
            if not math.isfinite(value):
                raise EncodeError.expected("a finite number", value)
            if self.bits == 64:
                return spell_float(float(value), FIXED_F64)
            return spell_float(to_f32(value), FIXED_F32)
        except OverflowError:
            raise EncodeError(OUT_OF_RANGE, kind="range") from None


class Literal(Shape):
    """One of a few scalars. JSON tells ``1`` from ``true``, so this does too."""

    def __init__(self, *values: str | int | bool) -> None:
        self.values = values

    def decode(self, data: Any) -> Any:
        for known in self.values:
            if type(data) is type(known) and data == known:
                return known
        raise DecodeError.not_among(self.values, data)

    def encode(self, value: Any) -> str:
        for known in self.values:
            is_same_type = isinstance(value, type(known))
            is_same_type &= (type(value) is bool) == (type(known) is bool)
            if is_same_type and value == known:
                return json.dumps(known, ensure_ascii=False)
        raise EncodeError.expected(choices(self.values), value)


NULL = Null()
BOOL = Bool()
STRING = String()
CHAR = Char()
F32 = Float(32)
F64 = Float(64)
I8, I16, I32, I64, I128 = (Int(-(2**n), 2**n - 1) for n in (7, 15, 31, 63, 127))
U8, U16, U32, U64, U128 = (Int(0, 2**n - 1) for n in (8, 16, 32, 64, 128))
