"""The fields of a struct: what a missing key means, and when a key is left out."""

from __future__ import annotations

import json
import typing
from functools import cached_property
from typing import Any, TypeAlias

from .base import Shape
from .containers import Option
from .errors import DecodeError
from .scalars import NULL, Literal
from .values import plain

Missing: TypeAlias = typing.Literal["refuse", "none", "default"]
Skip: TypeAlias = typing.Literal["never", "none", "empty", "default", "always"]

_EMPTY_TEXTS = frozenset({'""', "[]", "{}", "null"})


class Field:
    """One key of an object, held in the attribute ``name`` (by default, the key).

    ``default`` is JSON. ``missing`` says what a missing key reads as. Unless it is
    given, that is the default if there is one, None for an Option, and otherwise an
    error. ``skip`` says which values are left out when the struct is written.
    """

    def __init__(
        self,
        key: str,
        shape: Shape,
        *,
        name: str | None = None,
        default: Any = None,
        missing: Missing | None = None,
        skip: Skip = "never",
        aliases: typing.Sequence[str] = (),
    ) -> None:
        self.key, self.shape, self.aliases = key, shape, aliases
        self.name: str | None = name or key
        self.default, self.skip = default, skip
        self.missing = missing or implied_missing(default, isinstance(shape, Option))

    def fill(self) -> Any:
        """Return the value of a missing key, or raise DecodeError."""
        if self.missing == "refuse":
            raise DecodeError("missing field")
        return None if self.missing == "none" else self._new_default()

    def _new_default(self) -> Any:
        return self.shape.decode(plain(self.default, DecodeError))

    def encode(self, value: Any) -> str | None:
        """Return the JSON text of a value, or None if its key is left out."""
        if self.skip == "always" or (self.skip == "none" and value is None):
            return None
        text = self.shape.encode(value)
        if self.skip == "empty":
            return None if text in _EMPTY_TEXTS else text
        if self.skip == "default":
            return None if self._is_default(value, text) else text
        return text

    @cached_property
    def _written_default(self) -> tuple[Any, str]:
        default = self._new_default()
        return default, self.shape.encode(default)

    def _is_default(self, value: Any, text: str) -> bool:
        """Compare as Rust does: 0 differs from false, but -0.0 equals 0.0."""
        default, default_text = self._written_default
        if text == default_text:
            return True
        return value == default and _canonical(text) == _canonical(default_text)


def implied_missing(default: Any, is_option: bool) -> Missing:
    """Return what a missing key reads as, where a field does not say."""
    if default is not None:
        return "default"
    return "none" if is_option else "refuse"


def _canonical(text: str) -> str:
    """Write JSON again with sorted keys and without negative zeros."""
    value = json.loads(text, parse_float=lambda digits: float(digits) + 0.0)
    return json.dumps(value, sort_keys=True)


class Tag(Field):
    """A key that always has the same value, so that instances need not hold it."""

    def __init__(
        self,
        key: str,
        value: str | int | bool,
        *,
        optional: bool = False,
        aliases: typing.Sequence[str] = (),
    ) -> None:
        default = value if optional else None
        super().__init__(key, Literal(value), default=default, aliases=aliases)
        self.name, self.value = None, value


class UnitContent(Field):
    """The content key of an adjacently tagged unit variant: null or missing, never written."""

    def __init__(self, key: str) -> None:
        super().__init__(key, NULL, missing="none", skip="always")
        self.name = None
