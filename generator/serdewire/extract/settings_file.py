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
    """What the settings should say after an extraction. ``package`` is the crate's name.

    ``samples`` are the files in ``crate_folder`` that hold a message, by its type.
    """

    wishes: ExtractSettings
    schema: Path
    package: str
    library: str
    dependency: Mapping[str, Any]
    preserve_order: bool
    types: Mapping[str, RustType]
    samples: Mapping[str, list[Path]]
    crate_folder: Path
    defined: frozenset[str]

    def sample_path(self, file: Path) -> Path:
        """Return where the project has a sample. A published crate's is copied there."""
        if "path" in self.dependency:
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
    dependency, wishes = dict(found.dependency), found.wishes
    if "path" in dependency:
        crate = dependency["path"] = _relative(Path(dependency["path"]), folder)
    else:
        crate = f"{found.package}@{dependency['version'].lstrip('=')}"
    if found.preserve_order and not settings.preserve_order:
        top["preserve_order"] = True
    extract = top.setdefault("extract", tomlkit.table())
    _set(extract, "crate", crate, "")
    _set(extract, "types", list(wishes.types), [])
    _set(extract, "features", list(wishes.features), [])
    _set(extract, "default_features", wishes.default_features, True)
    _set(extract, "out", _relative(found.schema, folder), "")
    conform = top.setdefault("conform", tomlkit.table(is_super_table=True))
    crates = conform.setdefault("dependencies", tomlkit.table())
    if found.package not in crates or wishes != settings.extract:
        _set(crates, found.package, _inline(dependency), None)
    types = conform.setdefault("types", tomlkit.table())
    for name, old in settings.conform.types.items():
        is_of_this_crate = old.rust.startswith(f"{found.library}::")
        if is_of_this_crate and name not in found.defined:
            del types[name]
            conform.get("samples", {}).pop(name, None)
    for name, new in found.types.items():
        old = settings.conform.types.get(name, new)
        has_moved = old.rust != new.rust and old.rust.startswith(f"{found.library}::")
        if name not in types or has_moved:
            entry = {"rust": new.rust, "compare": old.compare}
            types[name] = new.rust if old.compare == "bytes" else _inline(entry)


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
