"""The fields of a struct: what a missing key means, and when a key is left out."""

from __future__ import annotations

import enum
import json
import typing
from functools import cached_property
from typing import Any, TypeAlias

from .base import Shape
from .containers import Option
from .errors import DecodeError
from .scalars import NULL, Literal
from .values import plain

Missing: TypeAlias = typing.Literal["refuse", "none", "unset", "default"]
Skip: TypeAlias = typing.Literal[
    "never", "none", "unset", "empty", "default", "equal", "always"
]

_EMPTY_TEXTS = frozenset({'""', "[]", "{}", "null"})


class Unset(enum.Enum):
    """The type of ``UNSET``. It is an enum so that type checkers narrow ``is UNSET``."""

    UNSET = enum.auto()

    def __bool__(self) -> typing.Literal[False]:
        return False

    def __repr__(self) -> str:
        return "UNSET"


UNSET: typing.Final = Unset.UNSET
"""The value of a field whose key is absent, where that differs from null."""


class Field:
    """One key of an object, held in the attribute ``name`` (by default, the key).

    ``default`` is JSON. ``missing`` says what a missing key reads as. Unless it is
    given, that is the default if there is one, None for an Option, and otherwise an
    error. ``skip`` says which values are left out when the struct is written;
    under the rule "equal", that is the one whose JSON is ``skipped``.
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
        skipped: Any = None,
        aliases: typing.Sequence[str] = (),
    ) -> None:
        self.key, self.shape, self.aliases = key, shape, aliases
        self.name: str | None = name or key
        self.default, self.skip = default, skip
        self.skipped = default if skip == "default" else skipped
        self.missing = missing or implied_missing(default, isinstance(shape, Option))

    def fill(self) -> Any:
        """Return the value of a missing key, or raise DecodeError."""
        if self.missing == "refuse":
            raise DecodeError("missing field", kind="missing")
        if self.missing == "default":
            return self.shape.decode(plain(self.default, DecodeError))
        return UNSET if self.missing == "unset" else None

    def encode(self, value: Any) -> str | None:
        """Return the JSON text of a value, or None if its key is left out."""
        skip = self.skip
        if (value is None and skip == "none") or (value is UNSET and skip == "unset"):
            return None
        text = self.shape.encode(value)
        if skip == "empty":
            return None if text in _EMPTY_TEXTS else text
        if skip in ("default", "equal"):
            return None if self._is_skipped(value, text) else text
        return None if skip == "always" else text

    @cached_property
    def _skipped_value(self) -> tuple[Any, str]:
        value = self.shape.decode(self.skipped)
        return value, self.shape.encode(value)

    def _is_skipped(self, value: Any, text: str) -> bool:
        """Compare as Rust does: 0 differs from false, but -0.0 equals 0.0."""
        skipped, skipped_text = self._skipped_value
        if text == skipped_text:
            return True
        return value == skipped and _canonical(text) == _canonical(skipped_text)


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
        skip: Skip = "never",
        aliases: typing.Sequence[str] = (),
    ) -> None:
        default = value if optional else None
        super().__init__(
            key, Literal(value), default=default, skip=skip, aliases=aliases
        )
        self.name, self.value = None, value


class UnitContent(Field):
    """The content key of an adjacently tagged unit variant: null or missing, never written."""

    def __init__(self, key: str) -> None:
        super().__init__(key, NULL, missing="none", skip="always")
        self.name = None
