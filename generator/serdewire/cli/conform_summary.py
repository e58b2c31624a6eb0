"""The summary of ``serdewire conform``, and its last line."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .conform_findings import entries, show_findings, some_of
from .terminal import count, say

if TYPE_CHECKING:
    from ..conform import Report

_SHOWN_MESSAGES = 20


def summarise(report: Report) -> None:
    total = sum(report.cases.values())
    say(f"Checked {count(total, 'case')} of {count(len(report.cases), 'type')}:")
    say(f"  {some_of(list(report.cases))}")
    for noun, parts in (("fields", report.fields), ("variants", report.variants)):
        missed = [name for name, is_seen in parts.items() if not is_seen]
        tail = f"; not {some_of(missed)}" if missed else ""
        say(f"  {noun} exercised: {len(parts) - len(missed)} of {len(parts)}{tail}")
    if report.real_messages:
        say(f"  real messages: {report.real_messages:,}")
    _show_differences(report)
    _show_limits(report)
    refused = report.refused_messages
    for message in refused[:_SHOWN_MESSAGES]:
        say(f"the testee refuses {message:.500}", "yellow")
    if rest := refused[_SHOWN_MESSAGES:]:
        say(f"... and {len(rest):,} more real messages; --junit has all.", "yellow")
    for warning in report.warnings:
        say(warning, "yellow")
    for problem in report.problems:
        say(problem, "red")


def _show_differences(report: Report) -> None:
    if groups := entries([m for m in report.mismatches if m.cases or m.input]):
        traffic = sum(group[0].is_traffic for group in groups)
        say(f"  mismatches: {traffic} of traffic, {len(groups) - traffic} of leniency")
    if report.deliberate:
        say(f"  deliberate differences from serde: {count(report.deliberate, 'case')}")
    for reason in dict.fromkeys(m.reason for m in report.accepted if m.reason):
        same = [m for m in report.accepted if m.reason == reason]
        extent = count(sum(m.cases for m in same), "case")
        if all(m.difference.cause == "unchecked" for m in same):
            extent = count(len(same), "unchecked type")
        if any(m.breaks_traffic for m in same):
            extent += ", breaks traffic"
        say(f"  accepted, {extent}: {reason}")


def _show_limits(report: Report) -> None:
    """Say where less than everything was proven."""
    one_way, checked = report.one_way.items(), set(report.checked)
    limits = {
        "only read by Rust": [name for name, way in one_way if way == "read"],
        "only written by Rust": [name for name, way in one_way if way == "written"],
        "parsed by Rust, so proven only for their examples": report.opaque,
        "hand-written, so checked by Rust alone": report.hand_written,
        "opaque, so any JSON goes through": report.untyped,
        "no Rust mapping, checked inside other types": [
            name for name in report.unmapped if name in checked
        ],
    }
    for title, names in limits.items():
        if names:
            say(f"  {title}: {some_of(names)}")
    for reason in dict.fromkeys(report.unchecked.values()):
        names = [name for name, why in report.unchecked.items() if why == reason]
        say(f"  {reason}, so not checked: {some_of(names)}", "yellow")


def extent_of(report: Report) -> str:
    """Say how far a verdict reaches."""
    by_rust = len({*report.opaque, *report.hand_written})
    parts = [
        f"{len(report.checked):,} of {count(report.named_types, 'type')} checked",
        f"{count(len(report.untyped), 'place')} opaque, {by_rust:,} checked by Rust alone",
    ]
    if refused := report.refused_messages:
        parts.append(f"Rust refuses {count(len(refused), 'real message')}")
    if faults := report.crate_faults:
        parts.append(f"{count(len(faults), 'fault')} of the crate's own")
    return "; ".join(parts)


def conclude(report: Report) -> None:
    """Print the last line: the verdict, and how far it reaches."""
    extent = extent_of(report)
    if report.passed:
        say(f"Passed. {extent}.", "green")
    elif report.mismatches:
        say(f"Failed: {_found(report)}. {extent}.", "red")
    else:
        say(f"Failed. {extent}.", "red")


def show_interrupted(report: Report, rerun_command: str) -> None:
    show_findings(report, rerun_command)
    cases = count(sum(report.cases.values()), "case")
    done = f"{cases} of {count(len(report.cases), 'type')}"
    say(f"Interrupted after {done}: {_found(report)} so far.", "red")


def _found(report: Report) -> str:
    found = count(len(entries(report.mismatches)), "mismatch", "mismatches")
    types = {mismatch.type for mismatch in report.mismatches}
    return f"{found} in {count(len(types), 'type')}" if types else found
