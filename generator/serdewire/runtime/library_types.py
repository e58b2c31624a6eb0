"""UUIDs, decimals, bytes, numbers in strings and raw JSON, as the usual crates treat them."""

from __future__ import annotations

import base64
import decimal
import json
import math
import re
import uuid
from typing import Any

from .base import Shape, quote
from .errors import DecodeError, EncodeError
from .floats import to_f32
from .parsing import parse_unchecked
from .scalars import STRING, Float, Int
from .source import raw_source_of, source_of
from .trees import to_text

_HYPHENATED = "[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
_UUID = re.compile(
    rf"{_HYPHENATED}|[0-9a-fA-F]{{32}}|\{{{_HYPHENATED}\}}|(?ai:urn:uuid:){_HYPHENATED}"
)
_INTEGER = re.compile(r"[+-]?0*[0-9]{1,40}")
_FLOAT = re.compile(
    r"[+-]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?|inf|infinity|nan)",
    re.IGNORECASE,
)
_DECIMAL = re.compile(
    r"[+-]?(?:[0-9][0-9_]*\.?[0-9_]*|\.[0-9]+)(?:[eE][+-]?[0-9]{1,4})?"
)
_MOST_DECIMALS, _MANTISSA_LIMIT = 28, 2**96
_DECIMAL_LIMITS = "a decimal with at most 28 decimal places and 96 bits of digits"
# With this context, an exponent that Python cannot hold gives NaN and does not raise.
_NO_TRAPS = decimal.Context(traps=[])


def _malformed(wanted: str, data: Any) -> DecodeError:
    return DecodeError.expected(wanted, data, "format" if type(data) is str else "type")


class Uuid(Shape):
    """``uuid::Uuid``. It reads four spellings, and writes the hyphenated one."""

    def decode(self, data: Any) -> uuid.UUID:
        if type(data) is not str or not _UUID.fullmatch(data):
            raise _malformed("a UUID", data)
        return uuid.UUID(data.lower())

    def encode(self, value: Any) -> str:
        if not isinstance(value, uuid.UUID):
            raise EncodeError.expected("a UUID", value)
        return f'"{value}"'


class Decimal(Shape):
    """``rust_decimal::Decimal``: written as a string, and read from one or from a number.

    One that the crate would have to round is refused.
    """

    def decode(self, data: Any) -> decimal.Decimal:
        if type(data) is float:
            digits = decimal.Decimal(source_of(data) or repr(data), _NO_TRAPS)
            # The crate drops a number's trailing zeros, though not a string's.
            data = _without_trailing_zeros(digits) if _is_in_range(digits) else ""
        if type(data) is not int and not (
            type(data) is str and _DECIMAL.fullmatch(data)
        ):
            raise _malformed("a decimal number", data)
        if (text := _decimal_text(decimal.Decimal(data))) is None:
            raise DecodeError.expected(_DECIMAL_LIMITS, data, "range")
        return decimal.Decimal(text)

    def encode(self, value: Any) -> str:
        if not isinstance(value, decimal.Decimal | int) or type(value) is bool:
            raise EncodeError.expected("a Decimal", value)
        if (text := _decimal_text(decimal.Decimal(value))) is None:
            raise EncodeError.expected(_DECIMAL_LIMITS, value)
        return f'"{text}"'

    def sort_key(self, value: Any) -> Any:
        return value


def _is_in_range(number: decimal.Decimal) -> bool:
    """Tell whether a number can be written without an exponent at a reasonable length."""
    return number.is_finite() and abs(number.adjusted()) < 400


def _without_trailing_zeros(number: decimal.Decimal) -> str:
    text = f"{number:f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def _decimal_text(number: decimal.Decimal) -> str | None:
    """Return a number as the crate writes it, or None if the crate cannot hold it."""
    if not _is_in_range(number):
        return None
    whole, _, decimals = f"{number:f}".partition(".")
    while (
        len(decimals) > _MOST_DECIMALS
        or abs(int(whole + decimals[:99])) >= _MANTISSA_LIMIT
    ):
        if not decimals.endswith("0"):
            return None
        decimals = decimals[:-1]
    text = f"{whole}.{decimals}" if decimals else whole
    return text if number else text.removeprefix("-")


