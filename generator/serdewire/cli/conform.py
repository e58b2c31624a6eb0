"""``serdewire conform``."""

from __future__ import annotations

import os
import shlex
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from . import options
from .conform_findings import annotate_findings, show_findings
from .conform_summary import conclude, extent_of, show_interrupted, summarise
from .terminal import count, progress, say

if TYPE_CHECKING:
    from ..conform import Mismatch, Report
    from ..settings import Settings

EXTENT = "serdewire.conform.extent"
"""The key in click's ``meta`` under which ``check`` finds how far the verdict reaches."""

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
    from ..conform.report import Interrupted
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
    flags: dict[str, object] = {"config": config, "testee": testee, "replay": replay}
    rerun_command = _rerun_command(settings, flags, schemas)
    try:
        with progress() as show:
            report = conform(
                settings, only=only, record=record, replay=replay, progress=show
            )
    except Interrupted as interrupted:
        show_interrupted(interrupted.report, rerun_command)
        raise
    if junit:
        replace_file(junit, junit_xml(report, rerun_command))
    show_findings(report, rerun_command)
    if style == "github" or os.environ.get("GITHUB_ACTIONS") == "true":
        annotate_findings(report, rerun_command)
    summarise(report)
    drafted = 0
    if draft:
        rarer = [] if replay else _rarer_mismatches(settings, only, report)
        drafted = _draft(drafts, report.mismatches + rarer, is_in_settings)
    if not report.passed and not replay and _is_schema_out_of_date(settings):
        say("The crate has changed: run `serdewire sync` first.", "yellow")
    conclude(report)
    click.get_current_context().meta[EXTENT] = extent_of(report)
    return 0 if report.passed and not drafted else 1


def _rerun_command(
    settings: Settings, flags: dict[str, object], schemas: tuple[Path, ...]
) -> str:
    words = [w for k, v in flags.items() if v for w in (f"--{k}", str(v))]
    words += [w for schema in schemas for w in ("--schema", str(schema))]
    if not flags["replay"]:
        words += ["--cases", str(settings.conform.cases)]
        words += ["--seed", str(settings.conform.seed)]
    return shlex.join(["serdewire", "conform", *words])


def _rarer_mismatches(
    settings: Settings, only: tuple[str, ...], report: Report
) -> list[Mismatch]:
    """Run the gate with other seeds, so that drafted entries hold for more seeds."""
    from ..conform import conform

    cases = max(settings.conform.cases, _LEAST_DRAFT_CASES // (len(report.cases) or 1))
    found = []
    with progress() as show:
        for step in range(1, _MORE_DRAFT_SEEDS + 1):
            seed = settings.conform.seed + step
            other = _with_options(settings, seed=seed, cases=cases)
            found += conform(other, only=only, progress=show).mismatches
    return found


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


def _is_schema_out_of_date(settings: Settings) -> bool:
    """Tell whether the crate's folder now gives another schema. A release never changes."""
    from ..errors import SerdewireError
    from ..extract import extract

    wishes = settings.extract
    if not wishes.crate or not ((wishes.folder or Path()) / wishes.crate).exists():
        return False
    try:
        with progress() as show:
            done = extract(settings, check=True, progress=lambda text: show(text, 0, 0))
    except SerdewireError:
        return False  # The mismatches stand without this advice.
    return done.text != done.old
