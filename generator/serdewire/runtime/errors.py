"""The two errors that bad data can cause, and how they describe a value."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Self

_SHOWN_CHARACTERS = 40
_SHOWN_CHOICES = 8


def step(key: str | int) -> str:
    """Return one step of a JSON pointer, with its leading slash."""
    return "/" + str(key).replace("~", "~0").replace("/", "~1")


def steps_of(pointer: str) -> list[str]:
    """Return the keys that a JSON pointer spells."""
    parts = pointer.split("/")[1:]
    return [part.replace("~1", "/").replace("~0", "~") for part in parts]


def printable(text: str) -> str:
    """Spell out every character that could steer a terminal or hide from a reader."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def show(value: object) -> str:
    """Describe any value in a few printable characters."""
    if isinstance(value, str):
        cut = "..." if len(value) > _SHOWN_CHARACTERS else ""
        return (
            printable(json.dumps(value[:_SHOWN_CHARACTERS], ensure_ascii=False)) + cut
        )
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


class WireError(ValueError):
    """A cause (``message``) and the JSON pointer of the value at fault (``path``)."""

    chosen = False
    """Whether a tag selected the variant that failed; unions prefer such errors."""

    def __init__(self, message: str, path: str = "") -> None:
        super().__init__(message, path)
        self.message = message
        self.path = path

    def __str__(self) -> str:
        return f"{printable(self.path)}: {self.message}" if self.path else self.message

    @classmethod
    def expected(cls, wanted: str, value: object) -> Self:
        """Return the error for finding ``value`` where ``wanted`` belongs."""
        return cls(f"expected {wanted}, found {show(value)}")

    def within(self, key: str | int) -> Self:
        """Return this error as seen from the container that holds it under ``key``."""
        return type(self)(self.message, step(key) + self.path)


class DecodeError(WireError):
    """Rust would refuse to read this input."""


class EncodeError(WireError):
    """This value has no JSON form that Rust would read."""