class Base64(Shape):
    """serde_with's ``Base64``. It reads text with or without padding."""

    def __init__(self, *, url_safe: bool = False, padded: bool = True) -> None:
        self.url_safe, self.padded = url_safe, padded

    def decode(self, data: Any) -> bytes:
        digits = STRING.decode(data).rstrip("=")
        padded = digits + "=" * (-len(digits) % 4)
        standard = padded.replace("-", "+").replace("_", "/")
        try:
            value = base64.b64decode(standard, validate=True)
        except ValueError:
            raise _malformed("base64", data) from None
        # Writing it back shows foreign digits, and bits that were left over.
        if len(data) > len(padded) or self._text(value) != padded:
            raise _malformed("base64", data)
        return value

    def encode(self, value: Any) -> str:
        if not isinstance(value, bytes | bytearray | memoryview):
            raise EncodeError.expected("bytes", value)
        text = self._text(bytes(value))
        return f'"{text if self.padded else text.rstrip("=")}"'

    def _text(self, value: bytes) -> str:
        return base64.b64encode(value, b"-_" if self.url_safe else b"+/").decode()

    def sort_key(self, value: Any) -> Any:
        return bytes(value)


class DisplayFromStr(Shape):
    """serde_with's ``DisplayFromStr`` on a number: its ``Display`` text, in a string."""

    def __init__(self, number: Int | Float) -> None:
        self.number = number

    def decode(self, data: Any) -> int | float:
        number, text = self.number, STRING.decode(data)
        if isinstance(number, Int):
            is_allowed = number.low < 0 or not text.startswith("-")
            if is_allowed and _INTEGER.fullmatch(text):
                return number.decode(int(decimal.Decimal(text)))
        elif _FLOAT.fullmatch(text):
            return self._rounded(text)
        raise _malformed("a number in a string", data)

    def _rounded(self, text: str) -> float:
        """A float that is too large for an f32 becomes an infinity, as it does in Rust."""
        value = float(text)
        is_f32 = isinstance(self.number, Float) and self.number.bits == 32
        if not is_f32 or not value or not math.isfinite(value):
            return value
        # An f64 that lies halfway between two f32s would be rounded a second time. Such
        # an f64 has an even last bit, so it is moved one step towards the exact number.
        exact, near = decimal.Decimal(text), decimal.Decimal.from_float(value)
        if exact != near and value / math.ulp(value) % 2 == 0:
            value = math.nextafter(value, math.inf if exact > near else -math.inf)
        try:
            return to_f32(value)
        except OverflowError:
            return math.copysign(math.inf, value)

    def encode(self, value: Any) -> str:
        is_float = isinstance(self.number, Float) and isinstance(value, float)
        if is_float and not math.isfinite(value):
            return '"NaN"' if math.isnan(value) else f'"{value}"'
        return (
            f'"{_without_trailing_zeros(decimal.Decimal(self.number.encode(value)))}"'
        )

    def sort_key(self, value: Any) -> Any:
        return value


class RawJson(str):
    """JSON text that is passed on exactly as it came: ``serde_json::value::RawValue``."""

    __slots__ = ()


class RawValue(Shape):
    def decode(self, data: Any) -> RawJson:
        return RawJson(raw_source_of(data) or to_text(data))

    def encode(self, value: Any) -> str:
        if not isinstance(value, str):
            raise EncodeError.expected("JSON text", value)
        try:
            parse_unchecked(value)
        except DecodeError as error:
            raise EncodeError(f"this is not JSON text: {error}") from None
        return value.strip(" \t\r\n")


class AsText(Shape):
    """A string that ``parsed`` checks and normalises, but that Python holds as a ``str``."""

    def __init__(self, parsed: Shape) -> None:
        self.parsed = parsed

    def decode(self, data: Any) -> str:
        text: str = json.loads(self.parsed.encode(self.parsed.decode(data)))
        return text

    def encode(self, value: Any) -> str:
        try:
            return quote(self.decode(json.loads(STRING.encode(value))))
        except DecodeError as error:
            raise EncodeError(error.message) from None

    def sort_key(self, value: Any) -> Any:
        return self.parsed.sort_key(self.parsed.decode(str.__str__(value)))
