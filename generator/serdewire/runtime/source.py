"""The text that a parsed value came from, for the few shapes that need more than its value."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from typing import Any

from .values import pairs_of

_PUNCTUATION = re.compile(r"[\s,:]*")
_SCALAR = re.compile(r'"(?:[^"\\]++|\\.)*+"|[^\s,\]}]*')


class _Source:
    """Valid JSON text, and the tree that parsing made of it."""

    def __init__(self, data: bytes | str, tree: Any) -> None:
        self._data, self._tree = data, tree

    @cached_property
    def text(self) -> str:
        return self._data if isinstance(self._data, str) else bytes(self._data).decode()

    @cached_property
    def spans(self) -> dict[int, slice]:
        """Where each value of the tree stands in the text, by the value's identity."""
        spans: dict[int, slice] = {}

        def past(pattern: re.Pattern[str], at: int) -> int:
            match = pattern.match(self.text, at)
            return match.end() if match else at

        def scan(value: Any, at: int) -> int:
            start = at = past(_PUNCTUATION, at)
            if isinstance(value, dict | list):
                at += 1
                is_object = isinstance(value, dict)
                members = (
                    pairs_of(value) if isinstance(value, dict) else enumerate(value)
                )
                for _, item in members:
                    at = past(_SCALAR, past(_PUNCTUATION, at)) if is_object else at
                    at = scan(item, at)
                at = past(_PUNCTUATION, at) + 1
            else:
                at = past(_SCALAR, at)
            spans[id(value)] = slice(start, at)
            return at

        scan(self._tree, 0)
        return spans


_current: ContextVar[_Source | None] = ContextVar("source", default=None)


@contextmanager
def keeping_source(data: bytes | str, tree: Any) -> Iterator[None]:
    token = _current.set(_Source(data, tree))
    try:
        yield
    finally:
        _current.reset(token)


def source_of(value: Any) -> str | None:
    """Return the text of a part of the tree that is being decoded, if there was text."""
    source = _current.get()
    span = source.spans.get(id(value)) if source else None
    return source.text[span] if source and span else None
