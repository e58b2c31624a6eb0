"""Values worth trying: common formats, and the literals in a crate's source."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ..rust.model import Source
from ..rust.syntax import string_value

FREE_TEXTS = ("Zq 7/%{é} \\", " qZ", "", " ", "q", "q" * 300)
"""Only a type that takes any string reads all of these and writes them back."""

KEY_PREFIXES = ("x-", "X-", "x_", *"_$@/#")

FORMATTED_TEXTS = (
    *(
        "https://example.com/a",
        "file:///a/b.txt",
        "a",
        "ab-cd",
        "ab_cd",
        "AB",
        "1",
        "42",
    ),
    *("1.5", "1.2.3", "1.2", "v1", "a@example.com", "example.com", "text/plain", "a:b"),
    *("/a/b", "en-US", "en", "USD", "192.0.2.1", "192.0.2.0/24", "192.0.2.1:80", "::1"),
    *("2001-02-03T04:05:06Z", "2001-02-03T04:05:06+01:00", "2001-02-03T04:05:06"),
    *(
        "2001-02-03 04:05:06",
        "2001-02-03",
        "04:05:06",
        "04:05",
        "2001-02",
        "03/02/2001",
    ),
    *(
        "2001-02-03 04:05:06.0 +01:00:00",
        "2001-02-03 04:05:06.0",
        "04:05:06.0",
        "+01:00:00",
    ),
    *("Sat, 03 Feb 2001 04:05:06 +0000", "5s", "1h", "PT5S", "UTC", "#0a1b2c", "0x1f"),
    *(
        "67e55044-10b1-426f-9247-bb680e5fe0c8",
        "01ARZ3NDEKTSV4RRFFQ69G5FAV",
        "AQID",
        "true",
    ),
    *("0a" * length for length in (2, 4, 8, 12, 16, 20, 32, 64)),
    *("0x" + "0a" * length for length in (20, 32)),
)

_TEXT = re.compile(r'(?<![\\\'])"(?:[^"\\\n]|\\.){1,120}"|`[^`\n]{1,120}`')
_NUMBER = re.compile(r"(?<![\w.])-?\d[\d_]*(\.\d+)?")
_MOST = 400


class Literals(NamedTuple):
    texts: list[str]
    numbers: list[int | float]


def near(sources: Iterable[Source]) -> Literals:
    """Return the literals in the files of some lines, the nearest first.

    They are only tried: what counts is how the compiled crate answers.
    """
    found = sorted(
        (
            (abs(line - source.line), value)
            for source in set(sources)
            for line, value in _in_file(source.file)
        ),
        key=lambda pair: (pair[0], repr(pair[1])),
    )
    texts = dict.fromkeys(value for _, value in found if isinstance(value, str))
    numbers = {repr(v): v for _, v in found if not isinstance(v, str)}
    return Literals(list(texts)[:_MOST], list(numbers.values())[:_MOST])


@lru_cache(maxsize=16)
def _parsed(text: str) -> list[tuple[int, str | int | float]]:
    found: list[tuple[int, str | int | float]] = []
    for number, line in enumerate(text.split("\n"), 1):
        for match in _TEXT.finditer(line):
            with suppress(ValueError):
                found.append((number, string_value(match[0])))
        for match in _NUMBER.finditer(line):
            digits = match[0].replace("_", "")[:40]
            found.append((number, float(digits) if match[1] else int(digits)))
    return found


def _in_file(file: Path) -> list[tuple[int, str | int | float]]:
    try:
        return _parsed(file.read_text(encoding="utf-8", errors="replace"))
    except OSError:
        return []
