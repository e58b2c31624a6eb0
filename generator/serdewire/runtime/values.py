"""JSON values in memory, and the limits that serde_json puts on them."""

from __future__ import annotations

import math
from array import array
from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import Any, TypeAlias

from .errors import WireError

Json: TypeAlias = None | bool | int | float | str | list["Json"] | dict[str, "Json"]
"""Any JSON value: the counterpart of ``serde_json::Value``."""

MAX_DEPTH = 127
TOO_DEEP = f"nested more than {MAX_DEPTH} levels deep"
OUT_OF_RANGE = "number out of range"

_FLOAT_LIMIT = 2**1024 - 2**970  # The first integer that rounds to infinity.
# As signed bytes, an opening bracket becomes +1 and a closing one -1.
_OPEN, _CLOSE = b"\x01", b"\xff"
_DEPTH_STEPS = bytes.maketrans(b"[{]}", _OPEN * 2 + _CLOSE * 2)
_SHALLOW_LEVELS = 8
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[{]}"'))


class Repeated(dict[str, Any]):
    """An object that names a key twice. The last value shows; ``pairs`` has them all."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def from_pairs(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Return the object with these members: ``Repeated`` if a key comes twice."""
    members = dict(pairs)
    return members if len(members) == len(pairs) else Repeated(pairs)


def pairs_of(data: Mapping[str, Any]) -> Iterable[tuple[str, Any]]:
    """Return an object's members in arrival order, repeats included."""
    return data.pairs if isinstance(data, Repeated) else data.items()


def fits_64_bits(number: float) -> bool:
    """Tell whether serde_json holds an integer exactly, as an i64 or a u64."""
    return -(2**63) <= number < 2**64


def too_deep(text: bytes, limit: int = MAX_DEPTH) -> bool:
    """Tell whether JSON text nests past the limit, without parsing it."""
    # Where brackets are few, replace() finds them much sooner than count().
    if len(text) - len(text.replace(b"[", b"").replace(b"{", b"")) <= limit:
        return False
    text = text.replace(b"\\\\", b"").replace(b'\\"', b"")
    # Dropping two adjacent quotes never moves a bracket into or out of a string.
    steps = text.translate(_DEPTH_STEPS, _NOT_STRUCTURE).replace(b'""', b"")
    steps = rest = b"".join(steps.split(b'"')[::2])
    # Each round removes the innermost pairs, so a shallow text soon has none left.
    for _ in range(min(_SHALLOW_LEVELS, limit)):
        rest = rest.replace(_OPEN + _CLOSE, b"")
    return bool(rest) and max(accumulate(array("b", steps))) > limit


def plain(value: object, error: type[WireError], room: int = MAX_DEPTH) -> Any:
    """Return a copy made of exact JSON types, or raise ``error`` at what has none."""
    if value is None or value is True or value is False:
        return value
    if isinstance(value, str):
        return _text(value, error)
    if isinstance(value, int) and -_FLOAT_LIMIT < value < _FLOAT_LIMIT:
        return int(value)
    if isinstance(value, float) and math.isfinite(value):
        return float(value)
    if not isinstance(value, list | tuple | Mapping):
        raise _refusal(value, error)
    if not room:
        raise error(TOO_DEEP, kind="depth")
    is_object = isinstance(value, Mapping)
    members: list[tuple[Any, Any]] = []
    for key, item in (
        pairs_of(value) if isinstance(value, Mapping) else enumerate(value)
    ):
        if type(key) is str and type(item) is str and key.isascii() and item.isascii():
            members.append((key, item))  # The commonest member needs no more checks.
            continue
        if is_object:
            key = _key(key, error)
        try:
            members.append((key, plain(item, error, room - 1)))
        except WireError as failure:
            raise failure.within(key) from None
    if type(value) is Repeated:
        return Repeated(members)
    return dict(members) if is_object else [item for _, item in members]


def _refusal(value: object, error: type[WireError]) -> WireError:
    """Return the error for a value that JSON does not have."""
    if isinstance(value, float) and math.isnan(value):
        return error("NaN is not JSON", kind="syntax")
    if isinstance(value, int | float):
        return error(OUT_OF_RANGE, kind="range")
    return error.expected("a JSON value", value)


def _key(key: object, error: type[WireError]) -> str:
    if not isinstance(key, str):
        raise error.expected("a string key", key)
    return _text(key, error)


def _text(value: str, error: type[WireError]) -> str:
    if not value.isascii():
        try:
            value.encode()
        except UnicodeEncodeError:
            raise error("lone surrogate in a string", kind="syntax") from None
    return str.__str__(value)
