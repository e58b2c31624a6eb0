"""What Rust may add to the reading of a shape: checks, and shorter forms of input."""

from __future__ import annotations

import calendar
import re
from collections.abc import Collection, Sequence
from typing import Any

from .base import Shape
from .containers import Map, Tuple
from .errors import DecodeError, EncodeError, WireError
from .values import plain

UNSENT = "Rust writes this variant but does not read it, so it cannot be sent"
_INTEGER = re.compile(r"[+-]?[0-9]{1,40}")
_BILLION = 10**9


class _Around(Shape):
    def __init__(self, inner: Shape) -> None:
        self.inner, self.cls = inner, inner.cls

    def sort_key(self, value: Any) -> Any:
        return self.inner.sort_key(value)


class TryFrom(_Around):
    """A list whose length is a multiple of ``chunks``, or a string that is not ``excluded``."""

    def __init__(
        self, inner: Shape, *, chunks: int = 1, excluded: Sequence[str] = ()
    ) -> None:
        super().__init__(inner)
        self.chunks, self.excluded = chunks, excluded

    def decode(self, data: Any) -> Any:
        value = self.inner.decode(data)
        self._check(value, DecodeError)
        return value

    def encode(self, value: Any) -> str:
        text = self.inner.encode(value)
        self._check(value, EncodeError)
        return text

    def _check(self, value: Any, error: type[WireError]) -> None:
        if self.chunks > 1 and len(value) % self.chunks:
            raise error.expected(
                f"an array of a multiple of {self.chunks} items", value
            )
        if value in self.excluded:
            raise error.expected("a name that no other variant has", value)


class TimeTuple(_Around):
    """The numbers that the time crate writes for its type ``rust``."""

    def __init__(self, inner: Shape, rust: str) -> None:
        super().__init__(inner)
        self.rust = rust

    def decode(self, data: Any) -> Any:
        return self._as_rust_holds(self.inner.decode(data), DecodeError)

    def encode(self, value: Any) -> str:
        self.inner.encode(value)  # This checks each part by itself.
        return self.inner.encode(self._as_rust_holds(value, EncodeError))

    def _as_rust_holds(self, parts: Sequence[int], error: type[WireError]) -> Any:
        """Check the day of the year, and give a duration or an offset a single sign."""
        if "Date" in self.rust and parts[1] == 366 and not calendar.isleap(parts[0]):
            raise error(f"the year {parts[0]} has no day 366", "/1", "range")
        if "Duration" in self.rust:
            nanos = parts[0] * _BILLION + parts[1]
            return tuple(
                n * (-1 if nanos < 0 else 1) for n in divmod(abs(nanos), _BILLION)
            )
        if "Offset" in self.rust:
            sign = -1 if next(filter(None, parts[-3:]), 0) < 0 else 1
            return *parts[:-3], *(sign * abs(part) for part in parts[-3:])
        return parts


class TupleWithDefaults(_Around):
    """A tuple whose last items read as the JSON in ``defaults`` if they are missing.

    The last ``skipped`` items are left out, as far as they have those values.
    """

    inner: Tuple

    def __init__(self, inner: Tuple, defaults: list[Any], *, skipped: int = 0) -> None:
        super().__init__(inner)
        self.defaults, self.skipped = defaults, skipped

    def decode(self, data: Any) -> Any:
        missing = len(self.inner.items) - len(data) if type(data) is list else 0
        if 0 < missing <= len(self.defaults):
            data = data + plain(self.defaults[-missing:], DecodeError)
        return self.inner.decode(data)

    def encode(self, value: Any) -> str:
        text = self.inner.encode(value)
        for back in range(1, self.skipped + 1):
            item = self.inner.items[-back]
            default = item.encode(item.decode(plain(self.defaults[-back], DecodeError)))
            if item.encode(value[-back]) != default:
                break
            text = text.removesuffix(f"{default}]").removesuffix(",") + "]"
        return text


class SkipDeserializing(_Around):
    """A variant that Rust cannot read, or a unit enum in which ``values`` are such."""

    def __init__(self, inner: Shape, *values: str | int) -> None:
        super().__init__(inner)
        self.values = values

    def decode(self, data: Any) -> Any:
        return self.inner.decode(data)

    def encode(self, value: Any) -> str:
        text = self.inner.encode(value)
        if not self.values or value in self.values:
            raise EncodeError(UNSENT)
        return text


class ShortForms(_Around):
    """A shape that also reads some other inputs, each by turning it into its own form.

    A form is ``[constant, result]``, or ``[kind, template, path]``, where an input of
    that JSON kind is put into the template at that path. With an empty path, the template
    is a number or a string, and the input is read as one with the same digits.
    """

    def __init__(self, inner: Shape, *forms: list[Any]) -> None:
        super().__init__(inner)
        self.forms = forms

    def decode(self, data: Any) -> Any:
        for match, result, *path in self.forms:
            if not path and type(data) is type(match) and data == match:
                return self.inner.decode(result)
            if path and _kind(data) == match:
                value = _filled(result, path[0], data) if path[0] else _respelled(data)
                return self.inner.decode(value)
        return self.inner.decode(data)

    def encode(self, value: Any) -> str:
        return self.inner.encode(value)


def _kind(data: Any) -> str | None:
    if isinstance(data, dict):
        return "object"
    return {str: "string", int: "integer"}.get(type(data))


def _respelled(data: Any) -> Any:
    """Return an integer as a string, or a string of digits as an integer."""
    if type(data) is int:
        return str(data)
    return int(data) if type(data) is str and _INTEGER.fullmatch(data) else data


def _filled(template: Any, path: Sequence[str | int], value: Any) -> Any:
    if not path:
        return value
    copy = template.copy()
    copy[path[0]] = _filled(template[path[0]], path[1:], value)
    return copy


class PrefixedMap(Map):
    """A map that drops the keys which do not start with ``prefix``."""

    def __init__(self, value: Shape, prefix: str, *, sort: bool = True) -> None:
        super().__init__(value, sort=sort)
        self.prefix = prefix

    def decode(self, data: Any, ignored: Collection[str] = ()) -> dict[Any, Any]:
        keys = data if isinstance(data, dict) else ()
        others = (key for key in keys if not key.startswith(self.prefix))
        return super().decode(data, {*ignored, *others})

    def encode(self, value: Any) -> str:
        text = super().encode(value)
        for key in value:
            if not key.startswith(self.prefix):
                raise EncodeError.expected(
                    f"a key that starts with {self.prefix!r}", key
                )
        return text
