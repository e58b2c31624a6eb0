"""black, on just those statements that it might change.

black takes a second for a few thousand lines. We write in its style, so it changes only
a line that grew too long, or one that holds a user's odd text. The tests run black on
whole packages to hold us to that.
"""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

from ..common.cache import Cache
from .literals import WIDTH

_NEEDS_BLACK = re.compile(
    r"""
    [^ -\[\]-~\n]             # A backslash may need other quotes, and other scripts are wide.
    | \de\+                   # black drops the plus from an exponent.
    | \"\"\"(?:[ ]|.*\n+[ ]{5})  # It strips and dedents a docstring.
    """,
    re.VERBOSE,
)
_cache: ContextVar[Cache | None] = ContextVar("cache", default=None)


@contextmanager
def caching_in(cache: Cache) -> Iterator[None]:
    """Keep black's results between runs, so that most runs need not even import it."""
    token = _cache.set(cache)
    try:
        yield
    finally:
        _cache.reset(token)


def formatted(statement: str, indent: int = 0) -> str:
    """Return a statement as black would write it at an indent, with no line end."""
    width = WIDTH - indent
    if max(map(len, statement.split("\n"))) > width or _NEEDS_BLACK.search(statement):
        statement = _cached_black(statement, width)
    return textwrap.indent(statement, " " * indent) if indent else statement


def _cached_black(statement: str, width: int) -> str:
    if (cache := _cache.get()) is None:
        return _black(statement, width)
    key = f"black {width} {statement}"
    text = cache.get(key) or _black(statement, width)
    cache.put(key, text)
    return text


@lru_cache(maxsize=4096)
def _black(statement: str, width: int) -> str:
    import black  # Slow to import, and often not needed.

    mode = black.Mode({black.mode.TargetVersion.PY311}, line_length=width)
    return black.format_str(statement, mode=mode).rstrip("\n")
