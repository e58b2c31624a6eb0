"""Keeping what we write apart from the schemas that we read."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path

from ..common.textfiles import label
from ..errors import SerdewireError
from .files import schema_files


def refuse_overlap(
    out: Path,
    sources: Sequence[Path],
    files: Iterable[Path],
    *,
    is_export: bool = False,
) -> None:
    """Refuse an output folder that would change what a later run reads.

    ``files`` are all that were read, by ``$ref`` too. A subfolder of a source is fine,
    since the search for schemas passes over our output. A package may also hold
    schemas in a subfolder. An export may not, because it is read in their place.
    """
    for source in sources:
        if _is_same(source, out):
            raise SerdewireError(
                label(out), "is also the input; write to another folder"
            )
    # The search of a parent folder skips our output, so it would miss schemas in it.
    above = [s for s in sources if s.is_dir() and _contains(s, out)]
    searched = {file.resolve() for file in schema_files(above)}
    for file in files:
        for folder in {file.parent.resolve(), file.resolve().parent}:
            at_any_depth = is_export or file.resolve() in searched
            written = out if at_any_depth else out / "_runtime"
            if _is_same(folder, out) or _contains(written, folder):
                message = f"holds the input {label(file)}; write to another folder"
                raise SerdewireError(label(out), message)


def _is_same(a: Path, b: Path) -> bool:
    """Ask the file system, which knows of links and of names that differ by case."""
    a, b = a.resolve(), b.resolve()
    return a.exists() and b.exists() and a.samefile(b)


def _contains(folder: Path, path: Path) -> bool:
    path = path.resolve()
    return folder.resolve().is_dir() and any(
        _is_same(folder, p) for p in (path, *path.parents)
    )
