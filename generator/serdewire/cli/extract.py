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
    from ..settings import ExtractSettings, Settings

_DIFF_LINES = 200


@click.command("extract")
@click.argument("crate", required=False)
@click.option(
    "--package",
    "packages",
    multiple=True,
    metavar="NAME",
    help="Take this member of a workspace, not all. May be a glob, and repeated.",
)
@click.option(
    "--type",
    "types",
    multiple=True,
    metavar="RUST_PATH",
    help="Take this type and what it holds, not all public ones. May be repeated.",
)
@click.option(
    "--all", "takes_all", is_flag=True, help="With --type: take the default ones too."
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
    packages: tuple[str, ...],
    types: tuple[str, ...],
    takes_all: bool,
    features: tuple[str, ...],
    no_default_features: bool,
    out: Path | None,
    check: bool,
    config: Path | None,
) -> int:
    """Write a schema from the serde types of a Rust crate.

    CRATE is the folder of a crate or a workspace, or NAME@VERSION for a published crate.
    """
    from dataclasses import replace

    from ..settings import Settings

    settings = options.settings(config)
    is_from_above = settings.file and settings.file.parent != Path.cwd()
    if crate and is_from_above and not (config or out or settings.extract.crate):
        settings = (
            Settings()
        )  # They are another project's, so this folder gets its own.
    wishes = options.given(
        _wishes_for(crate, settings.extract) if crate else settings.extract,
        packages=packages,
        types=types,
        all=takes_all,
        features=tuple(" ".join(features).replace(",", " ").split()),
        out=out,
    )
    if no_default_features:
        wishes = replace(wishes, default_features=False)
    done = run(settings, wishes, check=check)
    return _report_check(done) if check else report(done)


def _wishes_for(crate: str, stored: ExtractSettings) -> ExtractSettings:
    """Return the defaults for a crate. In a folder, that is each member with its binaries."""
    from ..extract.members import folder_of
    from ..settings import ExtractSettings

    folder = folder_of(ExtractSettings(crate=crate))
    packages: tuple[str, ...] = ("*",) if folder else ()
    # Settings that name no members are about one library, whose names must not change.
    if stored.crate and not stored.packages:
        if ((stored.folder or Path()) / stored.crate).resolve() == folder:
            packages = ()
    return ExtractSettings(crate=crate, packages=packages, folder=Path.cwd())


def run(
    settings: Settings, wishes: ExtractSettings, *, check: bool = False
) -> Extracted:
    """Extract, and show the progress and the warnings."""
    from ..extract import extract

    with progress() as show:

        def announce(doing: str) -> None:
            if sys.stderr.isatty():
                show(doing, 0, 0)
            else:  # A log should show each step of a long build.
                say(f"{doing}...", err=True)

        done = extract(settings, wishes, check=check, progress=announce)
    warn(done.warnings)
    return done


def report(done: Extracted) -> int:
    from ..common.textfiles import label

    summary = count(done.types, "type")
    if done.untyped:
        summary += f", {count(done.untyped, 'value')} left as Json"
    if done.text == done.old:
        say(f"{label(done.out)} is up to date: {summary}.", "green")
    else:
        say(f"Wrote {label(done.out)}: {summary}.", "green")
    if done.removed:
        say(f"  no longer in the schema: {', '.join(done.removed)}", "yellow")
    if done.not_chosen and done.text != done.old:
        names = ", ".join(done.not_chosen)
        say(f"  not named by --type, so left out (--all keeps them): {names}", "yellow")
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
