"""The parts of a parsed regular expression. The parser has applied every flag."""

from __future__ import annotations

from dataclasses import dataclass

from .charsets import Ranges


@dataclass(frozen=True)
class Characters:
    """Any one character of a set."""

    ranges: Ranges


@dataclass(frozen=True)
class Sequence:
    parts: tuple[Part, ...]


@dataclass(frozen=True)
class Alternatives:
    parts: tuple[Part, ...]


@dataclass(frozen=True)
class Repeat:
    """``most`` is None where there is no upper bound."""

    body: Part
    least: int
    most: int | None
    is_lazy: bool = False


@dataclass(frozen=True)
class Capture:
    body: Part
    number: int


@dataclass(frozen=True)
class Atomic:
    """A group that is never backtracked into."""

    body: Part


@dataclass(frozen=True)
class Lookaround:
    body: Part
    is_behind: bool = False
    is_negated: bool = False


@dataclass(frozen=True)
class Backreference:
    number: int
    ignores_case: bool = False


@dataclass(frozen=True)
class Edge:
    """The start or the end of the whole text."""

    is_start: bool


Part = (
    Characters
    | Sequence
    | Alternatives
    | Repeat
    | Capture
    | Atomic
    | Lookaround
    | Backreference
    | Edge
)
