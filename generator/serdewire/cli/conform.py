"""``serdewire conform``."""

from __future__ import annotations

import os
import shlex
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from . import options
from .terminal import abbreviated, annotate, count, progress, say

if TYPE_CHECKING:
    from ..conform import Mismatch, Report
    from ..settings import Settings

_SHOWN_MISMATCHES = 40
_SHOWN_NAMES = 12
_MORE_DRAFT_SEEDS = 2
_LEAST_DRAFT_CASES = 1000  # For each of those seeds, shared among the types.


@click.command("conform")
@options.testee
@click.option(
    "--cases", type=click.IntRange(0), metavar="N", help="Random inputs per type."
)
@click.option("--seed", type=int, metavar="S", help="The seed of the random inputs.")
@click.option("--type", "only", multiple=True, metavar="NAME", help="Only this type.")
@click.option("--record", type=options.PATH, metavar="FILE", help="Save the answers.")
@click.option("--replay", type=options.PATH, metavar="FILE", help="Use saved answers.")
@click.option("--junit", type=options.PATH, metavar="FILE", help="Write JUnit XML.")
@click.option(
    "--draft-accepted",
    "draft",
    is_flag=True,
    help="Add an entry for each mismatch to the accepted file.",
)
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
    draft: bool,
    style: str,
    schemas: tuple[Path, ...],
    config: Path | None,
) -> int:
    """Prove that the bindings read and write what the Rust types do."""
    from ..common.textfiles import replace_file
    from ..conform import conform
    from ..conform.reporting.junit import junit_xml
    from ..conform.reporting.targets import check_targets

    settings = options.testee_settings(config, schemas, testee, cases=cases, seed=seed)
    default_file = (settings.file or Path("serdewire.toml")).with_name("accepted.toml")
    drafts = settings.conform.accepted or default_file
    is_in_settings = settings.conform.accepted is not None
    targets = {"--record": record, "--junit": junit}
    check_targets(settings, targets, replay=replay, drafts=drafts if draft else None)
    if draft:
        settings = _with_options(settings, accepted=drafts if drafts.exists() else None)
    with progress() as show:
        report = conform(
            settings, only=only, record=record, replay=replay, progress=show
        )
        found = list(report.mismatches)
        # Other seeds find rarer differences, so that the entries hold for more seeds.
        more = max(
            settings.conform.cases, _LEAST_DRAFT_CASES // (len(report.cases) or 1)
        )
        for step in range(_MORE_DRAFT_SEEDS if draft and not replay else 0):
            other = _with_options(
                settings, seed=settings.conform.seed + step + 1, cases=more
            )
            found += conform(other, only=only, progress=show).mismatches
    flags = {"config": config, "testee": testee, "replay": replay}
    words = [w for k, v in flags.items() if v for w in (f"--{k}", str(v))]
    words += [w for schema in schemas for w in ("--schema", str(schema))]
    if not replay:
        words += ["--cases", str(settings.conform.cases)]
        words += ["--seed", str(settings.conform.seed)]
    rerun_command = shlex.join(["serdewire", "conform", *words])
    if junit:
        replace_file(junit, junit_xml(report, rerun_command))
    _show_mismatches(report, rerun_command)
    if style == "github" or os.environ.get("GITHUB_ACTIONS") == "true":
        _annotate(report, rerun_command)
    _summarise(report)
    if not report.passed and settings.extract.crate:
        say("If the crate has changed, run `serdewire extract` first.", "yellow")
    if draft and _draft(drafts, found, is_in_settings):
        return 1
    return 0 if report.passed else 1


def _with_options(settings: Settings, **changes: Any) -> Settings:
    return replace(settings, conform=replace(settings.conform, **changes))


def _draft(path: Path, mismatches: list[Mismatch], is_in_settings: bool) -> int:
    from ..common.textfiles import label
    from ..conform.accepting.drafting import draft_accepted

    if drafted := draft_accepted(path, mismatches):
        entries = count(drafted, "entry", "entries")
        say(f"Drafted {entries} in {label(path)}. Fill in each reason.", "yellow")
    else:
        say("There is nothing to draft.")
    if path.exists() and not is_in_settings:
        say(f'To use the file, set conform.accepted = "{path.name}".', "yellow")
    return drafted


