"""Writing the settings that let `generate` and `conform` follow with no argument."""

from __future__ import annotations

import glob
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomlkit

from ..common.textfiles import read_text
from ..settings import ExtractSettings, RustType, Settings


@dataclass(frozen=True, kw_only=True)
class Findings:
    """What the settings should say after an extraction.

    ``library`` names the whole. ``dependencies`` are the extracted packages, and ``libraries``
    what Rust calls their crates. ``removed`` are the types that the schema has lost.
    ``samples`` are the files in ``crate_folder`` that hold a message, by its type.
    """

    wishes: ExtractSettings
    schema: Path
    library: str
    libraries: frozenset[str]
    dependencies: Mapping[str, Mapping[str, Any]]
    removed: frozenset[str]
    preserve_order: bool
    types: Mapping[str, RustType]
    samples: Mapping[str, list[Path]]
    crate_folder: Path
    defined: frozenset[str]

    @property
    def published(self) -> str:
        """The crate as NAME@VERSION, or "" if it is in a folder."""
        name, entry = next(iter(self.dependencies.items()))
        return "" if "path" in entry else f"{name}@{entry['version'].lstrip('=')}"

    def sample_path(self, file: Path) -> Path:
        """Return where the project has a sample. A published crate's is copied there."""
        if not self.published:
            return file
        return Path("samples", self.library, file.relative_to(self.crate_folder))


def sample_copies(found: Findings) -> dict[Path, str]:
    """Return the files that new settings name, and that the project does not have yet."""
    files = (file for files in found.samples.values() for file in files)
    copies = {found.sample_path(file): file for file in files}
    return {path: read_text(file) for path, file in copies.items() if not path.exists()}


def new_text(found: Findings, folder: Path) -> str:
    """Return a whole settings file for a folder."""
    document = tomlkit.document()
    document["schemas"] = [_relative(found.schema, folder)]
    document["out"] = f"{found.library}_wire"
    document["rich_types"] = True
    conform = tomlkit.table()
    conform["require_all"] = True
    document["extract"], document["conform"] = tomlkit.table(), conform
    _fill(document, found, folder, Settings())
    if found.samples:
        conform["samples"] = {
            name: [glob.escape(_relative(found.sample_path(f), folder)) for f in files]
            for name, files in sorted(found.samples.items())
        }
    return tomlkit.dumps(document)


def updated_text(found: Findings, settings: Settings) -> str | None:
    """Return the settings file with what has changed, or None if nothing has.

    Comments, other keys, and the entries of types that still exist stay as they are.
    """
    assert settings.file is not None
    before = read_text(settings.file)
    document = tomlkit.parse(before)
    is_shared = settings.file.name == "pyproject.toml" or list(document) == ["tool"]
    table: Any = document
    _fill(
        table["tool"]["serdewire"] if is_shared else table,
        found,
        settings.file.parent,
        settings,
    )
    after = tomlkit.dumps(document)
    return None if after == before else after


def _fill(top: Any, found: Findings, folder: Path, settings: Settings) -> None:
    wishes = found.wishes
    crate = found.published or _relative(found.crate_folder, folder)
    if found.preserve_order and not settings.preserve_order:
        top["preserve_order"] = True
    extract = top.setdefault("extract", tomlkit.table())
    _set(extract, "crate", crate, "")
    _set(extract, "packages", list(wishes.packages), [])
    _set(extract, "types", list(wishes.types), [])
    _set(extract, "all", wishes.all, False)
    _set(extract, "features", list(wishes.features), [])
    _set(extract, "default_features", wishes.default_features, True)
    _set(extract, "out", _relative(found.schema, folder), "")
    conform = top.setdefault("conform", tomlkit.table(is_super_table=True))
    crates = conform.setdefault("dependencies", tomlkit.table())
    for name, entry in found.dependencies.items():
        if name not in crates or wishes != settings.extract:
            path = (
                {"path": _relative(Path(entry["path"]), folder)}
                if "path" in entry
                else {}
            )
            _set(crates, name, _inline({**entry, **path}), None)
    _fill_types(conform, found, settings)
    for name in _former_members(found, settings):
        del crates[name]


def _former_members(found: Findings, settings: Settings) -> list[str]:
    """Return the gate's dependencies in the workspace that are gone or no longer chosen."""
    if not settings.extract.packages:
        return []
    return [
        name
        for name, entry in settings.conform.dependencies.items()
        if Path(entry.get("path", "")).is_relative_to(found.crate_folder)
        and name not in found.dependencies
    ]


def _fill_types(conform: Any, found: Findings, settings: Settings) -> None:
    """Follow the types of the extracted crates. Entries of other crates are the user's own."""
    former = {name.replace("-", "_") for name in _former_members(found, settings)}
    types = conform.setdefault("types", tomlkit.table())
    for name, old in settings.conform.types.items():
        is_gone = _crate_of(old) in found.libraries and name not in found.defined
        is_gone |= _crate_of(old) in former or name in found.removed
        if is_gone and name not in found.types:
            del types[name]
            conform.get("samples", {}).pop(name, None)
    for name, new in found.types.items():
        old = settings.conform.types.get(name, new)
        has_moved = old.rust != new.rust and _crate_of(old) in found.libraries | former
        if name not in types or has_moved:
            entry = {"rust": new.rust, "compare": old.compare}
            types[name] = new.rust if old.compare == "bytes" else _inline(entry)


def _crate_of(entry: RustType) -> str:
    return entry.rust.partition("::")[0]


def _set(table: Any, key: str, value: Any, default: Any) -> None:
    if table.get(key, default) != value:
        table[key] = value


def _inline(values: Mapping[str, Any]) -> Any:
    table = tomlkit.inline_table()
    table.update(values)
    return table


def _relative(path: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()
    except ValueError:  # On Windows, there is no way from one drive to another.
        return path.resolve().as_posix()
