"""JSON text to values, by serde_json's rules."""

from __future__ import annotations

import json
import math
import re
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from decimal import Context, Decimal
from typing import Any, NoReturn

from .errors import DecodeError, show
from .values import MAX_DEPTH, TOO_DEEP, from_pairs, plain, too_deep

_SPACE = " \t\r\n"
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_SAFE_DIGITS = 308
_SHORT = 2 * MAX_DEPTH  # Valid text of at most this length cannot be too deep.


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
    raise OverflowError


_scan = json.JSONDecoder(
    object_pairs_hook=from_pairs,
    parse_int=_integer,
    parse_float=_float,
    parse_constant=_constant,
).raw_decode
# Lets NaN and infinities through, so that ``plain`` can tell where they are.
_scan_loosely = json.JSONDecoder(
    object_pairs_hook=from_pairs, parse_int=float
).raw_decode


def _any_integer(text: str) -> int | float:
    return float(text) if len(text) > _SAFE_DIGITS else _integer(text)


def _no_constant(text: str) -> NoReturn:
    raise ValueError(f"{text} is not JSON")


_read_unchecked = json.JSONDecoder(
    object_pairs_hook=from_pairs, parse_int=_any_integer, parse_constant=_no_constant
).decode


def parse_unchecked(data: bytes | str) -> Any:
    """Parse JSON text as ``RawValue`` does, which takes ``1e400`` and ``"\\ud800"``."""
    if isinstance(data, str | bytes | bytearray | memoryview):
        with suppress(ValueError):
            text = data if isinstance(data, str) else bytes(data).decode()
            if not too_deep(text.encode()):
                return _read_unchecked(text)
    return parse(data)  # This raises the usual error.


def _exact_float(text: str) -> float:
    """Up to 17 digits name a float. With more, or too near zero, some would be lost.

    Past 2**53 they must be that float's own digits, or two integers could become one.
    """
    if len(text) < 17 and "e" not in text.lower():
        return float(text)
    number, exact = _float(text), Decimal(text, Context(traps=[]))
    digits = "".join(map(str, exact.as_tuple().digits)).strip("0")
    is_held = len(digits) <= 17 and abs(number) >= sys.float_info.min
    if is_held and abs(number) >= 2**53:
        is_held = exact == Decimal(f"{number:.{len(digits) - 1}e}")
    if not is_held and exact != Decimal(repr(number)):
        raise DecodeError(f"no float holds all the digits of {text[:40]}", kind="range")
    return number


def _unrepeated(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(members := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise DecodeError(f"the key {show(key)} is repeated", kind="repeated")
    return members


scan_exactly = json.JSONDecoder(
    object_pairs_hook=_unrepeated,
    parse_int=lambda text: (
        _exact_float(text) if len(text) > _SAFE_DIGITS else int(text)
    ),
    parse_float=_exact_float,
    parse_constant=_constant,
).raw_decode
"""A ``scan`` for ``parse`` that refuses text of which parsing would lose a part."""


def parse(
    data: bytes | str, scan: Callable[[str, int], tuple[Any, int]] = _scan
) -> Any:
    """Parse JSON text, or raise DecodeError. An object that repeats a key is ``Repeated``."""
    try:
        if type(data) is bytes:
            text = data.decode()
        elif isinstance(data, str):
            text, data = data, data.encode()
        elif isinstance(data, bytes | bytearray | memoryview):
            data = bytes(data)
            text = data.decode()
        else:
            raise DecodeError.expected("JSON text as bytes or str", data)
    except UnicodeError:
        raise DecodeError(
            "invalid JSON: the text is not UTF-8", kind="syntax"
        ) from None
    start = 0 if text and text[0] == "{" else len(text) - len(text.lstrip(_SPACE))
    # Most messages are one flat object, which cannot be too deep.
    if ("[" in text or "{" in text[1:]) and len(data) > _SHORT and too_deep(data):
        raise DecodeError(TOO_DEEP, kind="depth")
    try:
        try:
            value, end = scan(text, start)
        except OverflowError:
            value, end = plain(_scan_loosely(text, start)[0], DecodeError), start
        if end != len(text) and text[end:].strip(_SPACE):
            raise json.JSONDecodeError("trailing characters", text, end)
    except json.JSONDecodeError as error:
        cause = error.msg.lower().removesuffix(" at")
        if text.startswith("\ufeff"):
            cause = "byte order mark"
        place = f"line {error.lineno} column {error.colno}"
        raise DecodeError(f"invalid JSON: {cause} at {place}", kind="syntax") from None
    if "\\" in text and _SURROGATE_ESCAPE.search(text):
        plain(value, DecodeError)
    return value
