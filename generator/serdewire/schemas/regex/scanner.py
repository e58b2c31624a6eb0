"""Reading the pieces of a pattern that stand for one character: escapes and classes."""

from __future__ import annotations

import re
from typing import Literal

from . import charsets
from .charsets import Ranges

Dialect = Literal["ecma", "rust", "browser"]
"""``ecma`` is ECMA 262 with its ``u`` flag, as JSON Schema asks. ``rust`` is the regex
crate's syntax, and ``browser`` what JavaScript forgives without that flag."""

_SHORTHANDS = {"d": charsets.DIGIT, "s": charsets.SPACE, "w": charsets.WORD}
_CONTROLS = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))
_HEX = "[0-9a-fA-F]"


class PatternError(Exception):
    """A pattern is not in the dialect in which it was read."""


class Scanner:
    """A position in a pattern, and the flags that hold there."""

    def __init__(self, pattern: str, dialect: Dialect) -> None:
        self.pattern, self.dialect = pattern, dialect
        self.position = 0
        self.flags: frozenset[str] = frozenset()

    def take(self, expected: str) -> re.Match[str] | None:
        """Move past the regular expression ``expected``, if it stands here."""
        match = re.compile(expected, re.DOTALL).match(self.pattern, self.position)
        if match:
            self.position = match.end()
        return match

    def expect(self, expected: str) -> str:
        if match := self.take(expected):
            return match[0]
        raise PatternError

    def skip_comments(self) -> None:
        if "x" in self.flags:
            self.take(r"(?:[ \t-\r]|#[^\n]*)*")

    def cased(self, ranges: Ranges) -> Ranges:
        return charsets.in_any_case(ranges) if "i" in self.flags else ranges

    def characters(self) -> Ranges:
        """Read a class, an escape or a plain character."""
        if self.take(r"\["):
            return self._class()
        return self.cased(_as_set(self._member()))

    def _member(self) -> int | Ranges:
        """Read one code point, or an escape that stands for a set."""
        if not self.take(r"\\"):
            return ord(self.expect("."))
        if match := self.take("[dswDSW]"):
            ranges = self.cased(_SHORTHANDS[match[0].lower()])
            return charsets.complement(ranges) if match[0].isupper() else ranges
        if match := self.take(r"([pP])(?:\{([A-Za-z0-9_=:! -]+)\}|([A-Za-z]))"):
            return self._property(match[2] or match[3], match[1] == "P")
        if match := self.take(rf"(?i)u(d[89ab]{_HEX}{{2}})\\u(d[c-f]{_HEX}{{2}})"):
            return ord(bytes.fromhex(match[1] + match[2]).decode("utf-16-be"))
        if match := self.take(
            rf"[xuU]\{{{_HEX}+\}}|x{_HEX}{{2}}|u{_HEX}{{4}}|U{_HEX}{{8}}"
        ):
            if (code := int(match[0][1:].strip("{}"), 16)) > charsets.LAST:
                raise PatternError
            return code
        if match := self.take("c([A-Za-z])"):
            return ord(match[1]) % 32
        if match := self.take("[0-3][0-7]{0,2}|[4-7][0-7]?"):
            return int(match[0], 8)
        # Any other letter has some meaning of its own in some other syntax.
        character = self.expect("[abfnrtv]|[^A-Za-z0-9]")
        return ord(_CONTROLS.get(character, character))

    def _property(self, name: str, is_negated: bool) -> Ranges:
        if "!=" in name:
            name, is_negated = name.replace("!=", "="), not is_negated
        # Rust also takes a script's name alone, and names in lower case.
        key, _, value = name.replace(":", "=").rpartition("=")
        value = value.strip().replace(" ", "_").replace("-", "_")
        for prefix in [f"{key.strip()}="] if key else ["", "Script="]:
            for spelled in (value, value.title(), value.upper()):
                ranges = charsets.with_property(prefix + spelled)
                if ranges is not None:
                    ranges = ranges if self.dialect == "ecma" else self.cased(ranges)
                    return charsets.complement(ranges) if is_negated else ranges
        raise PatternError

    def _class(self) -> Ranges:
        """Read a class, after its opening bracket."""
        is_negated = self.take(r"\^")
        ranges = self._members(is_first=True)
        while operator := self.take("&&|--|~~"):
            other = self._members(is_first=False)
            shared = charsets.intersection(ranges, other)
            if operator[0] == "~~":
                ranges = charsets.union(ranges, other)
            is_and = operator[0] == "&&"
            ranges = shared if is_and else charsets.difference(ranges, shared)
        self.expect(r"\]")
        return charsets.complement(ranges) if is_negated else ranges

    def _members(self, is_first: bool) -> Ranges:
        """Read up to the end of a class, or to one of Rust's operators on sets."""
        is_rust = self.dialect == "rust"
        found = [charsets.of("]")] if is_rust and is_first and self.take(r"\]") else []
        end = r"(?=\]|(?:&&|--|~~)[\[\\A-Za-z0-9])" if is_rust else r"(?=\])"
        while not self.take(end):
            if is_rust and (posix := self.take(r"\[:(\^?)([a-z]+):\]")):
                if posix[2] not in charsets.POSIX:
                    raise PatternError
                ranges = self.cased(charsets.POSIX[posix[2]])
                found.append(charsets.complement(ranges) if posix[1] else ranges)
            elif is_rust and self.take(r"\["):
                found.append(self._class())
            else:
                found.append(self._range())
        return self.cased(charsets.union(*found))

    def _range(self) -> Ranges:
        low = self._member()
        if not self.take(r"-(?![\]-])" if self.dialect == "rust" else r"-(?!\])"):
            return _as_set(low)
        high = self._member()
        if not (isinstance(low, int) and isinstance(high, int)):
            return charsets.union(_as_set(low), charsets.of("-"), _as_set(high))
        if low > high:
            raise PatternError
        return ((low, high),)


def _as_set(member: int | Ranges) -> Ranges:
    return ((member, member),) if isinstance(member, int) else member
