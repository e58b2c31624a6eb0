"""``serdewire learn``."""

from __future__ import annotations

from pathlib import Path

import click

from . import options
from .terminal import count, progress, say


@click.command("learn")
@options.testee
@options.schema
@options.config
def command(testee: str | None, schemas: tuple[Path, ...], config: Path | None) -> int:
    """Write overlays with what only Rust knows: order, skip rules, defaults."""
    from ..common.textfiles import label
    from ..learn import learn

    with progress() as show:
        learned = learn(options.testee_settings(config, schemas, testee), progress=show)
    for notice in learned.unsettled:
        say(f"not settled: {notice}", "yellow")
    kinds = ", ".join(f"{number} {key}" for key, number in learned.annotations.items())
    total = count(sum(learned.annotations.values()), "annotation")
    say(f"Learned {total}{': ' if kinds else ''}{kinds}.")
    for path in learned.written:
        say(f"Wrote {label(path)}. Now run `serdewire generate`.", "green")
    if not learned.written:
        say("No overlay changed.", "green")
    return 0
