"""The shapes with which library types keep the promise of ``lossless``.

Python has one value for ``5`` and ``"5"``, or for two spellings of one moment. These shapes
remember the difference where they can, and otherwise refuse the input.
"""

from __future__ import annotations

import decimal
import enum
import json
import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from .base import Shape
from .choosing import BestVariant
from .containers import Map, Pairs, Set
from .errors import DecodeError, EncodeError, show
from .library_types import Decimal

_PAST_NANOSECONDS = re.compile(r"\.[0-9]{9}0*[1-9]")


class QuotedInt(int):
    """An integer that a union read from a string, and writes back as one."""


class UnquotedDecimal(decimal.Decimal):
    """A decimal that was read from a JSON number, and is written back as one."""


class ExactDecimal(Decimal):
    def decode(self, data: Any) -> decimal.Decimal:
        value = super().decode(data)
        return value if type(data) is str else UnquotedDecimal(value)

    def encode(self, value: Any) -> str:
        text = super().encode(value)
        return text.strip('"') if isinstance(value, UnquotedDecimal) else text


class ExactTime(Shape):
    """A time or a duration that refuses what Rust would cut off or carry over."""

    def __init__(self, inner: Shape) -> None:
        self.inner = inner

    def decode(self, data: Any) -> Any:
        value = self.inner.decode(data)
        if isinstance(data, dict) and data["nanos"] >= 10**9:
            raise DecodeError.expected("less than a second in nanos", data, "range")
        if isinstance(data, str) and _PAST_NANOSECONDS.search(data):
            raise DecodeError.expected("at most nine decimals", data, "range")
        return value

    def encode(self, value: Any) -> str:
        return self.inner.encode(value)

    def sort_key(self, value: Any) -> Any:
        return self.inner.sort_key(value)


class DistinctMap(Map):
    """A map that refuses two keys which are one key in Python."""

    def decode(self, data: Any, ignored: Collection[str] = ()) -> dict[Any, Any]:
        members = super().decode(data, ignored)
        keys = [key for key in data if key not in ignored]
        if len(members) < len(keys):
            _refuse_merging(keys, list(map(self._decode_key, keys)))
        return members


class DistinctSet(Set):
    """A set that refuses two different items which are one item in Python."""

    def decode(self, data: Any) -> list[Any] | set[Any]:
        items = super().decode(data)
        if len(items) < len(data):
            keys = map(self.item.sort_key, self._list.decode(data))
            _refuse_merging(data, list(keys))
        return items


class DistinctPairs(Pairs):
    """A map of pairs that refuses two keys which are one key in Python."""

    def decode(self, data: Any) -> list[Any] | set[Any]:
        pairs = super().decode(data)
        if len(pairs) < len(data):
            keys = [self.item.sort_key(pair)[0] for pair in self._list.decode(data)]
            _refuse_merging([key for key, _ in data], keys)
        return pairs


def _refuse_merging(inputs: list[Any], keys: list[Any]) -> None:
    firsts: dict[Any, Any] = {}
    for given, key in zip(inputs, keys, strict=True):
        if (first := firsts.setdefault(key, given)) != given:
            message = f"{show(first)} and {show(given)} would become one value"
            raise DecodeError(message, kind="repeated")


class _Change(enum.IntEnum):
    """How what is written differs from what was read, from the least to the most."""

    NONE = 0
    SPELLING = 1
    JSON_TYPE = 2


class ExactVariant(BestVariant):
    """A union that holds library types. It prefers a variant that writes its input back."""

    def encode(self, value: Any) -> str:
        if type(value) in (int, QuotedInt):
            for encode in self._plain_encoders:
                with suppress(EncodeError):
                    text: str = encode(value)
                    if text.startswith('"') == isinstance(value, QuotedInt):
                        return text
        return super().encode(value)

    def _read(self, variant: Shape, data: Any) -> tuple[Any, int]:
        value = variant.decode(data)
        if type(value) is int and type(data) is str:
            value = QuotedInt(value)
        try:
            change = _change(data, json.loads(self.encode(value)))
        except EncodeError:  # Some variants are only read.
            return value, _Change.NONE
        if change is _Change.JSON_TYPE:
            message = (
                "this union cannot keep numbers apart from numbers in strings here"
            )
            raise DecodeError(message, kind="type")
        if isinstance(value, UnquotedDecimal):  # A variant for numbers fits better.
            return value, _Change.SPELLING
        return value, change


def _change(given: Any, written: Any) -> _Change:
    if isinstance(given, dict) and isinstance(written, dict):
        changes = [
            _change(item, written[key]) if key in written else _Change.SPELLING
            for key, item in given.items()
        ]
        return max(changes, default=_Change.NONE)
    if isinstance(given, list) and isinstance(written, list):
        return max(map(_change, given, written), default=_Change.NONE)
    if {type(given), type(written)} in ({str, int}, {str, float}):
        return _Change.JSON_TYPE
    return _Change.NONE if given == written else _Change.SPELLING
