"""Copies of packages in the cache, to which we can add code. Their own files never change.

A copy has the layout of its original. It holds only the files that differ, and links
to all else, so that paths such as ``include_str!("../../README.md")`` still lead somewhere.
"""

from __future__ import annotations

import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import tomlkit

from ..common.textfiles import read_toml, repository_root
from .packages import Packages
from .programs import write_if_changed

_MANIFEST = "Cargo.toml"


class Copies:
    """Copies of every local package of a build, and of the ``published`` ones that are named.

    ``manifests`` has their manifests by original path, for the caller to change.
    """

    def __init__(self, home: Path, packages: Packages, published: Iterable[str]):
        self._home, self._packages = home, packages
        self.manifests: dict[Path, dict[str, Any]] = {}
        self._tops: set[Path] = set()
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
                "path": str(self.path(packages.folder(package))),
            }

    def path(self, original: Path) -> Path:
        """Return where the copy of a file or a folder is."""
        return self._home / original.relative_to(original.anchor)

    def manifest_of(self, package: str) -> dict[str, Any]:
        return self.manifests[self._packages.folder(package) / _MANIFEST]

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
            holders += [
                above for above in folder.parents if (above / _MANIFEST).exists()
            ]
            self._tops.update([folder.parent, repository_root(folder) or folder])
        for holder in holders:
            self._tops.add(holder)
            manifest = read_toml(holder / _MANIFEST)
            self.manifests[holder / _MANIFEST] = self._relocated(manifest)

    def _relocated(self, table: Any) -> Any:
        """Return a manifest whose dependencies on absolute paths lead to the copies."""
        if not isinstance(table, dict):
            return table
        found = {key: self._relocated(value) for key, value in table.items()}
        if isinstance(path := found.get("path"), str) and Path(path).is_absolute():
            if Path(path).is_dir():
                found["path"] = str(self.path(Path(path)))
        return found

    def write(self, changed: Mapping[Path, str]) -> None:
        """Bring the copies up to date. ``changed`` has new texts by original path."""
        files = {path: tomlkit.dumps(table) for path, table in self.manifests.items()}
        files |= changed
        self._tops.update(path.parent for path in changed)
        folders = {folder for path in files for folder in path.parents}
        for folder in sorted(folders):
            if self.path(folder).is_symlink():
                self.path(folder).unlink()
            self.path(folder).mkdir(parents=True, exist_ok=True)
            if any(folder.is_relative_to(top) for top in self._tops):
                self._link_all(folder, but={*files, *folders})
        for path, text in files.items():
            if self.path(path).is_symlink():
                self.path(path).unlink()
            write_if_changed(self.path(path), text)

    def _link_all(self, folder: Path, but: set[Path]) -> None:
        wanted = {self.path(path): path for path in folder.iterdir() if path not in but}
        own = set(map(self.path, but))
        for present in self.path(folder).iterdir():
            if present.is_symlink() and present in wanted:
                del wanted[present]
            elif present.is_dir() and not present.is_symlink() and present not in own:
                shutil.rmtree(present)
            elif present not in own:
                present.unlink()
        for link, original in wanted.items():
            link.symlink_to(original, target_is_directory=original.is_dir())
