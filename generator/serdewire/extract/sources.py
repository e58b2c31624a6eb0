"""Noticing that the Rust files of an extraction were saved."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..settings import ExtractSettings
from .members import folder_of

_CARGO_FILES = ("Cargo.toml", "Cargo.lock")


class Sources:
    """The files of the user's packages, as they were when they were last read."""

    def __init__(self) -> None:
        self._folders: set[Path] = set()
        self._seen: dict[Path, int] = {}

    @contextmanager
    def reading(self, wishes: ExtractSettings) -> Iterator[set[Path]]:
        """Surround an extraction, which adds the folders that it read to the yielded set.

        A save while it runs counts as a change, and so does any save after it has failed.
        """
        self._seen = _times(self._folders)
        if wishes.crate and (folder := folder_of(wishes)):
            self._add({folder})
        found: set[Path] = set()
        yield found
        self._add(found)

    def changed(self) -> bool:
        return _times(self._folders) != self._seen

    def _add(self, folders: set[Path]) -> None:
        self._seen = _times(folders - self._folders) | self._seen
        self._folders |= folders


def _times(folders: Iterable[Path]) -> dict[Path, int]:
    """Return when each Rust file was written, and each manifest that they may inherit from."""
    found = {}
    for folder in folders:
        above = (parent / name for parent in folder.parents for name in _CARGO_FILES)
        for file in (*rust_files(folder), *above):
            with suppress(OSError):
                found[file] = file.stat().st_mtime_ns
    return found


def rust_files(folder: Path) -> Iterator[Path]:
    """Yield the Rust files and cargo's files in a folder, and none that a tool wrote."""
    for parent, folders, names in os.walk(folder):
        # Cargo's target folder has this tag, wherever it is.
        if "CACHEDIR.TAG" in names or "pyvenv.cfg" in names:
            folders.clear()
            continue
        folders[:] = [n for n in folders if n[0] != "." and n != "node_modules"]
        own = (name for name in names if name.endswith(".rs") or name in _CARGO_FILES)
        yield from (Path(parent, name) for name in own)
