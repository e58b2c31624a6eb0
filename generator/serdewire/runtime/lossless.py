"""The shapes of the setting ``lossless``, which follow JSON Schema where serde would not."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from .base import Shape
from .containers import Map, Value
from .errors import DecodeError, EncodeError, steps_of
from .fields import UNSET, Field
from .patterns import matches
from .scalars import F64
from .structs import Struct
from .values import OUT_OF_RANGE, plain


def _integer_text(value: int) -> str:
    if value.bit_length() > 1024:
        raise EncodeError(OUT_OF_RANGE, kind="range")
    return int.__repr__(value)


class Whole(Shape):
    """An integer shape that also reads ``1.0``, which JSON Schema counts as an integer."""

    def __init__(self, inner: Shape) -> None:
        self.inner, self.cls = inner, inner.cls

    def decode(self, data: Any) -> Any:
        # Past 2**53 a float may not be the integer that its text named.
        is_whole = type(data) is float and data.is_integer() and abs(data) <= 2**53
        return self.inner.decode(int(data) if is_whole else data)

    def encode(self, value: Any) -> str:
        return self.inner.encode(value)

    def sort_key(self, value: Any) -> Any:
        return self.inner.sort_key(value)


class Number(Shape):
    """Any number. An integer stays one, since a float might round it."""

    def decode(self, data: Any) -> Any:
        return data if type(data) is int else F64.decode(data)

    def encode(self, value: Any) -> str:
        is_integer = isinstance(value, int) and type(value) is not bool
        return _integer_text(value) if is_integer else F64.encode(value)

    def sort_key(self, value: Any) -> Any:
        return value


class ExactValue(Value):
    """Any JSON, with its integers and its order of keys kept."""

    def __init__(self) -> None:
        super().__init__(sort=False)

    def decode(self, data: Any) -> Any:
        return data if type(data) is int else super().decode(data)

    def encode(self, value: Any) -> str:
        is_integer = isinstance(value, int) and type(value) is not bool
        return _integer_text(value) if is_integer else super().encode(value)


NUMBER = Number()
EXACT_JSON = ExactValue()


class OtherJson(Shape):
    """Any JSON that is not of some types, such as "object", which other variants take."""

    def __init__(self, *excluded: str) -> None:
        self._types = tuple({"object": dict, "array": list}[name] for name in excluded)
        self._wanted = f"a value that is no {' or '.join(excluded)}"

    def decode(self, data: Any) -> Any:
        if isinstance(data, self._types):
            raise DecodeError.expected(self._wanted, data)
        return EXACT_JSON.decode(data)

    def encode(self, value: Any) -> str:
        if isinstance(plain(value, EncodeError), self._types):
            raise EncodeError.expected(self._wanted, value)
        return EXACT_JSON.encode(value)


class PatternMap(Map):
    """A map whose values are ``matching`` where the key matches, and else ``value``."""

    def __init__(self, value: Shape, pattern: str, matching: Shape) -> None:
        super().__init__(value, sort=False)
        self._pattern, self._matching = pattern, Map(matching, sort=False)
        self._others = Map(value, sort=False)

    def _map_for(self, key: Any) -> Map:
        is_match = isinstance(key, str) and matches(
            self._pattern, {"re": self._pattern}, key
        )
        return self._matching if is_match else self._others

    def decode(self, data: Any, ignored: Collection[str] = ()) -> dict[Any, Any]:
        if not isinstance(data, dict):
            return super().decode(data)
        return {
            key: self._map_for(key).decode({key: item})[key]
            for key, item in data.items()
            if key not in ignored
        }

    def encode(self, value: Any) -> str:
        if not isinstance(value, dict):
            return super().encode(value)
        members = [self._map_for(k).encode({k: v})[1:-1] for k, v in value.items()]
        return f"{{{','.join(members)}}}"


class ConditionalStruct(Struct):
    """A struct with fields that only a ``then`` or an ``else`` declares.

    Where that branch does not apply, such a key may hold anything. A value that does not
    fit its field is therefore kept in ``extra``.
    """

    def __init__(
        self, cls: type, *fields: Field, extra: Map, conditional: Collection[str]
    ) -> None:
        super().__init__(cls, *fields, extra=extra)
        self._conditional = {
            f.key: f.name or ""
            for f in fields
            if isinstance(f, Field) and f.key in conditional
        }

    def decode(self, data: Any) -> Any:
        try:
            return super().decode(data)
        except DecodeError as error:
            [key, *_] = [*steps_of(error.path), None]
            if key not in self._conditional or self.extra is None:
                raise
            value = self.decode({k: v for k, v in data.items() if k != key})
            value.extra.update(self.extra.decode({key: data[key]}))
            return value

    def _is_field_of(self, value: Any, key: str) -> bool:
        if key in self._conditional:
            item = getattr(value, self._conditional[key])
            return item is not UNSET and (item is not None or self._is_nullable(key))
        return super()._is_field_of(value, key)

    def _is_nullable(self, key: str) -> bool:
        fields = (member for member in self.members if isinstance(member, Field))
        return any(field.key == key and field.skip == "unset" for field in fields)
