"""Users' text and values as Python source, in which they stay text and values."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Callable
from typing import Any

from ..lower.characters import is_assigned
from ..runtime.errors import printable

WIDTH = 88

STRING_LITERAL = re.compile(r"'(?:[^'\\\n]|\\.)*'" r'|"(?:[^"\\\n]|\\.)*"')
_NAME = re.compile(r"(?<![\w.])\w+\.?")
_DIGITS = re.compile(r"[0-9]+")


def escaped(text: str) -> str:
    """Write an escape for each character that a reader of the source might not see.

    Beside what a terminal hides, those are the variation selectors, and the characters
    that are too new for some of the Pythons that will run or format the source.
    """
    text = printable(text)
    if text.isascii():
        return text
    return "".join(
        c if is_assigned(c) and not "\ufe00" <= c <= "\ufe0f" else ascii(c)[1:-1]
        for c in text
    )


def string(text: str) -> str:
    return '"' + escaped(text.replace("\\", "\\\\").replace('"', '\\"')) + '"'


def value(data: Any, other: Callable[[Any], str | None] = lambda data: None) -> str:
    """Write a value as source. ``other`` is asked first, for what JSON does not have."""
    if (source := other(data)) is not None:
        return source
    if isinstance(data, str):
        return string(data)
    if isinstance(data, dict):
        pairs = (f"{value(k, other)}: {value(v, other)}" for k, v in data.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(data, list | tuple):
        items = ", ".join(value(item, other) for item in data)
        if isinstance(data, list):
            return f"[{items}]"
        return f"({items},)" if len(data) == 1 else f"({items})"
    return repr(data)


def names_in(source: str) -> set[str]:
    """Return the names that source uses. One that a dot follows is given with the dot."""
    return set(_NAME.findall(STRING_LITERAL.sub("", source)))


def is_constant_name(name: str) -> bool:
    return name.isupper() and len(name) > 1


def padded(name: str) -> str:
    """Pad a name's numbers, so that ``V2`` sorts before ``V10``."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(20), name)


def export_order(name: str) -> tuple[bool, bool, str, str]:
    """Sort ``__all__`` as ruff does: constants, then classes, then the rest."""
    return not is_constant_name(name), not name[0].isupper(), padded(name), name


def docstring(text: str, indent: int) -> str:
    """Return a docstring, wrapped and indented, or nothing for blank text."""
    lines: list[str] = []
    room = WIDTH - indent - 6
    for line in text.replace("\r\n", "\n").expandtabs(4).strip().split("\n"):
        line = escaped(line.rstrip().replace("\\", "\\\\"))
        line = re.sub(r'"{3,}', lambda quotes: '\\"' * len(quotes[0]), line)
        if len(line) <= room:
            lines.append(line)
        else:
            lines += textwrap.wrap(
                line, room, break_long_words=False, break_on_hyphens=False
            )
    if not any(lines):
        return ""
    if len(lines) > 1 or lines[0].endswith(('"', "\\")):
        lines.append("")
    margin = " " * indent
    body = "\n".join(margin + line if line else "" for line in lines).lstrip()
    space = " " if body.startswith('"') else ""
    return f'{margin}"""{space}{body}{"" if lines[-1] else margin}"""'
