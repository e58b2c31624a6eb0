"""The two errors that bad data can cause, and how they describe a value."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, Literal, Self, TypeAlias

from .base import quote

_SHOWN_CHARACTERS = 40
_SHOWN_CHOICES = 8
# Control, format, blank and private characters. They are listed here because the
# answer of str.isprintable differs from one Python to the next.
_HIDDEN = (
    r"[\x00-\x1f\x7f-\xa0\xad\u034f\u0600-\u0605\u061c\u06dd\u070f\u0890\u0891\u08e2"
    r"\u115f\u1160\u1680\u17b4\u17b5\u180b-\u180f\u2000-\u200f\u2028-\u202f"
    r"\u205f-\u206f\u3000\u3164\ud800-\uf8ff\ufdd0-\ufdef\ufeff\uffa0\ufff0-\ufffb"
    r"\ufffe\uffff\U000110bd\U000110cd\U00013430-\U0001343f\U0001bca0-\U0001bca3"
    r"\U0001d173-\U0001d17a\U000e0000-\U0010ffff]"
)


def step(key: str | int) -> str:
    """Return one step of a JSON pointer, with its leading slash."""
    return "/" + str(key).replace("~", "~0").replace("/", "~1")


def steps_of(pointer: str) -> list[str]:
    """Return the keys that a JSON pointer spells."""
    parts = pointer.split("/")[1:]
    return [part.replace("~1", "/").replace("~0", "~") for part in parts]


def printable(text: str) -> str:
    """Spell out every character that could steer a terminal or hide from a reader."""
    if text.isascii() and text.isprintable():
        return text
    return re.sub(_HIDDEN, lambda found: ascii(found[0])[1:-1], text)


def show(value: object) -> str:
    """Describe any value in a few printable characters."""
    if isinstance(value, str):
        cut = "..." if len(value) > _SHOWN_CHARACTERS else ""
        return printable(quote(value[:_SHOWN_CHARACTERS])) + cut
    if isinstance(value, int) and value.bit_length() > 200:
        return "a huge integer"
    if value is None or isinstance(value, int | float):
        return json.dumps(value)
    if isinstance(value, dict):
        return "an object"
    if isinstance(value, list):
        return "an array"
    return f"a value of type {type(value).__name__}"


def choices(values: Iterable[object]) -> str:
    """Describe the values that would have been right."""
    shown = [show(value) for value in values]
    if len(shown) == 1:
        return shown[0]
    more = ", ..." if len(shown) > _SHOWN_CHOICES else ""
    return "one of " + ", ".join(shown[:_SHOWN_CHOICES]) + more


Kind: TypeAlias = Literal[
    "syntax",
    "depth",
    "type",
    "range",
    "length",
    "format",
    "missing",
    "repeated",
    "unknown-field",
    "unknown-variant",
    "no-variant",
]


class WireError(ValueError):
    """A cause (``message``) and the JSON pointer of the value at fault (``path``).

    ``kind`` is a stable word for the cause, for programs to act on.
    """

    chosen = False
    """Whether a tag selected the variant that failed; unions prefer such errors."""

    find_closest: Callable[[], WireError] | None = None
    """For a union's refusal: finds the nearest variant's error, as seen from the union.

    Valid input makes such refusals too, on the way to a later variant. So nothing is
    searched until somebody reads ``closest`` or ``message``.
    """

    def __init__(self, message: str, path: str = "", kind: Kind = "type") -> None:
        super().__init__(message, path)
        self._cause, self.path = message, path
        self.kind: Kind = kind

    @property
    def closest(self) -> Self | None:
        """If no variant of a union fits, the error of the one that came nearest.

        Through unions inside that variant, it is the innermost error. Its ``path`` starts
        where this error's does.
        """
        closest: Self | None = self._closest
        return closest

    @cached_property
    def _closest(self) -> Any:
        if self.find_closest is None:
            return None
        error, path = self.find_closest(), self.path
        while error.find_closest:
            error, path = error.find_closest(), path + error.path
        return type(self)(error.message, path + error.path, error.kind)

    @cached_property
    def message(self) -> str:
        closest = self.closest
        if closest is None or (closest.path, closest.kind) == (self.path, "type"):
            return self._cause  # No variant takes this JSON type, so none is near.
        place = f" at {printable(closest.path)}" if closest.path else ""
        return f"{self._cause}; the closest variant fails{place}: {closest.message}"

    def __reduce__(self) -> tuple[Any, ...]:
        """Store what ``find_closest`` finds, since it holds shapes and the input."""
        found = {"_closest": self.closest, "message": self.message}
        return type(self), self.args, vars(self) | found | {"find_closest": None}

    def __str__(self) -> str:
        return f"{printable(self.path)}: {self.message}" if self.path else self.message

    @classmethod
    def expected(cls, wanted: str, value: object, kind: Kind = "type") -> Self:
        """Return the error for finding ``value`` where ``wanted`` belongs."""
        return cls(f"expected {wanted}, found {show(value)}", "", kind)

    def within(self, key: str | int) -> Self:
        """Return this error as seen from the container that holds it under ``key``."""
        moved = type(self)(self._cause, step(key) + self.path, self.kind)
        moved.find_closest = self.find_closest
        return moved

    @classmethod
    def not_among(cls, known: Iterable[object], value: object) -> Self:
        """Return the error for a value that is none of an enum's, or of a tag's."""
        known = list(known)
        has_right_type = any(type(value) is type(item) for item in known)
        return cls.expected(
            choices(known), value, "unknown-variant" if has_right_type else "type"
        )


class DecodeError(WireError):
    """Rust would refuse to read this input."""


class EncodeError(WireError):
    """This value has no JSON form that Rust would read."""
