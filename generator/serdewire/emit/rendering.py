"""The Jinja2 templates, and source as a list of pieces that black formats one by one."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from . import literals

TEMPLATES = Path(__file__).with_name("templates")


class Piece(NamedTuple):
    """Top-level statements. A ``block`` is a function or class, set apart by two lines."""

    source: str
    is_block: bool = False


@cache
def macros(template: str) -> Any:
    """Return a template's macros, as functions."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(literal=literals.value, docstring=literals.docstring)
    return environment.get_template(f"{template}.jinja2").module


def join(pieces: list[Piece]) -> str:
    """Put formatted pieces together, with the blank lines that black would leave."""
    parts = [pieces[0].source]
    for before, piece in zip(pieces, pieces[1:], strict=False):
        parts += ["\n\n" if before.is_block or piece.is_block else "\n", piece.source]
    return "".join(parts)
