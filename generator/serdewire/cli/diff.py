"""``serdewire diff``."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from . import diff_summary as summary
from . import options
from .terminal import annotate, say, warn

if TYPE_CHECKING:
    from ..compat import Comparison, Finding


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
    type=click.Choice(list(summary.DIRECTIONS)),
    help="The direction that fails the build. Default: both.",
)
@options.output_format("json", "github", "markdown")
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

    settings = options.settings(config)
    if against is None and not paths:
        against = settings.diff.against or None
    if against is None and len(paths) != 2:
        raise click.UsageError("give OLD and NEW, or --against GIT_REF")
    old, new = (paths[:1], paths[1:]) if against is None else ((), paths)
    diff_settings = options.given(settings.diff, fail_on=fail_on, directions=direction)
    settings = options.given(settings, schemas=new, diff=diff_settings)
    result = diff(settings, old, against=against)
    warn(result.notices)
    for waiver in result.unused_waivers:
        subject = waiver.rule or waiver.type or f"{waiver.direction} findings"
        warn([f"the waiver of {subject} matches nothing: {waiver.reason}"])
    failing = set(map(id, result.failures))
    if style == "json":
        findings = [_as_json(f, id(f) in failing) for f in result.findings]
        click.echo(json.dumps({"findings": findings}, indent=2))
    elif style == "markdown":
        from . import diff_markdown

        for line in diff_markdown.lines(result):
            say(line)
    else:
        if style == "text" and result.findings:
            _show_summary(result)
        for notice in result.notices if style == "github" else ():
            annotate("warning", str(notice), title="serdewire diff")
        for finding in result.findings:
            _show(finding, id(finding) in failing, style, against)
        say(summary.verdict(result), "green" if result.passed else "red")
    return 0 if result.passed else 1


def _as_json(finding: Finding, fails: bool) -> dict[str, object]:
    keys = ["rule", "kind", "direction", "type", "holders", "types"]
    keys += ["file", "line", "pointer", "message"]
    if finding.has_witness:
        keys.append("witness")
    optional = "routes", "roles", "safe_order", "waived"
    keys += [key for key in optional if getattr(finding, key)]
    return {key: getattr(finding, key) for key in keys} | {"fails": fails}


def _show_summary(result: Comparison) -> None:
    say("Summary")
    for section in summary.sections(result):
        say(f"  {section.title}", "red")
        for message, names in section.changes:
            say(f"    {names}: {message}")
        if section.rest:
            say(f"    and {section.rest:,} more")
    if passing := summary.passing(result):
        say(f"  {passing}", "yellow")
    say()


def _show(finding: Finding, fails: bool, style: str, against: str | None) -> None:
    from ..common.textfiles import repository_root

    holders = ", ".join(finding.holders)
    title = f"{finding.rule} in {holders} ({summary.category(finding)})"
    lines = [finding.message, f"at {finding.file}#{finding.pointer}"]
    if finding.has_witness:
        lines.append(f"witness: {summary.witness(finding)}")
    if users := summary.users(finding):
        lines.append(f"also reaches: {', '.join(users)}")
    if finding.routes:
        lines.append(f"routes: {', '.join(finding.routes)}")
    if finding.roles:
        lines.append(f"sent as: {summary.sending(finding)}")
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
