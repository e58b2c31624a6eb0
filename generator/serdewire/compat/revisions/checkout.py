"""A copy of one commit, into which files are fetched as they are needed."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable
from pathlib import Path

from ...errors import SerdewireError
from .git import Entry, Repository


class Checkout:
    """The commit ``ref``, with its submodules, in the empty folder ``root``.

    All of its symbolic links are there from the start, so a path resolves as it did
    then. Fetching a folder copies only the files that have one of ``suffixes``.
    """

    def __init__(
        self, repository: Repository, ref: str, root: Path, suffixes: Collection[str]
    ) -> None:
        self.ref, self.root, self.top = ref, root, repository.top
        self._suffixes = suffixes
        self._files: dict[Path, tuple[Repository, Entry]] = {}
        self._links: dict[Path, Path] = {}
        self._fetched: set[Path] = set()
        self.missing_submodules: list[Path] = []
        self._list(repository, repository.commit(ref), root)
        # All folders come first, so that no link can lead a later one out of the copy.
        for link in self._links:
            link.parent.mkdir(parents=True, exist_ok=True)
        for link, target in self._links.items():
            link.symlink_to(self.copy_of(target))

    def _list(self, repository: Repository, commit: str, folder: Path) -> None:
        links: dict[Path, Entry] = {}
        for name, entry in repository.entries(commit):
            if ".." in name.parts or name.is_absolute():
                continue
            if entry.is_submodule:
                self._list_submodule(repository.top / name, entry.id, folder / name)
            elif entry.is_link:
                links[folder / name] = entry
            else:
                self._files[folder / name] = repository, entry
        targets = repository.contents(list(links.values())) if links else ()
        for link, target in zip(links, targets, strict=True):
            self._links[link] = Path(os.fsdecode(target))

    def _list_submodule(self, home: Path, commit: str, folder: Path) -> None:
        try:
            if (home / ".git").exists():
                return self._list(Repository(home, self.ref), commit, folder)
        except SerdewireError:
            pass  # It is an error only if a schema turns out to be in there.
        self.missing_submodules.append(folder)

    def copy_of(self, path: Path) -> Path:
        """Return where a path of the working tree is in the copy. Others are kept."""
        is_inside = path.is_relative_to(self.top)
        return self.root / path.relative_to(self.top) if is_inside else path

    def label(self, path: Path) -> str:
        """Return a path of the copy as messages show it. Raise if it leads out of the copy."""
        target = Path(os.path.realpath(path))
        if target.is_relative_to(self.root):
            return f"{self.ref}:{target.relative_to(self.root).as_posix()}"
        name = path.relative_to(self.root) if path.is_relative_to(self.root) else path
        message = "leads out of the repository, so git cannot tell what it held"
        raise SerdewireError(f"{self.ref}:{name}", f"{message}; give OLD and NEW")

    def fetch(self, source: Path) -> bool:
        """Copy a folder, or a file and its neighbours. Tell whether the commit has it."""
        self.label(source)  # This refuses a path that leads out of the repository.
        target = Path(os.path.realpath(source))
        for submodule in self.missing_submodules:
            if target.is_relative_to(submodule) or submodule.is_relative_to(target):
                raise self.missing_submodule_error(submodule)
        if target in self._files:
            folders = {target.parent, source.parent.resolve()}
            nearby = [p for p in (*self._files, *self._links) if p.parent in folders]
            self.copy([target])
        else:
            nearby = [p for p in (*self._files, *self._links) if target in p.parents]
            for folder in {path.parent for path in nearby}:
                folder.mkdir(parents=True, exist_ok=True)
        self.copy(filter(self._is_wanted, nearby))
        return source.exists()

    def fetch_everything(self) -> None:
        self.copy(filter(self._is_wanted, (*self._files, *self._links)))

    def removed_files(self) -> list[Path]:
        """Return the files that may be schemas, and are no longer in the working tree."""
        return [
            path
            for path in filter(self._is_wanted, self._files)
            if not os.path.lexists(self.top / path.relative_to(self.root))
        ]

    def copy(self, paths: Iterable[Path]) -> None:
        """Copy those of the files that the commit has, following links."""
        targets = {Path(os.path.realpath(path)) for path in paths}
        by_repository: dict[Repository, list[Path]] = {}
        for path in sorted((targets & self._files.keys()) - self._fetched):
            by_repository.setdefault(self._files[path][0], []).append(path)
        for repository, files in by_repository.items():
            contents = repository.contents([self._files[path][1] for path in files])
            for path, data in zip(files, contents, strict=True):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
            self._fetched.update(files)

    def missing_submodule_error(self, submodule: Path) -> SerdewireError:
        message = "is a submodule whose commit is not here; check it out and fetch it"
        return SerdewireError(self.label(submodule), message)

    def _is_wanted(self, path: Path) -> bool:
        return path.suffix.lower() in self._suffixes
