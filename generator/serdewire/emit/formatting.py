"""black, on just those parts of a piece that it would change.

black takes a second for a few thousand lines. Our templates are written in its
style, so it changes only lines that grew too long, or that hold a user's odd text.
The tests run black on whole packages to hold them to that.
"""

from __future__ import annotations

import re
from functools import cache

from .literals import WIDTH

# Other scripts can be twice as wide, and black respells docstrings, quotes and exponents.
_UNSURE = re.compile(
    rf"^.{{{WIDTH + 1}}}|[^ -\[\]-~\n]|\de\+|= '|\"{{3}}", re.MULTILINE
)
_STATEMENT = re.compile(r"((?:    )+)(?!from |def )[a-zA-Z][^#]*[^,:(\[{]")


def needs_black(source: str) -> bool:
    return bool(_UNSURE.search(source))


def format_all(sources: list[str]) -> list[str]:
    import black  # Slow to import, and often not needed.

    target = {black.mode.TargetVersion.PY311}

    @cache
    def formatted(source: str, width: int = WIDTH) -> str:
        return black.format_str(source, mode=black.Mode(target, line_length=width))

    def line_by_line(line: str) -> str:
        match = _STATEMENT.fullmatch(line[:-1]) if needs_black(line) else None
        if match is None:
            return line
        lines = formatted(line.lstrip(), WIDTH - len(match[1])).split("\n")[:-1]
        return "".join(f"{match[1]}{part}\n" for part in lines)

    def piece(source: str) -> str:
        lines = [f"{line}\n" for line in source.split("\n")[:-1]]
        unsure = [line[:-1] for line in lines if needs_black(line)]
        if (
            not unsure
            or source.startswith("def ")
            and all(map(_STATEMENT.fullmatch, unsure))
        ):
            return "".join(map(line_by_line, lines))
        return formatted(source)

    return [piece(source) for source in sources]
