"""The schemas as they stood at a git ref."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Iterable
from pathlib import Path

from ..errors import SerdewireError


def _git(folder: Path, place: str, *arguments: str, given: bytes = b"") -> bytes:
    try:
        done = subprocess.run(
            ["git", *arguments], cwd=folder, input=given, capture_output=True
        )
    except FileNotFoundError:
        raise SerdewireError(place, "git is not on PATH; give OLD and NEW") from None
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip()
        message = "git knows no such commit here; check the name, or fetch it"
        raise SerdewireError(place, message, cause)
    return done.stdout


def check_out(
    ref: str, sources: Iterable[Path], into: Path, *, everything: bool
) -> list[Path]:
    """Copy JSON files from a commit, and return where the sources that it has are now.

    Those are the files in the sources' folders, or else all of the repository's.
    """
    paths, place = [source.resolve() for source in sources], f"--against {ref}"
    folders = [path if path.is_dir() else path.parent for path in paths]
    top = Path(
        os.fsdecode(
            _git(folders[0], place, "rev-parse", "--show-toplevel").rstrip(b"\n")
        )
    )
    if outside := [path for path in paths if not path.is_relative_to(top)]:
        raise SerdewireError(outside[0], f"is not in the git repository {top}")
    commit = _git(
        top, place, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}"
    )
    within = [] if everything else [str(folder.relative_to(top)) for folder in folders]
    listing = _git(
        top,
        place,
        "--literal-pathspecs",
        "ls-tree",
        "-rz",
        commit.decode().strip(),
        "--",
        *within,
    )
    blobs = {}
    for entry in filter(None, listing.split(b"\0")):
        about, _, spelled = entry.partition(b"\t")
        name = Path(os.fsdecode(spelled))
        is_wanted = name.suffix.lower() == ".json" or top / name in paths
        if about.startswith(b"100") and is_wanted and ".." not in name.parts:
            blobs[name] = about.split()[2]
    wanted = b"".join(blob + b"\n" for blob in blobs.values())
    contents, at = _git(top, place, "cat-file", "--batch", given=wanted), 0
    for name in blobs:
        start = contents.index(b"\n", at) + 1
        end = start + int(contents[at:start].split()[2])
        (into / name).parent.mkdir(parents=True, exist_ok=True)
        (into / name).write_bytes(contents[start:end])
        at = end + 1
    found = [copy for path in paths if (copy := into / path.relative_to(top)).exists()]
    if not found:
        raise SerdewireError(place, f"that commit has no {paths[0].relative_to(top)}")
    return found
