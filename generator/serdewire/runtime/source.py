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
        self.raw_values: list[Any] = []

    def without_raw_values(self) -> str:
        """Return the text with a 0 in place of each value that was taken as raw JSON."""
        spans = {
            (s.start, s.stop) for v in self.raw_values if (s := self.spans.get(id(v)))
        }
        parts, at = [], 0
        for start, stop in sorted(spans):
            if start >= at:
                parts.append(self.text[at:start])
                at = stop
        return "0".join([*parts, self.text[at:]])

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
def keeping_source(data: bytes | str, tree: Any) -> Iterator[_Source]:
    token = _current.set(source := _Source(data, tree))
    try:
        yield source
    finally:
        _current.reset(token)


def raw_source_of(value: Any) -> str | None:
    """Return ``source_of`` a value, and note that its text is passed on unchecked."""
    if source := _current.get():
        source.raw_values.append(value)
    return source_of(value)


def source_of(value: Any) -> str | None:
    """Return the text of a part of the tree that is being decoded, if there was text."""
    source = _current.get()
    span = source.spans.get(id(value)) if source else None
    return source.text[span] if source and span else None
