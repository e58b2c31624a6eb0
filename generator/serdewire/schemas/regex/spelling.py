"""A parsed pattern as source for Python's ``re``, or for an ECMA 262 engine.

Every set of characters is listed in full, so neither engine's tables play a part.
"""

from __future__ import annotations

from typing import assert_never

from . import charsets
from .tree import (
    Alternatives,
    Atomic,
    Backreference,
    Capture,
    Characters,
    Edge,
    Lookaround,
    Part,
    Repeat,
    Sequence,
)


class Inexact(Exception):
    """The engine has no way to say this part of a pattern."""


def for_python(tree: Part) -> str:
    _References().check(tree, frozenset(), in_repeat=False, is_behind=False)
    return _spell(tree, is_python=True)


def for_ecma(tree: Part) -> str:
    return _spell(tree, is_python=False)


def _spell(part: Part, is_python: bool) -> str:
    def spell(inner: Part) -> str:
        return _spell(inner, is_python)

    match part:
        case Characters(ranges):
            return _class(ranges, is_python)
        case Sequence(parts):
            return "".join(map(spell, parts))
        case Alternatives(parts):
            return f"(?:{'|'.join(map(spell, parts))})"
        case Repeat():
            return _repeat(part, is_python)
        case Capture(body):
            return f"({spell(body)})"
        case Atomic(body):
            if not is_python:
                raise Inexact
            return f"(?>{spell(body)})"
        case Lookaround():
            return _lookaround(part, is_python)
        case Backreference():
            return _backreference(part, is_python)
        case Edge(is_start):
            return "^" if is_start else r"\Z" if is_python else "$"
        case _:
            assert_never(part)


def _repeat(part: Repeat, is_python: bool) -> str:
    text = _spell(part.body, is_python)
    if not isinstance(part.body, Characters | Alternatives | Capture):
        text = f"(?:{text})"
    text += f"{{{part.least},{'' if part.most is None else part.most}}}"
    return f"{text}?" if part.is_lazy else text


def _lookaround(part: Lookaround, is_python: bool) -> str:
    match part:
        case Lookaround(Alternatives(parts), True, is_negated) if is_python:
            # re looks behind by a fixed width, so each alternative looks by itself.
            looks = tuple(Lookaround(inner, True, is_negated) for inner in parts)
            whole = Sequence(looks) if is_negated else Atomic(Alternatives(looks))
            return _spell(whole, is_python)
    opening = "(?<" if part.is_behind else "(?"
    return f"{opening}{'!' if part.is_negated else '='}{_spell(part.body, is_python)})"


def _backreference(part: Backreference, is_python: bool) -> str:
    if is_python:  # In ECMA 262, a group that is not set matches no text.
        return rf"(?({part.number})\{part.number})"
    return rf"(?{'i' if part.ignores_case else ''}:\{part.number})"


def _class(ranges: charsets.Ranges, is_python: bool) -> str:
    def one(code: int) -> str:
        if code < 0x80 and chr(code).isalnum():
            return chr(code)
        if code < 0x100:
            return rf"\x{code:02x}"
        if not is_python:
            return rf"\u{{{code:x}}}"
        return rf"\u{code:04x}" if code < 0x10000 else rf"\U{code:08x}"

    if ranges in ((), charsets.EVERYTHING):
        return r"[\s\S]" if ranges else r"[^\s\S]"
    if len(ranges) == 1 and ranges[0][0] == ranges[0][1]:
        return one(ranges[0][0])
    is_negated = ranges[-1][1] == charsets.LAST  # re is slow to compile a wide range.
    written = charsets.complement(ranges) if is_negated else ranges
    spans = (one(a) if a == b else f"{one(a)}-{one(b)}" for a, b in written)
    return f"[{'^' if is_negated else ''}{''.join(spans)}]"


class _References:
    """Finds the backreferences on which the two engines might disagree.

    ECMA 262 clears a repeated group's captures for each round, matches a lookbehind
    from right to left, and ignores case by Unicode's rules. ``re`` does none of that.
    """

    def __init__(self) -> None:
        self._never_repeated: set[int] = set()

    def check(
        self, part: Part, known: frozenset[int], in_repeat: bool, is_behind: bool
    ) -> frozenset[int]:
        """Return the groups that are surely set after ``part``, given those before."""
        match part:
            case Sequence(parts):
                for inner in parts:
                    known = self.check(inner, known, in_repeat, is_behind)
            case Alternatives(parts):
                for inner in parts:
                    self.check(inner, known, in_repeat, is_behind)
            case Repeat(body, least, most):
                is_plain = _takes_text(body) and not is_behind
                in_repeat |= most != 1 or not is_plain
                after = self.check(body, known, in_repeat, is_behind)
                return after if least and is_plain else known
            case Capture(body, number):
                known = self.check(body, known, in_repeat, is_behind) | {number}
                if not in_repeat:
                    self._never_repeated.add(number)
            case Atomic(body):
                return self.check(body, known, in_repeat, is_behind)
            case Lookaround(body):
                # re may keep what a failed attempt captured, as it does in a repeat.
                in_repeat |= part.is_negated
                self.check(body, known, in_repeat, is_behind or part.is_behind)
            case Backreference(number, ignores_case):
                is_safe = number in known or number in self._never_repeated
                # re has no numbered reference past 99.
                if ignores_case or is_behind or not is_safe or number > 99:
                    raise Inexact
        return known


def _takes_text(part: Part) -> bool:
    """Tell whether every match of ``part`` is at least one character long."""
    match part:
        case Sequence(parts):
            return any(map(_takes_text, parts))
        case Alternatives(parts):
            return all(map(_takes_text, parts))
        case Repeat(body, least):
            return least > 0 and _takes_text(body)
        case Capture(body) | Atomic(body):
            return _takes_text(body)
    return isinstance(part, Characters)