def _by_cause(report: Report) -> list[list[Mismatch]]:
    """Group the mismatches that have one cause, which several types may show.

    Within a group, those in real traffic come first, and then those with the shortest
    input.
    """

    def rank(mismatch: Mismatch) -> tuple[bool, bool]:
        return not mismatch.breaks_traffic, not mismatch.is_traffic

    groups: dict[object, list[Mismatch]] = {}
    for mismatch in sorted(report.mismatches, key=lambda m: (rank(m), len(m.input))):
        groups.setdefault(mismatch.difference, []).append(mismatch)
    return sorted(groups.values(), key=lambda g: (rank(g[0]), g[0].difference.at))


def _abbreviated(names: list[str]) -> str:
    return abbreviated(names, _SHOWN_NAMES)


def _show_mismatches(report: Report, rerun_command: str) -> None:
    groups = _by_cause(report)
    for first, *others in groups[:_SHOWN_MISMATCHES]:
        title, *lines = first.describe(rerun_command)
        say(title, "red")
        for line in lines:
            say(line)
        if others:
            say(f"  also in {_abbreviated([other.type for other in others])}")
        say()
    if rest := groups[_SHOWN_MISMATCHES:]:
        say(f"... and {len(rest)} more; --type narrows the run, and --junit has all.")
    for note in report.notes:
        found, cases = note.difference, count(note.cases, "case")
        say(f"note: {found.cause} ({cases}, not a failure): {found.fix}", "yellow")
        rows = {"input": note.input, "python": note.python, "testee": note.testee}
        for key, value in rows.items():
            say(f"  {key:<7} {value!s:.300}")
        say()


def _annotate(report: Report, rerun_command: str) -> None:
    from ..schemas.lines import Lines

    finder = Lines(report.files)
    for first, *_ in _by_cause(report):
        place, (title, *lines) = first.difference.place, first.describe(rerun_command)
        line = finder.of(place.file, place.pointer)
        annotate("error", *lines, file=place.file, line=line, title=title)
    for problem in report.problems:
        annotate("error", problem, title="serdewire conform")
    for warning in (*report.warnings, *(n.difference.fix for n in report.notes)):
        annotate("warning", warning, title="serdewire conform")


def _summarise(report: Report) -> None:
    total, failing = sum(report.cases.values()), {m.type for m in report.mismatches}
    say(f"Checked {count(total, 'case')} of {count(len(report.cases), 'type')}:")
    say(f"  {_abbreviated(list(report.cases))}")
    for noun, parts in (("fields", report.fields), ("variants", report.variants)):
        missed = [name for name, is_seen in parts.items() if not is_seen]
        tail = f"; not {_abbreviated(missed)}" if missed else ""
        say(f"  {noun} exercised: {len(parts) - len(missed)} of {len(parts)}{tail}")
    if groups := _by_cause(report):
        traffic = sum(group[0].is_traffic for group in groups)
        say(f"  mismatches: {traffic} of traffic, {len(groups) - traffic} of leniency")
    if report.opaque:
        names = _abbreviated(report.opaque)
        say(f"  parsed by Rust, so proven only for their examples: {names}")
    if report.deliberate:
        say(f"  deliberate differences from serde: {count(report.deliberate, 'case')}")
    for reason in dict.fromkeys(m.reason for m in report.accepted if m.reason):
        same = [m for m in report.accepted if m.reason == reason]
        cases = count(sum(m.cases for m in same), "case")
        breaks = ", breaks traffic" * any(m.breaks_traffic for m in same)
        say(f"  accepted, {cases}{breaks}: {reason}")
    if inside := [name for name in report.unmapped if name not in report.unreached]:
        say(f"  no Rust mapping, checked inside other types: {_abbreviated(inside)}")
    if report.unreached:
        say(
            f"  no Rust mapping, so not checked: {_abbreviated(report.unreached)}",
            "yellow",
        )
    for warning in report.warnings:
        say(warning, "yellow")
    for problem in report.problems:
        say(problem, "red")
    if report.passed:
        say("Passed.", "green")
    elif failing:
        found = count(len(groups), "mismatch", "mismatches")
        say(f"Failed: {found} in {count(len(failing), 'type')}.", "red")
    else:
        say("Failed.", "red")
