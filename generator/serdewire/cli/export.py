"""``serdewire export``."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

import click

from . import options
from .terminal import count, say, warn


@click.command("export")
@options.schemas
@click.option(
    "--out", required=True, type=options.PATH, metavar="DIR", help="The export."
)
@click.option("--package", metavar="NAME", help="The name of the Python package in it.")
@options.config
def command(
    schemas: tuple[Path, ...], out: Path, package: str | None, config: Path | None
) -> int:
    """Write schemas, cases, a reference and bindings for another team."""
    from ..common.textfiles import label
    from ..export import export

    settings = options.settings(config)
    given, configured = ({p.resolve() for p in s} for s in (schemas, settings.schemas))
    if given and configured and given != configured:
        # The configured package and version are those of other schemas.
        settings = replace(settings, out=None, version="")
    done = export(options.given(settings, schemas=schemas), out, package=package)
    warn(done.notices)
    roots = count(len(done.roots), "root type")
    say(
        f"Exported {roots} to {label(out)}; start at {label(out / 'index.html')}.",
        "green",
    )
    return 0
