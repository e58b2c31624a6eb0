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
        case Repeat(body, least, most, is_lazy):
            is_one_piece = isinstance(body, Characters | Alternatives | Capture)
            text = spell(body) if is_one_piece else f"(?:{spell(body)})"
            return f"{text}{{{least},{'' if most is None else most}}}" + "?" * is_lazy
        case Capture(body):
            return f"({spell(body)})"
        case Atomic(body):
            if not is_python:
                raise Inexact
            return f"(?>{spell(body)})"
        case Lookaround(Alternatives(parts), True, is_negated) if is_python:
            # re looks behind by a fixed width, so each alternative looks by itself.
            looks = tuple(Lookaround(inner, True, is_negated) for inner in parts)
            return spell(Sequence(looks) if is_negated else Atomic(Alternatives(looks)))
        case Lookaround(body, is_behind, is_negated):
            return f"(?{'<' * is_behind}{'!' if is_negated else '='}{spell(body)})"
        case Backreference(number, ignores_case):
            if is_python:  # In ECMA 262, a group that is not set matches no text.
                return rf"(?({number})\{number})"
            return rf"(?{'i' * ignores_case}:\{number})"
        case Edge(is_start):
            return "^" if is_start else r"\Z" if is_python else "$"
        case _:
            assert_never(part)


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
    return f"[{'^' * is_negated}{''.join(spans)}]"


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
