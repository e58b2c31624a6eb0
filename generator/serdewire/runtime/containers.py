"""Options, sequences, maps, and ``serde_json::Value``."""

from __future__ import annotations

import json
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

    def sort_key(self, value: Any) -> Any:
        return () if value is None else (self.inner.sort_key(value),)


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

    def sort_key(self, value: Any) -> Any:
        return tuple(map(self.item.sort_key, value))


class Set(Shape):
    """A set, which drops repeats. It is written sorted, unless ``sort`` is off.

    Python holds it as a list, or as a ``set`` if ``as_set`` is on.
    """

    def __init__(self, item: Shape, *, sort: bool = True, as_set: bool = False) -> None:
        self.item, self.sort, self.as_set = item, sort, as_set
        self._list = List(item)

    def decode(self, data: Any) -> list[Any] | set[Any]:
        items = self._list.decode(data)
        return set(items) if self.as_set else self._in_order(items, items)

    def encode(self, value: Any) -> str:
        if not isinstance(value, list | tuple | set | frozenset):
            raise EncodeError.expected("a set or a list", value)
        texts = _convert_each(repeat(self.item.encode), value)
        if len(texts) > 1:
            texts = self._in_order(value, texts)
        return f"[{','.join(texts)}]"

    def _in_order(self, items: Iterable[Any], results: list[Any]) -> list[Any]:
        """Return the result that goes with each item, keeping the first of equal items."""
        by_key: dict[Any, Any] = {}
        for item, result in zip(items, results, strict=True):
            by_key.setdefault(self.item.sort_key(item), result)
        return [by_key[key] for key in (sorted(by_key) if self.sort else by_key)]

    def sort_key(self, value: Any) -> Any:
        return tuple(sorted(set(map(self.item.sort_key, value))))


class Pairs(Set):
    """A map that is written as a list of pairs. A repeated key keeps its last value."""

    def _in_order(self, items: Iterable[Any], results: list[Any]) -> list[Any]:
        keys = (self.item.sort_key(pair)[0] for pair in items)
        by_key = dict(zip(keys, results, strict=True))
        return [by_key[key] for key in (sorted(by_key) if self.sort else by_key)]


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

    def sort_key(self, value: Any) -> Any:
        return tuple(s.sort_key(v) for s, v in zip(self.items, value, strict=True))

    def _check_length(self, items: Collection[Any], error: type[WireError]) -> None:
        if len(items) != len(self.items):
            raise error(
                f"expected {len(self.items)} items, found {len(items)}", kind="length"
            )


class Array(Tuple):
    """Rust's ``[T; N]``."""

    def __init__(self, item: Shape, length: int) -> None:
        super().__init__(*[item] * length)


class Map(Shape):
    """A map whose keys are integers, or are strings on the wire.

    It is written sorted, unless ``sort`` is off.
    """

    def __init__(self, value: Shape, *, key: Shape = STRING, sort: bool = True) -> None:
        self.key, self.value, self.sort = key, value, sort

    def decode(self, data: Any, ignored: Collection[str] = ()) -> dict[Any, Any]:
        """A key that comes twice keeps its last value."""
        if not isinstance(data, dict):
            raise DecodeError.expected("an object", data)
        out, decode, has_text_keys = {}, self.value.decode, self.key is STRING
        key = ""
        try:
            for key, item in pairs_of(data):
                if key not in ignored:
                    out[key if has_text_keys else self._decode_key(key)] = decode(item)
        except DecodeError as error:
            raise error.within(key) from None
        return out

    def _decode_key(self, key: str) -> Any:
        shape = self.key.resolved()
        if not isinstance(shape, Int):
            return shape.decode(key)
        low, high = shape.low, shape.high
        if not _INTEGER_KEY.fullmatch(key) or not low <= int(key) <= high:
            raise DecodeError.expected(
                f"an integer key from {low} to {high}", key, "format"
            )
        return shape.decode(int(key))

    def encode(self, value: Any) -> str:
        if type(value) is not dict and not isinstance(value, Mapping):
            raise EncodeError.expected("a dict", value)
        members, encode = [], self.value.encode
        names = {key: self._encode_key(key) for key in value}
        for key in sorted(names, key=self.key.sort_key) if self.sort else names:
            try:
                members.append(f"{names[key]}:{encode(value[key])}")
            except EncodeError as error:
                raise error.within(json.loads(names[key])) from None
        return f"{{{','.join(members)}}}"

    def _encode_key(self, key: Any) -> str:
        try:
            text = self.key.encode(key)
        except EncodeError as error:
            raise EncodeError(f"in a key, {error.message}") from None
        return text if text.startswith('"') else f'"{text}"'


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


JSON = Value(sort=True)
JSON_IN_ORDER = Value(sort=False)
