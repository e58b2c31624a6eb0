"""The strings that the tracer offers: common formats, and the literals in a crate's source.

They are only tried. What counts is how the compiled crate answers.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from tree_sitter import Node, Query, QueryCursor

from ..rust import syntax
from ..rust.model import Source

_WORDS = ("qZ", "a", "", "1", "42", "1.5", "ab-cd", "ab_cd", "AB", "a b", "true")
_ADDRESSES = ("https://example.com/a", "file:///a/b.txt", "/a/b", "a@example.com")
_HOSTS = ("example.com", "192.0.2.1", "192.0.2.0/24", "192.0.2.1:80", "::1", "[::1]:80")
_CODES = ("1.2.3", "1.2", "v1", "text/plain", "a:b", "en-US", "en", "USD", "#0a1b2c")
_DAY, _TIME = "2001-02-03", "04:05:06"
_MOMENTS = (
    *(f"{_DAY}T{_TIME}{zone}" for zone in ("Z", ".789+01:00", "")),
    *(f"{_DAY} {_TIME}{rest}" for rest in ("", ".0", ".0 +01:00:00")),
    f"Sat, 03 Feb 2001 {_TIME} +0000",
)
_TIMES = (_DAY, _TIME, f"{_TIME}.0", "04:05", "2001-02", "03/02/2001")
_ZONES_AND_SPANS = ("UTC", "+01:00:00", "5s", "1h", "PT5S")
_IDS = ("67e55044-10b1-426f-9247-bb680e5fe0c8", "01ARZ3NDEKTSV4RRFFQ69G5FAV")
_ENCODED = (
    *("0a" * length for length in (2, 4, 8, 12, 16, 20, 32, 64)),
    *("0x" + "0a" * length for length in (1, 20, 32)),
    *("AQID", "{}", "[]"),
)
COMMON_TEXTS = (
    _WORDS + _ADDRESSES + _HOSTS + _CODES + _MOMENTS + _TIMES + _ZONES_AND_SPANS
) + (_IDS + _ENCODED)

_LITERALS = Query(
    syntax.RUST, "[(string_literal) (raw_string_literal) (integer_literal)] @literal"
)
_PLACEHOLDER = re.compile(r"\{[^{}]*\}")
_DIGITS = re.compile(r"0x[\da-fA-F]+|0o[0-7]+|0b[01]+|\d+")
_MOST = 200
_LONGEST = 120


def near(sources: Iterable[Source]) -> list[str]:
    """Return the literals in the files of some lines as texts, the nearest first."""
    found = sorted(
        (abs(line - source.line), text)
        for source in set(sources)
        for line, text in in_file(source.file)
        if len(text) <= _LONGEST
    )
    # A format string shows what a reader may take, once its gaps are filled.
    texts = (_PLACEHOLDER.sub("1", text) for _, text in found)
    return list(dict.fromkeys(texts))[:_MOST]


def in_file(file: Path) -> list[tuple[int, str]]:
    """Return the strings and integers of a Rust file, each with its line."""
    return _in_source(file.read_bytes()) if file.is_file() else []


@lru_cache(maxsize=256)
def _in_source(source: bytes) -> list[tuple[int, str]]:
    root = syntax.parse(source.decode(errors="replace"))
    nodes = QueryCursor(_LITERALS).captures(root).get("literal", [])
    return sorted((n.start_point.row + 1, text) for n in nodes for text in _texts(n))


def _texts(node: Node) -> Iterator[str]:
    token = syntax.text_of(node)
    if node.type != "integer_literal":
        yield syntax.string_value(token.lstrip("bc"))
    elif digits := _DIGITS.match(token.replace("_", "")):
        yield str(int(digits[0], 10 if digits[0].isdecimal() else 0))
