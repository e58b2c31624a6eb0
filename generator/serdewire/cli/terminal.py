"""Everything that commands print goes through here, so control characters are escaped."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

_SECONDS_BETWEEN_LINES = 15


def _clean(line: str) -> str:
    """Escape hidden characters. The runtime is slow to import, so most lines avoid it."""
    if line.isascii() and line.isprintable():
        return line
    from ..runtime.errors import printable

    return printable(line)


def say(line: str = "", colour: str | None = None, *, err: bool = False) -> None:
    click.secho(_clean(line), fg=colour, err=err)


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def abbreviated(names: Sequence[str], most: int) -> str:
    """List some names. Of those after the first ``most``, only the number is given."""
    rest = len(names) - most
    return ", ".join(names[:most]) + (f" and {rest:,} more" if rest > 0 else "")


def warn(warnings: Sequence[object]) -> None:
    for warning in warnings:
        say(f"warning: {warning}", "yellow", err=True)


def complain(error: Exception) -> None:
    from ..errors import SerdewireError

    if isinstance(error, SerdewireError):
        say(f"error: {error.summary}", "red", err=True)
        for line in error.detail.splitlines():
            say(f"  {line}", err=True)
    elif isinstance(error, OSError):
        place = f"{error.filename}: " if error.filename else ""
        say(f"error: {place}{error.strerror or error}", "red", err=True)
    else:
        say(f"error: a fault in serdewire: {error!r}", "red", err=True)
        say("  Please report it; SERDEWIRE_DEBUG=1 shows where it is.", err=True)


def annotate(level: str, *lines: str, **properties: object) -> None:
    """Print a GitHub Actions annotation. ``file`` is absolute, or from the working folder."""
    if file := properties.get("file"):
        properties["file"] = _from_repository_root(str(file))

    def escape(text: object, specials: str = "%") -> str:
        cleaned = _clean(str(text)).replace("##[", "## [")  # This too starts a command.
        return "".join(f"%{ord(c):02X}" if c in specials else c for c in cleaned)

    pairs = ",".join(f"{k}={escape(v, '%:,')}" for k, v in properties.items() if v)
    click.echo(f"::{level} {pairs}::{'%0A'.join(map(escape, lines))}")


def _from_repository_root(file: str) -> str:
    """Return a file's path as GitHub needs it. One in no repository is left as it is."""
    from ..common.textfiles import repository_root

    if not os.path.isabs(file) and not os.path.exists(file):
        return file  # Such as standard input.
    path = Path(os.path.realpath(file))
    # Where git is not installed, the checkout action leaves no .git folder.
    workspace = os.environ.get("GITHUB_WORKSPACE")
    for root in (
        repository_root(Path.cwd()),
        repository_root(path.parent),
        Path(workspace).resolve() if workspace else None,
    ):
        if root and path.is_relative_to(root):
            return path.relative_to(root).as_posix()
    return file


def _occasional_lines() -> Callable[[str, int, int], None]:
    """Return a function that shows progress in a log. A quick run prints nothing."""
    last = time.monotonic()

    def show(doing: str, done: int, total: int) -> None:
        nonlocal last
        if time.monotonic() - last >= _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            say(f"{doing} ({done:,} of {total:,})" if total else doing, err=True)

    return show


@contextmanager
def progress() -> Iterator[Callable[[str, int, int], None]]:
    """Yield a function that shows what is being done, and how much of it."""
    if not sys.stderr.isatty():
        yield _occasional_lines()
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn()
    with Progress(
        *columns,
        TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task("", total=None)
        yield lambda doing, done, total: bar.update(
            task, description=_clean(doing), completed=done, total=total or None
        )
