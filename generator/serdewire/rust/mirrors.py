"""Folders in the cache that stand for the user's, whose own files never change."""

from __future__ import annotations

import shutil
from collections.abc import Mapping
from pathlib import Path

from ..common.textfiles import repository_root
from .programs import write_if_changed

MANIFEST = "Cargo.toml"


class Mirror:
    """A tree under ``home`` with the layout of its original.

    It holds only the files that differ, and links to all else, so that paths such as
    ``include_str!("../../README.md")`` still lead somewhere.
    """

    def __init__(self, home: Path) -> None:
        self._home = home
        self._tops: set[Path] = set()

    def path(self, original: Path) -> Path:
        """Return where the copy of a file or a folder is."""
        return self._home / original.relative_to(original.anchor)

    def with_original_paths(self, text: str) -> str:
        """Return a text, such as the compiler's, with the originals in place of the copies."""
        return text.replace(str(self._home), "")

    def include_surroundings(self, package: Path) -> list[Path]:
        """Link to what lies around a package, and return the folders above with a manifest."""
        holders = [above for above in package.parents if (above / MANIFEST).exists()]
        self._tops.update(
            [*holders, package.parent, repository_root(package) or package]
        )
        return holders

    def write(self, files: Mapping[Path, str]) -> None:
        """Bring the tree up to date. ``files`` has new texts by original path."""
        tops = self._tops | {path.parent for path in files}
        folders = {folder for path in files for folder in path.parents}
        for folder in sorted(folders):
            if self.path(folder).is_symlink():
                self.path(folder).unlink()
            self.path(folder).mkdir(parents=True, exist_ok=True)
            if any(folder.is_relative_to(top) for top in tops):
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
