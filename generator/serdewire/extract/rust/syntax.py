"""The little of Rust's syntax that reaches us as text: literals, and types in strings."""

from __future__ import annotations

import re
from collections.abc import Callable

from .model import OPAQUE, Type

_STRING = r'r(?P<hashes>#*)".*?"(?P=hashes)|"(?:[^"\\]|\\.)*"'
_TOKEN = re.compile(rf"{_STRING}|(?:r#|')?\w+|::|\S", re.DOTALL)
_ESCAPE = re.compile(r"\\(?:x(\w\w)|u\{([\w]+)\}|\n\s*|(.))")
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "0": "\0"}
PRIMITIVES = frozenset(
    {"bool", "char", "str", "f32", "f64"}
    | {sign + size for sign in "iu" for size in ("8", "16", "32", "64", "128", "size")}
)


def tokens(text: str) -> list[str]:
    return [match[0] for match in _TOKEN.finditer(text)]


def string_value(token: str) -> str:
    """Return the text that a string literal stands for."""
    if token.startswith("r"):
        return token[1:].strip("#")[1:-1]

    def unescape(match: re.Match[str]) -> str:
        if digits := match[1] or match[2]:
            return chr(int(digits.replace("_", ""), 16))
        return _ESCAPED.get(match[3], match[3] or "")

    return _ESCAPE.sub(unescape, token[1:-1])


def parse_type(text: str) -> Type:
    """Return a type whose paths are as they were written. Raises ValueError."""
    rest = tokens(text)[::-1]
    try:
        found = _type(rest)
    except IndexError:
        raise ValueError(text) from None
    if rest:
        raise ValueError(text)
    return found


def _take(rest: list[str], wanted: Callable[[str], bool] | str) -> bool:
    is_there = bool(rest) and (
        wanted(rest[-1]) if callable(wanted) else rest[-1] == wanted
    )
    if is_there:
        rest.pop()
    return is_there


def _is_lifetime(token: str) -> bool:
    return token.startswith("'")


def _list(rest: list[str], end: str) -> tuple[Type, ...]:
    found = []
    while not _take(rest, end):
        if not (_take(rest, _is_lifetime) or _take(rest, ",") or _take(rest, ";")):
            found.append(_type(rest))
    return tuple(found)


def _type(rest: list[str]) -> Type:
    if _take(rest, "&"):
        _take(rest, _is_lifetime)
        return Type("reference", args=(_type(rest),))
    if _take(rest, "("):
        return Type("tuple", args=_list(rest, ")"))
    if _take(rest, "["):
        args = _list(rest, "]")
        return Type("array" if args[1:] else "slice", args=(args[0], *args[1:]))
    if _take(rest, "_"):
        return OPAQUE
    if rest[-1].isdigit():
        return Type("constant", (rest.pop(),))
    _take(rest, "::")
    path = []
    while True:
        path.append(rest.pop().removeprefix("r#"))
        if not path[-1].isidentifier():
            raise ValueError(path[-1])
        goes_on = _take(rest, "::")
        if _take(rest, "<"):
            return Type("named", tuple(path), _list(rest, ">"))
        if not goes_on:
            is_primitive = len(path) == 1 and path[0] in PRIMITIVES
            return Type("primitive" if is_primitive else "named", tuple(path))
