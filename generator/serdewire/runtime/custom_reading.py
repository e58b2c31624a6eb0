"""What hand-written Rust adds to a shape: checks on reading, and short forms of input."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .base import Shape
from .errors import DecodeError, EncodeError, WireError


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


class ShortForms(_Around):
    """A shape that also reads some other inputs, each by turning it into its own form.

    A form is ``[constant, result]``, or ``[kind, template, path]``, where an input of
    that JSON kind is put into the template at that path.
    """

    def __init__(self, inner: Shape, *forms: list[Any]) -> None:
        super().__init__(inner)
        self.forms = forms

    def decode(self, data: Any) -> Any:
        for match, result, *path in self.forms:
            if not path and type(data) is type(match) and data == match:
                return self.inner.decode(result)
            if path and _kind(data) == match:
                return self.inner.decode(_filled(result, path[0], data))
        return self.inner.decode(data)

    def encode(self, value: Any) -> str:
        return self.inner.encode(value)


def _kind(data: Any) -> str | None:
    if isinstance(data, dict):
        return "object"
    return {str: "string", int: "integer"}.get(type(data))


def _filled(template: Any, path: Sequence[str | int], value: Any) -> Any:
    if not path:
        return value
    copy = template.copy()
    copy[path[0]] = _filled(template[path[0]], path[1:], value)
    return copy
