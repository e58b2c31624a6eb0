"""``serdewire extract``."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from . import options
from .terminal import count, progress, say, warn

if TYPE_CHECKING:
    from ..extract import Extracted

_DIFF_LINES = 200


@click.command("extract")
@click.argument("crate", required=False)
@click.option(
    "--type",
    "types",
    multiple=True,
    metavar="RUST_PATH",
    help="Take this type and what it holds, not all public ones. May be repeated.",
)
@click.option(
    "--features", multiple=True, metavar="LIST", help="The crate's features to turn on."
)
@click.option("--no-default-features", is_flag=True, help="Leave its default ones off.")
@click.option("--out", type=options.PATH, metavar="FILE", help="The schema file.")
@click.option(
    "--check", is_flag=True, help="Write nothing; exit 1 if it is out of date."
)
@options.config
def command(
    crate: str | None,
    types: tuple[str, ...],
    features: tuple[str, ...],
    no_default_features: bool,
    out: Path | None,
    check: bool,
    config: Path | None,
) -> int:
    """Write a schema from the serde types of a Rust crate.

    CRATE is a folder, or NAME@VERSION for a published crate.
    """
    from dataclasses import replace

    from ..extract import extract
    from ..settings import ExtractSettings, Settings

    settings = options.settings(config)
    is_from_above = settings.file and settings.file.parent != Path.cwd()
    if crate and is_from_above and not (config or out or settings.extract.crate):
        settings = (
            Settings()
        )  # They are another project's, so this folder gets its own.
    wishes = options.given(
        ExtractSettings(crate=crate, folder=Path.cwd()) if crate else settings.extract,
        types=types,
        features=tuple(" ".join(features).replace(",", " ").split()),
        out=out,
    )
    if no_default_features:
        wishes = replace(wishes, default_features=False)
    with progress() as show:

        def announce(doing: str) -> None:
            show(doing, 0, 0)
            if not sys.stderr.isatty():  # A log should show what a long build is doing.
                say(f"{doing}...", err=True)

        done = extract(settings, wishes, check=check, progress=announce)
    warn(done.warnings)
    return _report_check(done) if check else _report(done)


def _report(done: Extracted) -> int:
    from ..common.textfiles import label

    summary = count(done.types, "type")
    if done.untyped:
        summary += f", {count(done.untyped, 'value')} left as Json"
    if done.text == done.old:
        say(f"{label(done.out)} is up to date: {summary}.", "green")
    else:
        say(f"Wrote {label(done.out)}: {summary}.", "green")
    if done.unused_generics:
        names = ", ".join(done.unused_generics)
        say(f"  generic and never used, so left out (name a use with --type): {names}")
    for reason in sorted(set(done.unchecked.values())):
        names = ", ".join(
            sorted(n for n, why in done.unchecked.items() if why == reason)
        )
        say(f"  the gate cannot check a type that {reason}: {names}", "yellow")
    for note in done.notes:
        say(note)
    return 0


def _report_check(done: Extracted) -> int:
    import difflib

    from ..common.textfiles import label

    name = label(done.out)
    if done.text == done.old:
        say(f"{name} is up to date: {count(done.types, 'type')}.", "green")
        return 0
    old, new = (done.old or "").split("\n"), done.text.split("\n")
    lines = list(
        difflib.unified_diff(old, new, name, f"{name} (extracted)", lineterm="")
    )
    for line in lines[:_DIFF_LINES]:
        say(line, {"+": "green", "-": "red"}.get(line[:1]))
    if lines[_DIFF_LINES:]:
        say(f"... and {count(len(lines) - _DIFF_LINES, 'more line')}")
    state = "missing" if done.old is None else "out of date"
    say(f"{name} is {state}. Run `serdewire extract`.", "red")
    return 1
