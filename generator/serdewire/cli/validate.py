"""``serdewire validate``."""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from . import options
from .terminal import annotate, count, progress, say

if TYPE_CHECKING:
    from ..validate import Problem, Summary

_VERDICTS = {
    "refused": "Rust would refuse this",
    "malformed": "Rust would refuse this",
    "violation": "breaks a rule of the schema",
    "cut-off": "incomplete",
    "too-large": "not read",
}
_COUNTED = {
    "refused": "refused by Rust",
    "violation": "against a rule of the schema",
    "malformed": "not JSON",
    "cut-off": "cut off",
    "too-large": "too large",
}
_SHOWN_NOTES = 20
_LONGEST_POINTER = 200


@click.command("validate")
@click.argument("files", nargs=-1, type=options.PATH, metavar="FILE...")
@options.schema
@click.option(
    "--type",
    "names",
    multiple=True,
    metavar="NAME",
    help="The type of the records. Repeat it for a mixed log.",
)
@click.option("--where", multiple=True, metavar="KEY=VALUE", help="Only such records.")
@click.option(
    "--limit",
    type=click.IntRange(0),
    default=50,
    metavar="N",
    help="Show at most N problems (50); 0 shows all.",
)
@options.output_format("json", "github")
@options.config
def command(
    files: tuple[Path, ...],
    schemas: tuple[Path, ...],
    names: tuple[str, ...],
    where: tuple[str, ...],
    limit: int,
    style: str,
    config: Path | None,
) -> int:
    """Check JSON, JSON Lines, YAML or an array of messages. FILE may be gzipped, or -."""
    from ..validate import validate

    if not files and sys.stdin.isatty():
        raise click.UsageError("name a FILE, or - for standard input")
    wanted = {key: value for key, _, value in (text.partition("=") for text in where)}
    if any("=" not in text for text in where) or len(wanted) < len(where):
        raise click.UsageError("--where takes KEY=VALUE, once for each key")
    kept: list[Problem] = []
    seen = 0

    def report(problem: Problem) -> None:
        nonlocal seen
        seen += 1
        if seen <= limit or not limit:
            kept.append(problem) if style == "json" else _show(problem, style)

    settings = options.settings(config, schemas=schemas)
    settings = options.given(settings, schemas=settings.schemas or _shipped_schemas())
    with progress() as show:
        summary = validate(
            settings,
            files or [Path("-")],
            type=names,
            where=wanted,
            report=report,
            progress=show,
        )
    hidden = max(0, seen - limit) if limit else 0
    if style == "json":
        _print_json(summary, kept, hidden)
    else:
        _summarise(summary, hidden, style)
    return 0 if summary.passed else 1


def _shipped_schemas() -> tuple[Path, ...]:
    """Return the bundle of the bindings that are installed with us."""
    from importlib.util import find_spec

    spec = find_spec("agent_wire")
    return (
        (Path(spec.origin).with_name("_schema.json"),) if spec and spec.origin else ()
    )


def _show(problem: Problem, style: str) -> None:
    pointer = f"{problem.pointer[:_LONGEST_POINTER]}: " if problem.pointer else ""
    verdict, text = _VERDICTS[problem.kind], pointer + problem.message
    if style == "github":
        annotate("error", text, file=problem.file, line=problem.line, title=verdict)
    else:
        say(f"{problem.file}:{problem.line}: {text} ({verdict})")


def _print_json(summary: Summary, problems: list[Problem], hidden: int) -> None:
    keys = summary.unknown_keys.most_common()
    values = summary.unknown_values.most_common()
    result = {
        "type": summary.type,
        "passed": summary.passed,
        "valid": summary.valid,
        "invalid": summary.invalid,
        "skipped": summary.skipped,
        "problems": [problem._asdict() for problem in problems],
        "problems_not_shown": hidden,
        "unknown_keys": [{"type": t, "key": k, "count": n} for (t, k), n in keys],
        "unknown_values": [{"type": t, "value": v, "count": n} for (t, v), n in values],
        "better_type": summary.better_type,
        "types": summary.types,
        "unmatched": summary.unmatched,
        "mixed": summary.is_mixed,
    }
    click.echo(json.dumps(result, indent=2))


def _summarise(summary: Summary, hidden: int, style: str) -> None:
    from ..runtime.errors import show

    if hidden:
        say(f"... and {count(hidden, 'more problem')}; --limit 0 shows all.")
    unknown = {"key": summary.unknown_keys, "value": summary.unknown_values}
    for noun, found in unknown.items():
        for (owner, name), times in found.most_common(_SHOWN_NOTES):
            note = f"unknown {noun} {show(name)} in {owner}, {count(times, 'time')}"
            annotate("notice", note) if style == "github" else say(f"note: {note}")
        if len(found) > _SHOWN_NOTES:
            say(f"note: and more unknown {noun}s; --format json lists them")
    if summary.better_type:
        say(f"hint: the first record fits --type {summary.better_type}", "yellow")
    total = summary.valid + summary.invalid.total()
    counts = [f"{summary.valid:,} valid", f"{summary.invalid.total():,} invalid"]
    kinds = ", ".join(f"{n:,} {_COUNTED[kind]}" for kind, n in summary.invalid.items())
    types = summary.type or " or ".join(
        f"{name} ({times:,})" for name, times in summary.types.most_common()
    )
    if types and not summary.type and (rest := total - summary.types.total()):
        types += f" or no type ({rest:,})"
    line = f"{count(total, 'record')} checked{f' as {types}' if types else ''}: "
    line += ", ".join(counts) + (f" ({kinds})" if kinds else "")
    line += f"; {summary.skipped:,} skipped by --where." if summary.skipped else "."
    say(line, "green" if summary.passed else "red")
    if summary.is_mixed:
        advice = _advice_on_mixed_log(summary)
        annotate("error", advice) if style == "github" else say(advice, "red")
    if not total:
        why = "No record matches --where" if summary.skipped else "No record was found"
        nothing = f"{why}, so nothing was checked."
        annotate("error", nothing) if style == "github" else say(nothing, "red")


def _advice_on_mixed_log(summary: Summary) -> str:
    kinds = [f"{times:,} {name}" for name, times in summary.types.most_common()]
    if summary.unmatched:
        kinds.append(f"{summary.unmatched:,} of no known type")
        remedy = "Select the records to check with --where KEY=VALUE."
    else:
        options = " ".join(f"--type {name}" for name in summary.types)
        remedy = f"Name its types with {options}, or select one with --where."
    return f"The log is mixed: {', '.join(kinds)}. {remedy}"
