"""``serdewire conform``."""

from __future__ import annotations

import os
import shlex
from pathlib import Path
from typing import TYPE_CHECKING

import click

from . import options
from .terminal import annotate, count, progress, say

if TYPE_CHECKING:
    from ..conform import Mismatch, Report

_SHOWN_MISMATCHES = 40
_SHOWN_NAMES = 12


@click.command("conform")
@options.testee
@click.option(
    "--cases", type=click.IntRange(0), metavar="N", help="Random inputs a type."
)
@click.option("--seed", type=int, metavar="S", help="The seed of the random inputs.")
@click.option("--type", "only", multiple=True, metavar="NAME", help="Only this type.")
@click.option("--record", type=options.PATH, metavar="FILE", help="Save the answers.")
@click.option("--replay", type=options.PATH, metavar="FILE", help="Use saved answers.")
@click.option("--junit", type=options.PATH, metavar="FILE", help="Write JUnit XML.")
@options.output_format("github")
@options.schema
@options.config
def command(
    testee: str | None,
    cases: int | None,
    seed: int | None,
    only: tuple[str, ...],
    record: Path | None,
    replay: Path | None,
    junit: Path | None,
    style: str,
    schemas: tuple[Path, ...],
    config: Path | None,
) -> int:
    """Prove that the bindings read and write what the Rust types do."""
    from ..conform import conform
    from ..conform.junit import junit_xml
    from ..textfiles import replace_file

    settings = options.testee_settings(config, schemas, testee, cases=cases, seed=seed)
    with progress() as show:
        report = conform(
            settings, only=only, record=record, replay=replay, progress=show
        )
    flags = {"config": config, "testee": testee, "replay": replay}
    words = [w for k, v in flags.items() if v for w in (f"--{k}", str(v))]
    words += [w for schema in schemas for w in ("--schema", str(schema))]
    if not replay:
        words += ["--cases", str(settings.conform.cases)]
        words += ["--seed", str(settings.conform.seed)]
    repeat = shlex.join(["serdewire", "conform", *words])
    if junit:
        replace_file(junit, junit_xml(report, repeat))
    _show_mismatches(report, repeat)
    if style == "github" or os.environ.get("GITHUB_ACTIONS") == "true":
        _annotate(report, repeat)
    _summarise(report)
    return 0 if report.passed else 1


def _by_cause(report: Report) -> list[list[Mismatch]]:
    """Group what several types show of one fault, the smallest input first."""
    groups: dict[object, list[Mismatch]] = {}
    for mismatch in sorted(report.mismatches, key=lambda m: len(m.input)):
        groups.setdefault(mismatch.difference, []).append(mismatch)
    return sorted(groups.values(), key=lambda group: group[0].difference.at)


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _SHOWN_NAMES} more" if names[_SHOWN_NAMES:] else ""
    return ", ".join(names[:_SHOWN_NAMES]) + more


def _show_mismatches(report: Report, repeat: str) -> None:
    groups = _by_cause(report)
    for first, *others in groups[:_SHOWN_MISMATCHES]:
        title, *lines = first.describe(repeat)
        say(title, "red")
        for line in lines:
            say(line)
        if others:
            say(f"  also in {_some([other.type for other in others])}")
        say()
    if rest := groups[_SHOWN_MISMATCHES:]:
        say(f"... and {len(rest)} more; --type narrows the run, and --junit has all.")


def _annotate(report: Report, repeat: str) -> None:
    from ..schemas.lines import Lines

    finder = Lines(report.files)
    for first, *_ in _by_cause(report):
        place, (title, *lines) = first.difference.place, first.describe(repeat)
        line = finder.of(place.file, place.pointer)
        annotate("error", *lines, file=place.file, line=line, title=title)
    for problem in report.problems:
        annotate("error", problem, title="serdewire conform")


def _summarise(report: Report) -> None:
    total, failing = sum(report.cases.values()), {m.type for m in report.mismatches}
    say(f"Checked {count(total, 'case')} of {count(len(report.cases), 'type')}:")
    say(f"  {_some(list(report.cases))}")
    for noun, parts in (("fields", report.fields), ("variants", report.variants)):
        missed = [name for name, is_seen in parts.items() if not is_seen]
        tail = f"; not {_some(missed)}" if missed else ""
        say(f"  {noun} exercised: {len(parts) - len(missed)} of {len(parts)}{tail}")
    if unread := [name for name in report.cases if name not in report.agreed]:
        say(f"  no input was read by both sides: {_some(unread)}", "yellow")
    if report.deliberate:
        say(f"  deliberate differences from serde: {count(report.deliberate, 'case')}")
    for reason in dict.fromkeys(mismatch.reason for mismatch in report.accepted):
        cases = sum(m.cases for m in report.accepted if m.reason == reason)
        say(f"  accepted, {count(cases, 'case')}: {reason}")
    if inside := [name for name in report.unmapped if name not in report.unreached]:
        say(f"  no Rust mapping, checked inside other types: {_some(inside)}")
    if report.unreached:
        say(f"  no Rust mapping, so not checked: {_some(report.unreached)}", "yellow")
    for problem in report.problems:
        say(problem, "red")
    if report.passed:
        say("Passed.", "green")
    else:
        found = count(len(_by_cause(report)), "mismatch", "mismatches")
        say(
            (
                f"Failed: {found} in {count(len(failing), 'type')}."
                if failing
                else "Failed."
            ),
            "red",
        )
