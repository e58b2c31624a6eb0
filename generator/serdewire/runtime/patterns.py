"""JSON Schema's regular expressions (ECMA 262), on Python's engine."""

from __future__ import annotations

import re
import warnings
from functools import cache

_SPACES = (
    r"\t-\r \xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff"  # ECMA's \s
)
_TOKEN = re.compile(r"\\k<\w+>|\\.|\[(?:\\.|[^\]\\])*\]|\(\?<(?=\w)|[$.]", re.DOTALL)
_IN_PYTHON = {
    "$": r"\Z",
    ".": r"[^\n\r\u2028\u2029]",
    "(?<": "(?P<",
    r"\s": f"[{_SPACES}]",
    r"\S": f"[^{_SPACES}]",
    "[^]": r"[\s\S]",
}


def _translate(match: re.Match[str]) -> str:
    token = match.group()
    if token in _IN_PYTHON:
        return _IN_PYTHON[token]
    if token.startswith(r"\k<"):
        return f"(?P={token[3:-1]})"
    if token.startswith("["):
        return re.sub(r"\\.", lambda m: _SPACES if m[0] == r"\s" else m[0], token)
    return token


@cache
def compile_pattern(pattern: str) -> re.Pattern[str] | None:
    """Return the compiled pattern, or None if Python's engine cannot run it."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Python is wary of "[[" and "&&" in a class.
        try:
            return re.compile(_TOKEN.sub(_translate, pattern), re.ASCII)
        except (re.error, OverflowError, RecursionError):
            return None


def matches(pattern: str, text: str) -> bool:
    """Tell whether ``text`` matches. A pattern that cannot run matches everything."""
    compiled = compile_pattern(pattern)
    return compiled is None or compiled.search(text) is not None
