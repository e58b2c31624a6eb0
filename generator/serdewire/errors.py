"""How the toolkit says where something is, and that it cannot go on."""

from __future__ import annotations

import difflib
from collections.abc import Iterable
from dataclasses import dataclass, field

from .runtime.errors import step

__all__ = ["Notice", "Place", "SerdewireError"]


@dataclass(frozen=True, slots=True, order=True)
class Place:
    """A file, and a JSON pointer into it. ``line`` is set only to be shown."""

    file: str = ""
    pointer: str = ""
    line: int | None = field(default=None, compare=False, repr=False)

    def __str__(self) -> str:
        file = f"{self.file}:{self.line}" if self.line else self.file
        return f"{file}#{self.pointer}" if self.pointer else file

    def child(self, *keys: str | int) -> Place:
        return Place(self.file, self.pointer + "".join(map(step, keys)))


@dataclass(frozen=True, slots=True, order=True)
class Notice:
    """A warning. It is ``untyped`` if a value became ``Json``, which strict mode refuses."""

    place: Place
    message: str
    untyped: bool = False

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


class SerdewireError(Exception):
    """A command could not run. The message names the place, the cause and what to do."""

    def __init__(self, place: object, message: str, detail: str = "") -> None:
        """``detail`` is further lines, such as a compiler's output."""
        super().__init__(place, message, detail)
        self.summary = f"{place}: {message}" if str(place) else message
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.summary}\n{self.detail}" if self.detail else self.summary


def refuse_untyped(notices: Iterable[Notice]) -> None:
    """Raise if any value became ``Json``, as strict mode demands."""
    if untyped := [str(notice) for notice in notices if notice.untyped]:
        advice = "strict mode refuses that: give it a serde shape, or drop --strict"
        raise SerdewireError("", f"{untyped[0]}; {advice}", "\n".join(untyped[1:]))


def suggest(word: str, known: Iterable[str]) -> str:
    """Return the end of a sentence that points from a wrong word to the right ones."""
    by_lower = {name.lower(): name for name in known}
    close = difflib.get_close_matches(word.lower(), by_lower, n=1)
    close = close or sorted(name for name in by_lower if word.lower() in name)[:1]
    if close:
        return f"did you mean {by_lower[close[0]]!r}?"
    names = sorted(by_lower.values())
    return "choose from " + ", ".join(names[:12]) + (", ..." if names[12:] else "")
