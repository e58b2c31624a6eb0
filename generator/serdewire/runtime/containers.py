"""Options, sequences, maps, and ``serde_json::Value``."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import repeat
from typing import Any

from .base import Shape, quote
from .errors import DecodeError, EncodeError, WireError
from .scalars import BOOL, F64, STRING, Int
from .values import fits_64_bits, pairs_of

_INTEGER_KEY = re.compile(r"0|-?[1-9][0-9]{0,39}")


def _convert_each(
    converters: Iterable[Callable[[Any], Any]], items: Iterable[Any]
) -> list[Any]:
    """Convert each item with the converter at its position, which an error then names."""
    out: list[Any] = []
    try:
        for convert, item in zip(converters, items, strict=False):
            out.append(convert(item))
    except WireError as error:
        raise error.within(len(out)) from None
    return out


class Option(Shape):
    def __init__(self, inner: Shape) -> None:
        self.inner = inner

    def decode(self, data: Any) -> Any:
        return None if data is None else self.inner.decode(data)

    def encode(self, value: Any) -> str:
        return "null" if value is None else self.inner.encode(value)


class List(Shape):
    """A ``Vec``."""

    def __init__(self, item: Shape) -> None:
        self.item = item

    def decode(self, data: Any) -> list[Any]:
        if type(data) is not list:
            raise DecodeError.expected("an array", data)
        return _convert_each(repeat(self.item.decode), data)

    def encode(self, value: Any) -> str:
        if not isinstance(value, list | tuple):
            raise EncodeError.expected("a list", value)
        return f"[{','.join(_convert_each(repeat(self.item.encode), value))}]"


class Tuple(Shape):
    """A tuple, or an array of a fixed length."""

    def __init__(self, *items: Shape) -> None:
        self.items = items

    def decode(self, data: Any) -> tuple[Any, ...]:
        if type(data) is not list:
            raise DecodeError.expected("an array", data)
        self._check_length(data, DecodeError)
        return tuple(_convert_each([item.decode for item in self.items], data))

    def encode(self, value: Any) -> str:
        if not isinstance(value, list | tuple):
            raise EncodeError.expected("a tuple", value)
        self._check_length(value, EncodeError)
        texts = _convert_each([item.encode for item in self.items], value)
        return f"[{','.join(texts)}]"

    def _check_length(self, items: Collection[Any], error: type[WireError]) -> None:
        if len(items) != len(self.items):
            raise error(f"expected {len(self.items)} items, found {len(items)}")


class Array(Tuple):
    """Rust's ``[T; N]``."""

    def __init__(self, item: Shape, length: int) -> None:
        super().__init__(*[item] * length)


class Map(Shape):
    """A map with string or integer keys. It is written sorted, unless ``sort`` is off."""

    def __init__(self, value: Shape, *, key: Shape = STRING, sort: bool = True) -> None:
        self.key, self.value, self.sort = key, value, sort

    def decode(self, data: Any, ignored: Collection[str] = ()) -> dict[Any, Any]:
        """A key that comes twice keeps its last value."""
        if not isinstance(data, dict):
            raise DecodeError.expected("an object", data)
        out, decode, has_text_keys = {}, self.value.decode, self.key is STRING
        try:
            for key, item in pairs_of(data):
                if key not in ignored:
                    out[key if has_text_keys else self._decode_key(key)] = decode(item)
        except DecodeError as error:
            raise error.within(key) from None
        return out

    def _decode_key(self, key: str) -> Any:
        assert isinstance(self.key, Int)
        low, high = self.key.low, self.key.high
        if not _INTEGER_KEY.fullmatch(key) or not low <= int(key) <= high:
            raise DecodeError.expected(f"an integer key from {low} to {high}", key)
        return int(key)

    def encode(self, value: Any) -> str:
        if type(value) is not dict and not isinstance(value, Mapping):
            raise EncodeError.expected("a dict", value)
        key_type = int if isinstance(self.key, Int) else str
        for key in value:
            if not isinstance(key, key_type) or type(key) is bool:
                raise EncodeError.expected(f"a key of type {key_type.__name__}", key)
        members, encode = [], self.value.encode
        # The order of code points is also the order of their UTF-8 bytes.
        for key in sorted(value) if self.sort else value:
            name = key if key_type is str else self.key.encode(key)
            try:
                members.append(f"{quote(name)}:{encode(value[key])}")
            except EncodeError as error:
                raise error.within(name) from None
        return f"{{{','.join(members)}}}"


class Value(Shape):
    """``serde_json::Value``: any JSON, in which integers past 64 bits become floats."""

    def __init__(self, *, sort: bool) -> None:
        self.sort = sort
        self._array, self._object = List(self), Map(self, sort=sort)

    def decode(self, data: Any) -> Any:
        if type(data) is int:
            return data if fits_64_bits(data) else float(data)
        if type(data) is list:
            return [self.decode(item) for item in data]
        if isinstance(data, dict):
            return {key: self.decode(item) for key, item in data.items()}
        return data

    def encode(self, value: Any) -> str:
        if isinstance(value, str):
            return quote(value)
        if value is None:
            return "null"
        if type(value) is bool:
            return BOOL.encode(value)
        if isinstance(value, int) and fits_64_bits(value):
            return int.__repr__(value)
        if isinstance(value, int | float):
            return F64.encode(value)
        if isinstance(value, dict):
            return self._object.encode(value)
        if isinstance(value, list | tuple):
            return self._array.encode(value)
        raise EncodeError.expected("a JSON value", value)


JSON, JSON_IN_ORDER = Value(sort=True), Value(sort=False)
