"""Which old schema file each new one was, judged by what they hold.

git's own detection is not used: it sees no untracked file, and it compares lines, so
it misses a small or reformatted schema.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ...errors import SerdewireError
from ...schemas.files import read_document

_MIN_SIMILARITY = 0.5


def renamed_files(old: Iterable[Path], new: Iterable[Path]) -> dict[Path, Path]:
    """Pair old files with new ones of the same name or mostly the same content."""
    before, after = ({path: _features(path) for path in side} for side in (old, new))
    scores = [
        (2 * len(ours & theirs) / (len(ours) + len(theirs) or 1), a, b)
        for a, ours in before.items()
        for b, theirs in after.items()
    ]
    pairs: dict[Path, Path] = {}
    for score, a, b in sorted(scores, key=lambda s: (s[1].name != s[2].name, -s[0])):
        is_alike = a.name == b.name or score >= _MIN_SIMILARITY
        if is_alike and a not in pairs and b not in pairs.values():
            pairs[a] = b
    return pairs


def _features(path: Path) -> set[str]:
    try:
        return set(_features_in(read_document(path), ""))
    except SerdewireError:
        return set()


def _features_in(value: Any, pointer: str) -> Iterator[str]:
    """Yield each scalar with its pointer. A ``type`` keyword also counts by itself."""
    if isinstance(value, dict):
        for key, item in value.items():
            if key != "$schema":
                yield from _features_in(item, f"{pointer}/{key}")
    elif isinstance(value, list):
        for item in value:
            yield from _features_in(item, pointer)
    else:
        yield f"{pointer}={value!r}"
        # Unrelated schemas share "type": "object", so that must not count twice.
        if pointer.endswith("/type") and value != "object":
            yield pointer
