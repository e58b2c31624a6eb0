"""``serdewire diff``."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from . import options
from .terminal import annotate, count, say, warn

if TYPE_CHECKING:
    from ..compat import Comparison, Finding

_DIRECTIONS = {"backward": "old data, new reader", "forward": "new data, old reader"}
_LONGEST_WITNESS = 400


@click.command("diff")
@click.argument("paths", nargs=-1, type=options.PATH, metavar="[OLD NEW]")
@click.option(
    "--against",
    metavar="GIT_REF",
    help="Compare with the schemas at this ref; REF... is its merge base with HEAD.",
)
@click.option(
    "--fail-on",
    multiple=True,
    type=click.Choice(["wire", "data-loss", "source", "undecided"]),
    help="A kind that fails the build. May be repeated. Default: all but source.",
)
@click.option(
    "--direction",
    multiple=True,
    type=click.Choice(list(_DIRECTIONS)),
    help="The direction that fails the build. Default: both.",
)
@options.output_format("json", "github")
@options.config
def command(
    paths: tuple[Path, ...],
    against: str | None,
    fail_on: tuple[str, ...],
    direction: tuple[str, ...],
    style: str,
    config: Path | None,
) -> int:
    """Say whether a schema change will hurt, in both directions."""
    from ..compat import diff

    if against is None and len(paths) != 2:
        raise click.UsageError("give OLD and NEW, or --against GIT_REF")
    old, new = (paths[:1], paths[1:]) if against is None else ((), paths)
    settings = options.settings(config, schemas=new)
    diff_settings = options.given(settings.diff, fail_on=fail_on, directions=direction)
    result = diff(options.given(settings, diff=diff_settings), old, against=against)
    warn(result.notices)
    warn(
        [
            f"the waiver of {w.rule} matches nothing: {w.reason}"
            for w in result.unused_waivers
        ]
    )
    if style == "json":
        findings = [_as_json(finding, result) for finding in result.findings]
        click.echo(json.dumps({"findings": findings}, indent=2))
    else:
        for notice in result.notices if style == "github" else ():
            annotate("warning", str(notice), title="serdewire diff")
        for finding in result.findings:
            _show(finding, finding in result.failures, style, against)
        found = count(len(result.findings), "finding")
        if result.passed:
            say(f"Passed: {found}.", "green")
        else:
            say(f"Failed: {found}, {len(result.failures)} failing the build.", "red")
    return 0 if result.passed else 1


def _as_json(finding: Finding, result: Comparison) -> dict[str, object]:
    keys = ["rule", "kind", "direction", "type", "file", "line", "pointer", "message"]
    keys += ["witness"] * (finding.kind == "wire") + ["waived"] * bool(finding.waived)
    return {key: getattr(finding, key) for key in keys} | {
        "fails": finding in result.failures
    }


def _show(finding: Finding, fails: bool, style: str, against: str | None) -> None:
    from ..common.textfiles import repository_root

    direction = (
        f", {finding.direction}: {_DIRECTIONS[finding.direction]}"
        if finding.direction
        else ""
    )
    title = f"{finding.rule} in {finding.type} ({finding.kind}{direction})"
    lines = [finding.message, f"at {finding.file}#{finding.pointer}"]
    if finding.kind == "wire":
        witness = json.dumps(finding.witness, ensure_ascii=False, separators=(",", ":"))
        more = "... (--format json has all)" if witness[_LONGEST_WITNESS:] else ""
        lines.append(f"witness: {witness[:_LONGEST_WITNESS]}{more}")
    lines += [f"waived: {finding.waived}"] if finding.waived else []
    if style == "github":
        level = "error" if fails else "warning"
        file, line = finding.file, finding.line
        if against and file.startswith(f"{against}:"):
            # The line is one of the old file, which GitHub does not show.
            root = repository_root(Path.cwd()) or Path()
            file, line = str(root / file.removeprefix(f"{against}:")), 0
        annotate(level, *lines, file=file, line=line, title=title)
    else:
        say(f"{finding.file}:{finding.line}: {title}", "red" if fails else "yellow")
        for text in lines:
            say(f"  {text}")
