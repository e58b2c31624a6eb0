"""What the workspaces of local crates say about how they are built."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeAlias

from ..common.textfiles import read_text, read_toml
from .commands import Cargo

Dependencies: TypeAlias = Mapping[str, Mapping[str, Any]]
"""Crates by name, each with a table as in Cargo.toml. Paths are absolute."""

_RESOLVERS = {"2015": "1", "2018": "1", "2021": "2"}


@dataclass
class Workspace:
    """``members`` are package names by folder, and ``lock`` is Cargo.lock's text."""

    members: dict[Path, str] = field(default_factory=dict)
    patch: dict[str, dict[str, Any]] = field(default_factory=dict)
    replace: dict[str, Any] = field(default_factory=dict)
    resolver: str = "2"
    lock: str = ""


def describe(cargo: Cargo, crate: Path) -> Any:
    """Return cargo's metadata of the workspace that a folder belongs to."""
    # Without dependencies, cargo resolves nothing and so writes no lock file.
    command = "metadata", "--format-version=1", "--no-deps"
    local = replace(cargo, folder=crate) if crate.is_dir() else cargo
    return json.loads(local.run(*command, manifest=crate / "Cargo.toml"))


def read_workspace(cargo: Cargo, crates: list[Path]) -> Workspace:
    """Return the workspace of some crates. If they have several, the first one wins."""
    found = Workspace()
    for crate in crates:
        if crate.resolve() in found.members:
            continue
        metadata = describe(cargo, crate)
        root = Path(metadata["workspace_root"])
        manifest = read_toml(root / "Cargo.toml")
        if not found.members:
            found.resolver = _resolver(manifest, metadata["packages"], root)
        for package in metadata["packages"]:
            folder = Path(package["manifest_path"]).parent.resolve()
            found.members[folder] = package["name"]
        for source, table in manifest.get("patch", {}).items():
            found.patch[source] = _anchored(table, root) | found.patch.get(source, {})
        found.replace = _anchored(manifest.get("replace", {}), root) | found.replace
        if not found.lock and (root / "Cargo.lock").is_file():
            found.lock = read_text(root / "Cargo.lock")
    return found


def _resolver(manifest: dict[str, Any], packages: list[Any], root: Path) -> str:
    """Return the version of cargo's feature resolver that a workspace uses."""
    for table in ("workspace", "package"):
        if "resolver" in manifest.get(table, {}):
            return str(manifest[table]["resolver"])
    for package in packages:
        if Path(package["manifest_path"]).parent == root:
            return _RESOLVERS.get(package["edition"], "3")
    return "1"


def _anchored(dependencies: dict[str, Any], root: Path) -> dict[str, Any]:
    """Make the paths absolute, so that they hold in a manifest elsewhere."""
    return {
        name: (
            table | {"path": str((root / table["path"]).resolve())}
            if isinstance(table, dict) and "path" in table
            else table
        )
        for name, table in dependencies.items()
    }
