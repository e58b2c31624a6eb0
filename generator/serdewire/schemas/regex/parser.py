"""Parsing a pattern: as ECMA 262 if it is that, or else as its author likely meant it.

schemars copies patterns from Rust source, and other schemas were only ever tried in
a browser or in Python. In every dialect, ``\\d``, ``\\w`` and ``\\b`` know only ASCII.
"""

from __future__ import annotations

import regress

from . import charsets
from .charsets import Ranges
from .scanner import Dialect, PatternError, Scanner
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

__all__ = ["PatternError", "parse"]

_QUANTIFIER = r"[*+?]|\{(?=,?[0-9])([0-9]{0,18})(,?)([0-9]{0,18})\}"
_COUNTS = {"*": (0, None), "+": (1, None), "?": (0, 1)}


def parse(pattern: str) -> Part:
    """Return a pattern's tree, or raise PatternError."""
    try:
        regress.Regex(pattern, "u")
    except regress.RegressError:
        try:
            return _parse(pattern, "rust")
        except PatternError:
            return _parse(pattern, "browser")
    return _parse(pattern, "ecma")


def _parse(pattern: str, dialect: Dialect) -> Part:
    # A reference may stand before its group, so a first pass finds the groups.
    first = _Parser(pattern, dialect, None)
    first.whole()
    return _Parser(pattern, dialect, first.groups).whole()


class _Parser(Scanner):
    def __init__(
        self, pattern: str, dialect: Dialect, all_groups: list[str] | None
    ) -> None:
        super().__init__(pattern, dialect)
        self.groups: list[str] = []  # The name of each capturing group so far, or "".
        self._all_groups = all_groups

    def whole(self) -> Part:
        part = self._alternatives()
        self.expect(r"\Z")
        return part

    def _alternatives(self) -> Part:
        parts = [self._sequence()]
        while self.take(r"\|"):
            parts.append(self._sequence())
        return Alternatives(tuple(parts)) if parts[1:] else parts[0]

    def _sequence(self) -> Part:
        parts: list[Part] = []
        self.skip_comments()
        while not self.take(r"(?=[|)]|\Z)"):
            if match := self.take(r"\(\?([aimsuxU]*)(?:-([imsuxU]+))?\)"):
                self._set_flags(match[1], match[2])
            elif not self.take(r"\(\?#[^)]*\)"):
                parts.append(self._repeated(self._atom()))
            self.skip_comments()
        return parts[0] if len(parts) == 1 else Sequence(tuple(parts))

    def _set_flags(self, on: str, off: str | None) -> None:
        self.flags = self.flags.union(on).difference(off or "")

    def _repeated(self, part: Part) -> Part:
        self.skip_comments()
        match = self.take(_QUANTIFIER)
        if not match:
            return part
        if match[0] in _COUNTS:
            least, most = _COUNTS[match[0]]
        else:
            least = int(match[1] or 0)
            most = int(match[3]) if match[3] else None if match[2] else least
        if most is not None and most < least:
            raise PatternError
        if self.take(r"\+"):
            return Atomic(Repeat(part, least, most))
        return Repeat(part, least, most, bool(self.take(r"\?")) != ("U" in self.flags))

    def _atom(self) -> Part:
        if self.take(_QUANTIFIER):
            raise PatternError
        if self.take(r"\("):
            outer = self.flags
            part = self._group()
            self.expect(r"\)")
            self.flags = outer
            return part
        if match := self.take(r"[$^]|\\[AzZ]"):
            is_start = match[0] in ("^", r"\A")
            if "m" in self.flags and match[0] in "^$":
                in_line = Characters(charsets.complement(charsets.LINE_END))
                return Lookaround(in_line, is_behind=is_start, is_negated=True)
            return Edge(is_start)
        if match := self.take(r"\\([bB])(?!\{[a-z])"):
            boundary = _word_boundary(self.cased(charsets.WORD))
            is_wanted = match[1] == "b"
            return boundary if is_wanted else Lookaround(boundary, is_negated=True)
        if self.take(r"(?=\\b)"):
            raise PatternError  # Rust's \b{start} and its like.
        if match := self.take(r"\\k<([^>]+)>|\\([1-9][0-9]{0,8})"):
            return self._reference(match[1] or int(match[2]))
        if self.take(r"\."):
            ends = () if "s" in self.flags else charsets.LINE_END
            return Characters(charsets.complement(ends))
        return Characters(self.characters())

    def _group(self) -> Part:
        """Read what stands between a pair of parentheses."""
        if match := self.take(r"\?(<?)([=!])"):
            return Lookaround(self._alternatives(), bool(match[1]), match[2] == "!")
        if match := self.take(r"\?([aimsuxU]*)(?:-([imsuxU]+))?:"):
            self._set_flags(match[1], match[2])
            return self._alternatives()
        if self.take(r"\?>"):
            return Atomic(self._alternatives())
        if match := self.take(r"\?P=([^)]+)"):
            return self._reference(match[1])
        named = self.take(r"\?P?<([^>]+)>")
        self.groups.append(named[1] if named else "")
        number = len(self.groups)
        return Capture(self._alternatives(), number)

    def _reference(self, group: str | int) -> Part:
        if self._all_groups is None:
            return Sequence(())
        # Groups in different alternatives may share a name. At most one is set.
        references = tuple(
            Backreference(number, "i" in self.flags)
            for number, name in enumerate(self._all_groups, 1)
            if group in (number, name)
        )
        if not references:
            raise PatternError
        return Sequence(references)


def _word_boundary(word: Ranges) -> Part:
    def side(is_behind: bool, is_word: bool) -> Part:
        return Lookaround(Characters(word), is_behind, not is_word)

    start = Sequence((side(True, False), side(False, True)))
    end = Sequence((side(True, True), side(False, False)))
    return Alternatives((start, end))
