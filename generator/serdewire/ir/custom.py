"""What hand-written Rust adds to a shape.

``CustomRule`` is a closed union. Each tool that a rule can affect matches it to the end,
so mypy names those tools when a rule is added.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias


class ShortForm(NamedTuple):
    """An input that is read as another one.

    The constant ``match`` reads as ``into``. With a ``path``, ``match`` is a JSON type,
    and an input of that type reads as ``into`` with the input put at that path.
    """

    match: Any
    into: Any
    path: tuple[str | int, ...] | None = None


@dataclass(frozen=True)
class ShortForms:
    """Some further inputs are read, each by turning it into a value of the shape."""

    forms: tuple[ShortForm, ...]


@dataclass(frozen=True)
class Chunks:
    """The length of a list must be a multiple of ``size``."""

    size: int


@dataclass(frozen=True)
class Excluded:
    """A string must be none of ``strings``."""

    strings: tuple[str, ...]


@dataclass(frozen=True)
class TimeParts:
    """A tuple holds the parts of the time crate's type ``rust``, which must fit together."""

    rust: str

    @property
    def checks_leap_day(self) -> bool:
        """Whether the tuple starts with a year and a day of that year."""
        return "Date" in self.rust


@dataclass(frozen=True)
class KeyPrefix:
    """A map's key must start with ``prefix``. The map drops a member whose key does not."""

    prefix: str


@dataclass(frozen=True)
class HandWritten:
    """Rust may refuse more than the shape does, and may respell what it reads.

    ``examples`` are JSON values that it is known to read.
    """

    examples: tuple[Any, ...] = ()


CustomRule: TypeAlias = (
    ShortForms | Chunks | Excluded | TimeParts | KeyPrefix | HandWritten
)
