"""``serdewire sync``."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from . import extract, generate, options


@click.command("sync")
@click.option(
    "--watch", "watches", is_flag=True, help="Do so again on every save, of Rust too."
)
@options.config
def command(watches: bool, config: Path | None) -> int:
    """Bring the schema and the bindings up to date: extract, then generate."""
    from ..errors import SerdewireError
    from ..extract.sources import Sources
    from ..generate import generate as write_package
    from ..generate import watch

    settings = partial(options.settings, config)
    if settings().file is None:
        message = "no settings; run `serdewire extract FOLDER`, or write serdewire.toml"
        raise SerdewireError("", message)
    sources = Sources()

    def update_schema() -> None:
        current = settings()
        with sources.reading(current.extract) as folders:
            if current.extract.crate:
                done = extract.run(current, current.extract)
                extract.report(done)
                folders.update(done.folders)

    if not watches:
        update_schema()
        return generate.report(write_package(settings()), check=False)
    with suppress(KeyboardInterrupt):
        generate.follow(watch(settings, first=update_schema, is_due=sources.changed))
    return 0
