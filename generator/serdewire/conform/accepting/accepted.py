"""The file of differences that a team has looked at and accepts."""

from __future__ import annotations

from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from ...common.textfiles import label, read_toml
from ...common.toml_tables import TomlTable
from ...runtime.cases import Case
from ..judging.causes import CAUSES
from ..report import Difference, Mismatch, Report

# An entry for a general cause also matches these special cases of it.
_GENERAL_CAUSES = {
    "float-parser": "value",
    "set": "value",
    "float-exponent": "spelling",
}


class Accepted(NamedTuple):
    """One entry of the file. ``type`` and ``at`` are glob patterns, and may be empty.

    ``invalid_input`` narrows an entry to inputs that break the schema, and
    ``breaks_traffic`` widens it to refusals of what the other side writes.
    ``example`` is an input that leads to the difference.
    """

    type: str
    at: str
    cause: str
    reason: str
    invalid_input: bool
    breaks_traffic: bool = False
    example: Case | None = None

    def __str__(self) -> str:
        parts = zip(self._fields[:3], self, strict=False)
        return ", ".join(f'{key} = "{value}"' for key, value in parts if value)

    def matches(self, name: str, found: Difference) -> bool:
        """Tell whether the type, place and cause fit, whatever the input is."""
        return (
            fnmatchcase(name, self.type or "*")
            and (found.at == self.at or fnmatchcase(found.at, self.at or "*"))
            and self.cause in ("", found.cause, _GENERAL_CAUSES.get(found.cause))
        )

    def covers(self, mismatch: Mismatch) -> bool:
        if not self.matches(mismatch.type, mismatch.difference):
            return False
        if self.invalid_input:
            return mismatch.difference.on_invalid_input and not mismatch.is_traffic
        return self.breaks_traffic or not mismatch.breaks_traffic


def read_accepted(path: Path | None) -> list[Accepted]:
    if path is None:
        return []
    top = TomlTable(read_toml(path), label(path), "", ["accepted"])
    return [_entry(table) for table in top.tables("accepted", Accepted._fields)]


def _entry(table: TomlTable) -> Accepted:
    example = None
    if "example" in table.data:
        given = table.table("example", ("type", "input"))
        example = Case(given.text("type"), "accepted", given.get("input", ""))
    # A drafted entry has an empty reason. That fails the run, but does not stop it.
    reason = table.get("reason", "") if "reason" in table.data else table.text("reason")
    entry = Accepted(
        type=table.get("type", ""),
        at=table.get("at", ""),
        cause=table.word("cause", "", ("", *CAUSES)),
        reason=reason if reason.strip() else "",
        invalid_input=table.get("invalid_input", False),
        breaks_traffic=table.get("breaks_traffic", False),
        example=example,
    )
    if not entry.type and not entry.at:
        raise table.error("at", "is missing; give at or type, or both")
    if entry.invalid_input and entry.breaks_traffic:
        problem = "cannot go with invalid_input, which never covers traffic"
        raise table.error("breaks_traffic", problem)
    return entry


def apply_accepted(
    entries: list[Accepted], mismatches: list[Mismatch], report: Report
) -> None:
    """Put each mismatch in the report, as accepted or not."""
    problems = [
        f"the accepted difference ({entry}) has no reason; fill it in"
        for entry in entries
        if not entry.reason
    ]
    for mismatch in mismatches:
        covering = [entry for entry in entries if entry.covers(mismatch)]
        mismatch.reason = covering[0].reason if covering else ""
        (report.accepted if covering else report.mismatches).append(mismatch)
        if mismatch.is_traffic and not covering:
            similar = (
                e for e in entries if e.matches(mismatch.type, mismatch.difference)
            )
            problems += map(_why_not_covered, similar)
    report.problems += dict.fromkeys(problems)


def _why_not_covered(entry: Accepted) -> str:
    if entry.invalid_input:
        return (
            f"the accepted difference ({entry}) has invalid_input, which never covers "
            "traffic; to accept that, add an entry without it, and with "
            "breaks_traffic = true for a refusal"
        )
    return (
        f"the accepted difference ({entry}) does not cover a refusal of traffic; "
        "if those messages may be lost, add breaks_traffic = true to it"
    )
