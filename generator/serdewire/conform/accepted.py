"""The file of differences that a team has looked at and accepts."""

from __future__ import annotations

from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from ..tables import Table
from ..textfiles import label, read_toml
from .causes import CAUSES
from .report import Mismatch


class Accepted(NamedTuple):
    """``type`` and ``at`` are glob patterns. An empty part matches anything.

    ``invalid_input`` narrows an entry to inputs that break the schema.
    """

    type: str
    at: str
    cause: str
    reason: str
    invalid_input: bool

    def __str__(self) -> str:
        parts = zip(self._fields[:3], self, strict=False)
        return ", ".join(f'{key} = "{value}"' for key, value in parts if value)

    def covers(self, mismatch: Mismatch) -> bool:
        found = mismatch.difference
        return (
            fnmatchcase(mismatch.type, self.type or "*")
            and (found.at == self.at or fnmatchcase(found.at, self.at or "*"))
            and (found.on_invalid_input or not self.invalid_input)
            and self.cause in ("", found.cause)
        )


def read_accepted(path: Path | None) -> list[Accepted]:
    if path is None:
        return []
    top = Table(read_toml(path), label(path), "", ["accepted"])
    found = []
    for entry in top.tables("accepted", Accepted._fields):
        name, at = entry.get("type", ""), entry.get("at", "")
        if not name and not at:
            raise entry.error("at", "is missing; give at or type, or both")
        cause = entry.word("cause", "", ("", *CAUSES))
        found.append(
            Accepted(
                name, at, cause, entry.text("reason"), entry.get("invalid_input", False)
            )
        )
    return found
