"""Refusing to write a result over an input, or where it would become one."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from ...common.textfiles import label
from ...errors import SerdewireError
from ...samples.real_messages import files_of
from ...schemas.files import OVERLAY_SUFFIX, notes_of, overlay_of
from ...schemas.loader import load
from ...settings import Settings

_SETTINGS_FILES = ("serdewire.toml", "pyproject.toml")


def check_targets(
    settings: Settings,
    targets: Mapping[str, Path | None],
    *,
    replay: Path | None = None,
    drafts: Path | None = None,
) -> None:
    """Raise if a file that the run would write is read by this run or a later one.

    ``targets`` has the files to write, by their options. ``drafts`` is the file that
    ``--draft-accepted`` adds to, which is meant to be the accepted file.
    """
    wanted = {"--draft-accepted": drafts, **targets}
    if not any(wanted.values()):
        return
    sources = settings.required_schemas()
    taken = [(settings.file, "the settings file"), (replay, "the recording to replay")]
    for schema in load(sources).files.values():
        taken.append((schema, "a schema"))
        taken += [(p, "an overlay") for p in (overlay_of(schema), notes_of(schema))]
    for patterns in settings.conform.samples.values():
        files = [file for each in patterns for file in files_of(settings.conform, each)]
        taken += [(file, "a file of real messages") for file in files]
    if not drafts:
        taken.append((settings.conform.accepted, "the file of accepted differences"))
    for option, target in wanted.items():
        if target is None:
            continue
        roles = [role for path, role in taken if path and _is_same(path, target)]
        if target.name in _SETTINGS_FILES:
            roles.append("the name of a settings file")
        problems = [f"is {role}" for role in roles]
        if any(_is_found_in(source, target) for source in sources):
            problems.append("would be read as a schema by the next run")
        if problems:
            message = f"{problems[0]}; choose another file for {option}"
            raise SerdewireError(label(target), message)
        taken.append((target, f"also written by {option}"))


def _is_same(a: Path, b: Path) -> bool:
    """Tell whether two paths name one file, which need not exist yet."""
    return a.samefile(b) if a.exists() and b.exists() else a.resolve() == b.resolve()


def _is_found_in(source: Path, target: Path) -> bool:
    """Tell whether a search of the folder ``source`` for schemas would find a file."""
    if target.suffix.lower() != ".json" or target.name.endswith(OVERLAY_SUFFIX):
        return False
    folder = source.resolve()
    return any(
        path.is_relative_to(folder)
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
        for path in (target.resolve(), target.parent.resolve() / target.name)
    )
