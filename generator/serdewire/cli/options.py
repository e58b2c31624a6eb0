"""The options that several commands have, and how they override the settings."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from ..settings import Settings

T = TypeVar("T")
Command = TypeVar("Command", bound=Callable[..., Any])

PATH = click.Path(path_type=Path, readable=False)

config = click.option(
    "--config", type=PATH, help="Read the settings from this file.", metavar="FILE"
)
schemas = click.argument("schemas", nargs=-1, type=PATH, metavar="[SCHEMA]...")
schema = click.option(
    "--schema",
    "schemas",
    multiple=True,
    type=PATH,
    metavar="SCHEMA",
    help="A schema file or folder. May be repeated.",
)
package = click.option("--out", type=PATH, metavar="PACKAGE_DIR", help="The package.")
strict = click.option(
    "--strict", is_flag=True, help="Fail where a value would be typed Json."
)
testee = click.option(
    "--testee", metavar="COMMAND", help="Ask this program instead of a Rust crate."
)


def output_format(*choices: str) -> Callable[[Command], Command]:
    kind = click.Choice(("text", *choices))
    return click.option(
        "--format", "style", type=kind, default="text", help="How to print."
    )


def given(base: T, **overrides: object) -> T:
    """Return a copy of a dataclass, changed by those options that the user gave."""
    from dataclasses import replace

    present = {
        key: value
        for key, value in overrides.items()
        if value is not None and value is not False and value != ()
    }
    return replace(base, **present)  # type: ignore[type-var]


def settings(file: Path | None, **overrides: object) -> Settings:
    from ..settings import load_settings

    return given(load_settings(file), **overrides)


def testee_settings(
    file: Path | None, schemas: tuple[Path, ...], testee: str | None, **more: object
) -> Settings:
    found = settings(file, schemas=schemas)
    # A command from the settings runs in their folder; one from the shell runs here.
    folder = None if testee is None else Path.cwd()
    conform = given(found.conform, testee=testee, folder=folder, **more)
    return given(found, conform=conform)
