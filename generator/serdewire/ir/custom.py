"""What hand-written Rust adds to a shape.

``CustomRule`` is a closed union. Each tool that a rule can affect matches it to the end,
so mypy names those tools when a rule is added.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

Direction: TypeAlias = Literal["read", "written"]
"""The one thing that Rust does with a form."""


class ShortForm(NamedTuple):
    """An input that is read as another one.

    The constant ``match`` reads as ``into``. With a ``path``, ``match`` is a JSON type,
    and an input of that type reads as ``into`` with the input put at that path.
    If the path is empty, an integer reads as the string of its digits, or the reverse. Rust
    does the same, unless ``only`` says that it writes this form and cannot read it.
    """

    match: Any
    into: Any
    path: tuple[str | int, ...] | None = None
    only: Direction = "read"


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

    ``examples`` are JSON values that it is known to read, and ``constants`` are those that
    the schema lists. A ``FromStr`` type is known to refuse all that is not a string.
    """

    examples: tuple[Any, ...] = ()
    constants: tuple[Any, ...] = ()
    is_from_str: bool = False

    @property
    def known(self) -> tuple[Any, ...]:
        """The only values that may be sent to Rust here."""
        return *self.examples, *self.constants


@dataclass(frozen=True)
class Only:
    """Rust only reads the values of a shape, or only writes them. Python does both.

    With ``constants``, that is said of just those values.
    """

    direction: Direction
    constants: tuple[Any, ...] = ()

    def covers(self, value: Any) -> bool:
        same = (
            type(value) is type(known) and value == known for known in self.constants
        )
        return not self.constants or any(same)


CustomRule: TypeAlias = (
    ShortForms | Chunks | Excluded | TimeParts | KeyPrefix | HandWritten | Only
)
