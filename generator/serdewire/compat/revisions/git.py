"""Asking git about a repository and its commits."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ...common.textfiles import repository_root
from ...errors import SerdewireError

# git sets these for a hook, and they are right only in the folder where the hook starts.
_LOCATIONS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE")


class Entry(NamedTuple):
    """A file, a symbolic link or a submodule in a commit."""

    mode: str
    id: str

    @property
    def is_link(self) -> bool:
        return self.mode == "120000"

    @property
    def is_submodule(self) -> bool:
        return self.mode == "160000"


class Repository:
    """The repository that holds ``folder``. Errors are reported at ``place``."""

    def __init__(self, folder: Path, place: str) -> None:
        self._place = place
        self._environment = dict(os.environ)
        is_found_by_folder = repository_root(folder) is not None
        for name in _LOCATIONS:
            if (value := self._environment.pop(name, "")) and not is_found_by_folder:
                self._environment[name] = os.path.abspath(value)
        self.top = folder
        failure = f"{folder} is in no git repository; give OLD and NEW"
        self.top = Path(self._line(failure, "rev-parse", "--show-toplevel")).resolve()

    def superproject(self) -> Repository | None:
        """Return the repository of which this one is a submodule."""
        option = "--show-superproject-working-tree"
        folder = self._line("git cannot read this repository", "rev-parse", option)
        return Repository(Path(folder), self._place) if folder else None

    def commit(self, ref: str) -> str:
        """Return the id of a commit. ``REF...`` is the merge base of REF and HEAD."""
        failure = "git knows no such commit here; check the name, or fetch it"
        name = f"{ref.removesuffix('...')}^{{commit}}"
        commit = self._line(failure, "rev-parse", "--verify", "--end-of-options", name)
        if not ref.endswith("..."):
            return commit
        failure = "git finds no merge base with HEAD; fetch the whole history"
        return self._line(failure, "merge-base", commit, "HEAD")

    def entries(self, commit: str) -> Iterator[tuple[Path, Entry]]:
        listing = self._run(f"git cannot list {commit}", "ls-tree", "-rz", commit)
        for line in filter(None, listing.split(b"\0")):
            header, _, name = line.partition(b"\t")
            mode, _, object_id = header.decode().split()
            yield Path(os.fsdecode(name)), Entry(mode, object_id)

    def contents(self, entries: Sequence[Entry]) -> Iterator[bytes]:
        """Yield the bytes of each file, or the target of each link."""
        failure = "git cannot read a file of that commit; fetch it"
        ids = "".join(f"{entry.id}\n" for entry in entries).encode()
        output = self._run(failure, "cat-file", "--batch", stdin=ids)
        at = 0
        for _ in entries:
            start = output.index(b"\n", at) + 1
            size = output[at:start].split()[-1]
            if not size.isdigit():
                raise SerdewireError(self._place, failure)
            end = start + int(size)
            yield output[start:end]
            at = end + 1

    def _line(self, failure: str, *arguments: str) -> str:
        return os.fsdecode(self._run(failure, *arguments).rstrip(b"\n"))

    def _run(self, failure: str, *arguments: str, stdin: bytes = b"") -> bytes:
        try:
            done = subprocess.run(
                ["git", *arguments],
                cwd=self.top,
                env=self._environment,
                input=stdin,
                capture_output=True,
            )
        except FileNotFoundError:
            message = "git is not on PATH; give OLD and NEW"
            raise SerdewireError(self._place, message) from None
        if done.returncode:
            cause = done.stderr.decode(errors="replace").strip()
            raise SerdewireError(self._place, failure, cause)
        return done.stdout
