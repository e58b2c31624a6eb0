"""Finding the part of an input at which serde_json's error points."""

from __future__ import annotations

import re

from ...samples import trees
from ...samples.trees import Path

_POSITION = re.compile(r" at line 1 column (\d+)$")
_TOKENS = re.compile(rb'"(?:[^"\\]|\\.)*"|[\[\]{},]')


def refused_path(text: str, error: str) -> Path:
    """Return the path at the error's column, or the top if it has none.

    For a value that serde has to buffer, as in an untagged enum, that is the whole value.
    """
    position = _POSITION.search(error)
    before = text.encode(errors="replace")[: int(position[1]) if position else 0]
    steps: list[str | int | None] = []  # None is an object whose next key is to come.
    for token in _TOKENS.findall(before):
        last = steps[-1] if steps else ""
        if token in (b"[", b"{"):
            steps.append(0 if token == b"[" else None)
        elif token in (b"]", b"}"):
            del steps[-1:]
        elif token == b",":
            steps[-1:] = [last + 1 if isinstance(last, int) else None]
        elif last is None:
            key = trees.read(token.decode())
            steps[-1] = key if isinstance(key, str) else ""
    return tuple(step for step in steps if step is not None)
