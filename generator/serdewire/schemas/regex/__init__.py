"""A schema's regular expressions, parsed and spelled again for Python's ``re``.

JSON Schema's patterns follow ECMA 262, which differs from ``re`` in many small ways.
They are translated here, once, so that a generated package needs no parser.
"""

from __future__ import annotations

import re
from functools import cache

import regress

from . import spelling
from .parser import PatternError, parse
from .tree import Part

__all__ = ["translate", "tree_of"]


@cache
def tree_of(pattern: str) -> Part | None:
    """Return the parsed pattern, or None if it is in no syntax that we know."""
    try:
        return parse(pattern)
    except (PatternError, RecursionError):
        return None


@cache
def translate(pattern: str) -> dict[str, str]:
    """Return what ``runtime.patterns`` runs: an engine's name, and its source.

    The engine is ``re`` wherever that gives exactly the right verdicts, and else
    ``regress``. The result is empty for a pattern that neither can run.
    """
    tree = tree_of(pattern)
    if tree is None:
        return {}
    try:
        source = spelling.for_python(tree)
        re.compile(source, re.ASCII)
        return {"re": source}
    except (spelling.Inexact, re.error, OverflowError, RecursionError):
        pass
    try:
        source = spelling.for_ecma(tree)
        regress.Regex(source, "u")
        return {"regress": source}
    except (spelling.Inexact, regress.RegressError, RecursionError):
        return {}
