"""What ``serdewire conform`` prints of each finding: as text, and as annotations."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .terminal import abbreviated, annotate, count, say

if TYPE_CHECKING:
    from ..conform import Mismatch, Report

_SHOWN_ENTRIES = 40
_SHOWN_NAMES = 12
_MANY_PLACES = 4


def some_of(names: list[str]) -> str:
    return abbreviated(list(dict.fromkeys(names)), _SHOWN_NAMES)


def entries(mismatches: list[Mismatch]) -> list[list[Mismatch]]:
    """Group the mismatches of one place, and those of many places that have one cause.

    Refused traffic comes first, and within a group the shortest input.
    """

    def rank(mismatch: Mismatch) -> tuple[bool, bool]:
        if mismatch.difference.level == "crate":
            return True, True
        return not mismatch.breaks_traffic, not mismatch.is_traffic

    places: dict[object, list[Mismatch]] = {}
    for mismatch in sorted(mismatches, key=lambda m: (rank(m), len(m.input))):
        places.setdefault(mismatch.difference, []).append(mismatch)
    causes: dict[object, list[list[Mismatch]]] = {}
    for group in places.values():
        found = group[0].difference
        causes.setdefault((found.cause, found.fix, rank(group[0])), []).append(group)
    groups = []
    for alike in causes.values():
        if len(alike) >= _MANY_PLACES:
            groups.append([mismatch for group in alike for mismatch in group])
        else:
            groups += alike
    return sorted(groups, key=lambda g: (rank(g[0]), g[0].difference.at))


def _describe(group: list[Mismatch], rerun_command: str) -> list[str]:
    first, *others = group
    lines = first.describe(rerun_command)
    if places := [m.difference.at for m in others if m.difference != first.difference]:
        lines.append(f"  also at {some_of(places)}")
    elif others:
        lines.append(f"  also in {some_of([other.type for other in others])}")
    return lines


def show_findings(report: Report, rerun_command: str) -> None:
    groups = entries(report.mismatches)
    for group in groups[:_SHOWN_ENTRIES]:
        title, *lines = _describe(group, rerun_command)
        say(title, "red")
        for line in lines:
            say(line)
        say()
    if rest := groups[_SHOWN_ENTRIES:]:
        say(f"... and {len(rest)} more; --type narrows the run, and --junit has all.")
    for note in report.notes:
        found, cases = note.difference, count(note.cases, "case")
        say(f"note: {found.cause} ({cases}, not a failure): {found.fix}", "yellow")
        _show_rows(input=note.input, python=note.python, testee=note.testee)
    for group in entries(report.crate_faults):
        say(_crate_fault(group), "yellow")
        _show_rows(wrote=group[0].input, reread=group[0].testee)


def _crate_fault(group: list[Mismatch]) -> str:
    found, places = group[0].difference, some_of([m.difference.at for m in group])
    return f"the crate's fault (not a failure): {found.cause} at {places}: {found.fix}"


def _show_rows(**rows: object) -> None:
    for key, value in rows.items():
        say(f"  {key:<7} {value!s:.300}")
    say()


def annotate_findings(report: Report, rerun_command: str) -> None:
    from ..schemas.lines import Lines

    finder = Lines(report.files)

    def at_place(level: str, first: Mismatch, title: str, *lines: str) -> None:
        place = first.difference.place
        line = finder.of(place.file, place.pointer)
        annotate(level, *lines, file=place.file, line=line, title=title)

    for group in entries(report.mismatches):
        at_place("error", group[0], *_describe(group, rerun_command))
    for group in entries(report.crate_faults):
        at_place("warning", group[0], "serdewire conform", _crate_fault(group))
    for problem in report.problems:
        annotate("error", problem, title="serdewire conform")
    warnings = [*report.warnings, *(note.difference.fix for note in report.notes)]
    warnings += [f"the testee refuses {text}" for text in report.refused_messages]
    for warning in warnings:
        annotate("warning", warning, title="serdewire conform")
