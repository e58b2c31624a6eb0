"""File names that every common file system can hold side by side."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection

from ..common.graph import digest
from ..lower import characters

_WINDOWS_DEVICE = re.compile(
    r"con|prn|aux|nul|(com|lpt)[0-9]", re.ASCII | re.IGNORECASE
)
# File systems allow 255 bytes, but on Windows the whole path must fit in 260 characters.
_LONGEST_BYTES = 100
_DIGEST_LENGTH = 8


def is_portable(stem: str) -> bool:
    return len(stem.encode()) <= _LONGEST_BYTES and not _WINDOWS_DEVICE.fullmatch(stem)


def schema_paths(names: Collection[str]) -> dict[str, str]:
    """Return the path of each root's schema in an export."""
    return {name: f"schemas/{stem}.schema.json" for name, stem in _stems(names).items()}


def definition_paths(names: Collection[str]) -> dict[str, str]:
    """Return the path of each named type's own schema in an export."""
    stems = _stems(names).items()
    return {name: f"definitions/{stem}.schema.json" for name, stem in stems}


def case_paths(names: Collection[str]) -> dict[str, str]:
    """Return the path of each type's cases in an export."""
    return {name: f"cases/{stem}.jsonl" for name, stem in _stems(names).items()}


def _stems(names: Collection[str]) -> dict[str, str]:
    """Return the name of each type's file, without its suffix.

    A file has its type's name where it can. Otherwise a digest of the name is added,
    after a hyphen, which no type's name holds.
    """
    uses = Counter(map(_folded, names))
    stems = {}
    for name in names:
        stem = name
        if uses[_folded(name)] > 1 or not is_portable(name):
            start = name.encode()[: _LONGEST_BYTES - _DIGEST_LENGTH - 1]
            stem = f"{start.decode(errors='ignore')}-{digest(name)[:_DIGEST_LENGTH]}"
        stems[name] = stem
    return stems


def _folded(name: str) -> str:
    """Return a name as a file system that ignores case and Unicode forms sees it."""
    return characters.normalize(characters.upper(name).casefold())
