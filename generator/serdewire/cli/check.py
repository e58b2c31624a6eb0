"""``serdewire check``."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from . import conform, diff, extract, generate, options
from .terminal import complain, say

if TYPE_CHECKING:
    from ..settings import Settings

_VERDICTS = (("passed", "green"), ("failed", "red"), ("could not run", "red"))


class _Step(NamedTuple):
    """A command with its arguments. It is run only if the settings have what it ``needs``."""

    command: click.Command
    arguments: list[str]
    is_set_up: bool
    needs: str

    @property
    def title(self) -> str:
        return " ".join([str(self.command.name), *self.arguments])


@click.command("check")
@options.schemas
@options.package
@options.strict
@options.config
def command(
    schemas: tuple[Path, ...], out: Path | None, strict: bool, config: Path | None
) -> int:
    """Run each check that the settings allow, for CI or before a commit.

    SCHEMA, --out and --strict are passed on to `generate --check`.
    """
    from ..errors import SerdewireError

    generating = ["--check", *map(str, schemas)]
    generating += [f"--out={out}"] if out else []
    generating += ["--strict"] if strict else []
    steps = _steps(options.settings(config, out=out), generating)
    if not any(step.is_set_up for step in steps):
        message = "the settings allow no check; `serdewire extract FOLDER` writes some"
        raise SerdewireError("", message)
    statuses = {}
    for step in steps:
        if step.is_set_up:
            say(f"$ serdewire {step.title}", "cyan")
            statuses[str(step.command.name)] = _run(step, config)
            say()
    # The gate cannot be built while the settings name a type that Rust has lost.
    is_stale = statuses.get("extract") == 1
    status = max(1 if is_stale and n == "conform" else s for n, s in statuses.items())
    _summarise(steps, statuses, status)
    return status


def _steps(settings: Settings, generating: list[str]) -> list[_Step]:
    gate, against = settings.conform, settings.diff.against
    has_testee = bool(gate.testee or gate.dependencies or gate.types)
    comparing = [f"--against={against}"] if against else []
    if against and os.environ.get("GITHUB_ACTIONS") == "true":
        comparing.append("--format=github")
    return [
        _Step(
            extract.command, ["--check"], bool(settings.extract.crate), "extract.crate"
        ),
        _Step(generate.command, generating, settings.out is not None, "out"),
        _Step(conform.command, [], has_testee, "conform.types"),
        _Step(diff.command, comparing, bool(against), "diff.against"),
    ]


def _run(step: _Step, config: Path | None) -> int:
    from ..errors import SerdewireError

    arguments = [*step.arguments, *([f"--config={config}"] if config else [])]
    parent = click.get_current_context()
    try:
        with step.command.make_context(step.command.name, arguments, parent) as context:
            return int(step.command.invoke(context))
    except BrokenPipeError:
        raise
    except (SerdewireError, OSError) as error:
        complain(error)
        return 2


def _summarise(steps: list[_Step], statuses: dict[str, int], status: int) -> None:
    for step in steps:
        name = str(step.command.name)
        if name in statuses:
            verdict, colour = _VERDICTS[statuses[name]]
            say(f"{name:<10}{verdict}", colour)
        else:
            say(f"{name:<10}not run, since {step.needs} is not set")
    parts = [
        f"{verdict.capitalize()}: {', '.join(names)}."
        for number, (verdict, _) in enumerate(_VERDICTS)
        if (names := [name for name, own in statuses.items() if own == number])
    ]
    if statuses.get("extract") == 1 or statuses.get("generate") == 1:
        parts.append("Run `serdewire sync`.")
    elif extent := click.get_current_context().meta.get(conform.EXTENT):
        parts.append(f"The gate: {extent}.")
    say(" ".join(parts), _VERDICTS[status][1])
