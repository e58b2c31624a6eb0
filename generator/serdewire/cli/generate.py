"""``serdewire generate``."""

from __future__ import annotations

import keyword
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from . import options
from .terminal import complain, count, say, warn

if TYPE_CHECKING:
    from ..generate import Change, Generated

_DIFF_LINES = 40
_LINE_WIDTH = 200


@click.command("generate")
@options.schemas
@options.package
@click.option(
    "--check", is_flag=True, help="Write nothing; exit 1 if it is out of date."
)
@options.strict
@click.option("--watch", "watches", is_flag=True, help="Generate again on every save.")
@options.config
def command(
    schemas: tuple[Path, ...],
    out: Path | None,
    check: bool,
    strict: bool,
    watches: bool,
    config: Path | None,
) -> int:
    """Write a package of dataclasses, codecs, validators and fixtures."""
    from ..generate import generate, watch

    settings = partial(
        options.settings, config, schemas=schemas, out=out, strict=strict
    )
    if not watches:
        return report(generate(settings(), check=check), check)
    if check:
        raise click.UsageError("--check writes nothing, so it cannot go with --watch")
    with suppress(KeyboardInterrupt):
        follow(watch(settings))
    return 0


def follow(outcomes: Iterable[Generated | Exception]) -> None:
    """Show the outcome of each run of ``--watch``."""
    for outcome in outcomes:
        if isinstance(outcome, Exception):
            complain(outcome)
        else:
            report(outcome, check=False)
        say("Watching for changes. Press Ctrl-C to stop.")


def report(done: Generated, check: bool) -> int:
    from ..common.textfiles import label

    warn(done.notices)
    out, types = label(done.out), count(done.types, "type")
    name = done.out.resolve().name
    if not name.isidentifier() or keyword.iskeyword(name):
        warn([f"{out}: Python cannot import a package under this name"])
    elif (
        name in sys.stdlib_module_names
        and not (done.out.parent / "__init__.py").exists()
    ):
        warn([f"{out}: this name hides a module of the standard library"])
    if not done.changes:
        say(f"{out} is up to date: {types}.", "green")
    elif not check:
        say(
            f"Wrote {out}: {types}, {count(len(done.changes), 'file')} changed.",
            "green",
        )
    else:
        for change in done.changes:
            _show(change, label(change.path))
        files = count(len(done.changes), "file")
        say(f"{out} is out of date: {files}. Run `serdewire generate`.", "red")
        return 1
    return 0


def _show(change: Change, name: str) -> None:
    import difflib

    if change.old is None or change.new is None:
        advice = "" if change.old is None else " (no longer generated; delete it)"
        say(f"{change.kind}: {name}{advice}", "red")
        return
    old, new = change.old.split("\n"), change.new.split("\n")
    lines = list(
        difflib.unified_diff(old, new, name, f"{name} (generated)", lineterm="")
    )
    for line in lines[:_DIFF_LINES]:
        say(line[:_LINE_WIDTH], {"+": "green", "-": "red"}.get(line[:1]))
    if lines[_DIFF_LINES:]:
        say(f"... and {count(len(lines) - _DIFF_LINES, 'more line')}")
