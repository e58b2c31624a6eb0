"""JSON text to values, by serde_json's rules."""

from __future__ import annotations

import json
import math
import re
from typing import Any, NoReturn

from .errors import DecodeError
from .native import orjson
from .values import TOO_DEEP, Repeated, plain, too_deep

_SPACE = " \t\r\n"
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_SAFE_DIGITS = 308


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    return members if len(members) == len(pairs) else Repeated(pairs)


def _integer(text: str) -> int | float:
    if len(text) > _SAFE_DIGITS:
        return _float(text)
    return -0.0 if text == "-0" else int(text)


def _float(text: str) -> float:
    number = float(text)
    if math.isinf(number):
        raise OverflowError
    return number


def _constant(text: str) -> NoReturn:
    raise DecodeError(f"invalid JSON: {text} is not a number")


_scan = json.JSONDecoder(
    object_pairs_hook=_object,
    parse_int=_integer,
    parse_float=_float,
    parse_constant=_constant,
).raw_decode
# Lets infinities through, so that ``plain`` can tell where they are.
_scan_loosely = json.JSONDecoder(object_pairs_hook=_object, parse_int=float).raw_decode


def parse_carefully(data: bytes | str) -> Any:
    """Parse with the standard library. Objects that repeat a key are ``Repeated``."""
    try:
        if isinstance(data, str):
            text, data = data, data.encode()
        elif isinstance(data, bytes | bytearray | memoryview):
            data = bytes(data)
            text = data.decode()
        else:
            raise DecodeError.expected("JSON text as bytes or str", data)
    except UnicodeError:
        raise DecodeError("invalid JSON: the text is not UTF-8") from None
    if (91 in data or data.rfind(123) > 0) and too_deep(data):
        raise DecodeError(TOO_DEEP)
    start = len(text) - len(text.lstrip(_SPACE))
    try:
        try:
            value, end = _scan(text, start)
        except OverflowError:
            value, end = plain(_scan_loosely(text, start)[0], DecodeError), start
        if end != len(text) and text[end:].strip(_SPACE):
            raise json.JSONDecodeError("trailing characters", text, end)
    except json.JSONDecodeError as error:
        cause = error.msg.lower().removesuffix(" at")
        if text.startswith("\ufeff"):
            cause = "byte order mark"
        place = f"line {error.lineno} column {error.colno}"
        raise DecodeError(f"invalid JSON: {cause} at {place}") from None
    if 92 in data and _SURROGATE_ESCAPE.search(text):
        plain(value, DecodeError)
    return value


def parse_natively(data: bytes | str) -> Any:
    """Parse with orjson where that is provably exact, else carefully.

    orjson forgives repeated keys, reads ``-0`` as 0 and rounds wide integers. Each
    of those changes the text when the value is written back, so an unchanged echo
    rules them all out at once.
    """
    try:
        text = data.encode() if type(data) is str else data
        value = _loads(text)
        echo = _dumps(value)
    except (ValueError, TypeError):
        return parse_carefully(data)
    if echo != text and not (type(text) is bytes and _same_but_spaces(echo, text)):
        return parse_carefully(data)
    if (91 in echo or echo.rfind(123) > 0) and too_deep(echo):
        raise DecodeError(TOO_DEEP)
    return value


def _same_but_spaces(echo: bytes, text: bytes) -> bool:
    if text.rstrip() == echo:
        return True
    return text.translate(None, b" \t\r\n") == echo.translate(None, b" ")


if orjson is None:
    parse = parse_carefully
else:
    _loads, _dumps, parse = orjson.loads, orjson.dumps, parse_natively
