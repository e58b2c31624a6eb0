"""Copies of packages in the cache, to which we can add code."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import tomlkit

from ..common.textfiles import read_toml
from .mirrors import MANIFEST, Mirror
from .packages import Packages


class Copies:
    """Copies of every local package of a build, and of the ``published`` ones that are named.

    ``manifests`` has their manifests by original path, for the caller to change.
    """

    def __init__(self, home: Path, packages: Packages, published: Iterable[str]):
        self._home, self._packages = home, packages
        self.mirror = Mirror(home)
        self._folders = {packages.folder(package) for package in packages.local}
        self.manifests: dict[Path, dict[str, Any]] = {}
        # The packages of one git repository refer to each other by path.
        repositories = {packages.repository(package) for package in published} - {None}
        patched = {*published}
        patched.update(p for p in packages if packages.repository(p) in repositories)
        for package in sorted(packages.local | patched):
            self._add(package)
        patches = self.manifest_of(packages.root).setdefault("patch", {})
        for number, package in enumerate(sorted(patched)):
            patches.setdefault(packages.patch_source(package), {})[f"copy{number}"] = {
                "package": packages.name(package),
                "path": str(self.mirror.path(packages.folder(package))),
            }

    def manifest_of(self, package: str) -> dict[str, Any]:
        return self.manifests[self._packages.folder(package) / MANIFEST]

    def dependency_on(self, package: str) -> dict[str, Any]:
        """Return a dependency on a package, or on its copy, that turns on no feature."""
        return dict(self._relocated(self._packages.dependency_on(package)))

    def _add(self, package: str) -> None:
        folder = self._packages.folder(package)
        holders = [folder]
        # A package from a registry is complete in itself, and so are those that we wrote.
        is_local = package in self._packages.local
        if self._packages.repository(package) or (
            is_local and not folder.is_relative_to(self._home.parent)
        ):
            holders += self.mirror.include_surroundings(folder)
        if self._packages.is_binary(package):
            self.mirror.include_surroundings(self._packages.source_folder(package))
        for holder in holders:
            manifest = read_toml(holder / MANIFEST)
            self.manifests[holder / MANIFEST] = self._relocated(manifest)

    def _relocated(self, table: Any) -> Any:
        """Return a manifest whose absolute paths lead to the copies."""
        if not isinstance(table, dict):
            return table
        found = {key: self._relocated(value) for key, value in table.items()}
        if isinstance(path := found.get("path"), str) and Path(path).is_absolute():
            # A patch may name a package that this build does not use, and that has no copy.
            if Path(path).is_file() or Path(os.path.normpath(path)) in self._folders:
                found["path"] = str(self.mirror.path(Path(path)))
        return found

    def write(self, changed: Mapping[Path, str]) -> None:
        """Bring the copies up to date. ``changed`` has new texts by original path."""
        files = {path: tomlkit.dumps(table) for path, table in self.manifests.items()}
        self.mirror.write({**files, **changed})
