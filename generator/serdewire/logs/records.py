"""The JSON values of a log, one at a time and in bounded memory.

A log is JSON Lines, pretty-printed values, an array of values, or a mix of those.
This finds where each value ends. Whether it is valid JSON is for a parser to say.
"""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple, TypeAlias

from .streams import Damaged, chunks

RECORD_BYTES = 16 * 2**20

_BOM = codecs.BOM_UTF8
_DOS_END_OF_FILE = b"\x1a"
_RECORD_SEPARATOR = b"\x1e"  # It starts each value of a JSON text sequence (RFC 7464).
_GAP = re.compile(
    rb"(?:[ \t\n%b%b]+|%b)*+" % (_DOS_END_OF_FILE, _RECORD_SEPARATOR, _BOM)
)
_STRING = rb'"(?:[^"\\\n]++|\\.)*+'
_TO_BRACKET = re.compile(rb'(?:[^"{}\[\]]++|' + _STRING + rb'")*+')
_OPEN_STRING = re.compile(_STRING)
_SCALAR = re.compile(_STRING + rb'"|[^\n,\]]*+')
# This is strict enough that a line such as "[INFO] ready" is not taken for an array.
_ARRAY = re.compile(
    rb'\[\s*(?:[\[\]{"]|\Z|(?:-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null)\s*[,\]])'
)
_LOOKAHEAD = 4096


class Flaw(NamedTuple):
    """Why a record cannot be read. ``kind`` is cut-off, too-large or malformed."""

    kind: str
    message: str


Record: TypeAlias = tuple[int, bytes | Flaw]
"""The line on which a value starts, and its text."""

_CUT_OFF = Flaw("cut-off", "the last record is cut off: the file ends inside it")
_NEVER_CLOSED = Flaw(
    "malformed", "this record never closes, so the rest of the array is unread"
)
_MID_LINE = b"?"  # The indent that we record for a value that does not start its line.


def records(
    file: BinaryIO, *, split_arrays: bool = True, limit: int = RECORD_BYTES
) -> Iterator[Record]:
    """Yield each record. After a broken one, reading goes on with the next.

    An empty array is a log of no records if it stands alone. Among other values it is a
    record, so that it is not passed over unseen.
    """
    reader, is_first = _Reader(file, limit), True
    while reader.skip_gap():
        if split_arrays and reader.is_at_array():
            line, items = reader.line, reader.array()
            if first := next(items, None):
                yield first
                yield from items
            elif not is_first or reader.skip_gap():
                yield line, b"[]"
        elif first := next(lines := reader.whole_lines(), None):
            yield first
            yield from lines
        else:
            yield reader.value(in_array=False)
        is_first = False
    if reader.damage:
        yield reader.line, reader.damage


class _Reader:
    """Reads through a buffer, ``_text``, in which ``_at`` is the offset of the next byte."""

    def __init__(self, file: BinaryIO, limit: int) -> None:
        self._chunks, self._limit = chunks(file), limit
        self._text, self._at, self._indent = b"", 0, b""
        self._last_was_broken = False
        # The nesting depth at the last line that started with an object.
        self._last_line_depth = 0
        self.line = 1
        self.damage: Flaw | None = None
        size = f"{limit // 2**20} MiB" if limit % 2**20 == 0 else f"{limit} bytes"
        self._too_large = Flaw("too-large", f"this record is larger than {size}")

    def _read_more(self) -> bool:
        """Read more of the file, and tell whether there was any.

        The unread part of the buffer doubles, so rescanning it takes linear time in all.
        """
        parts, wanted = [], min(len(self._text) - self._at, self._limit // 4)
        try:
            for chunk in self._chunks:
                parts.append(chunk)
                if (wanted := wanted - len(chunk)) < _LOOKAHEAD and chunk:
                    break
        except Damaged as error:
            self.damage = Flaw("cut-off", str(error))
        self._text, self._at = b"".join([self._text[self._at :], *parts]), 0
        return any(parts)

    def _take(self, count: int) -> bytes:
        taken = self._text[self._at : self._at + count]
        self._at += len(taken)
        self.line += taken.count(b"\n")
        return taken

    def _match_end(self, pattern: re.Pattern[bytes], offset: int = 0) -> int:
        """Return where a pattern that starts at ``offset`` ends, both from ``_at``."""
        match = pattern.match(self._text, self._at + offset)
        return match.end() - self._at if match else offset

    def _peek(self, offset: int = 0) -> bytes:
        return self._text[self._at + offset : self._at + offset + 1]

    def skip_gap(self) -> bool:
        """Pass over blanks and byte order marks, and tell whether anything is left."""
        gap = b""
        while True:
            gap = gap[-_LOOKAHEAD:] + self._take(self._match_end(_GAP))
            rest = self._text[self._at : self._at + len(_BOM)]
            may_continue = rest != _BOM and _BOM.startswith(rest)
            if not may_continue or not self._read_more():
                if gap:
                    self._indent = (
                        gap.rpartition(b"\n")[2] if b"\n" in gap else _MID_LINE
                    )
                return bool(rest)

    def whole_lines(self) -> Iterator[Record]:
        """Yield the buffered lines that are each one object. This is the fast path."""
        text, at, line = self._text, self._at, self.line
        while at < (end := text.find(b"\n", at)) <= at + self._limit:
            row = text[at:end]
            is_one_object = row[:1] == b"{" and row[-1:] == b"}" and b"}{" not in row
            if not is_one_object or row.count(b"{") != row.count(b"}"):
                break
            yield line, row
            at, line, self._indent = end + 1, line + 1, b""
        self._at, self.line = at, line

    def is_at_array(self) -> bool:
        if self._peek() != b"[":
            return False
        if len(self._text) - self._at < _LOOKAHEAD:
            self._read_more()
        return bool(_ARRAY.match(self._text, self._at))

    def array(self) -> Iterator[Record]:
        last, self._indent = self._take(1), _MID_LINE
        while self.skip_gap():
            line, mark = self.line, self._peek()
            if mark in b",]":
                if last == b"," or (last, mark) == (b"[", b","):
                    yield line, Flaw("malformed", "the array has a comma too many")
                last, self._indent = self._take(1), _MID_LINE
                if mark == b"]":
                    return
                continue
            if not last:
                yield line, Flaw("malformed", "the array lacks a comma or its end")
                if not self._indent:
                    return
            yield (record := self.value(in_array=True))
            if record[1] is _CUT_OFF or record[1] is _NEVER_CLOSED:
                return
            last = b"[" if self._last_was_broken else b""
        message = "the array is cut off: the file ends inside it"
        yield self.line, Flaw("cut-off", message)

    def value(self, in_array: bool) -> Record:
        line, self._last_was_broken = self.line, False
        if self._peek() in b"{[" and (
            in_array or self._peek() == b"{" or self.is_at_array()
        ):
            return line, self._container(in_array)
        while True:
            end = self._match_end(_SCALAR) if in_array else self._find(b"\n")
            if end > self._limit:
                self._skip_to(b"\n")
                return line, self._too_large
            if self._peek(end) or not self._read_more():
                text = self._take(end)
                is_open = not self._peek() and _OPEN_STRING.fullmatch(text)
                return line, _CUT_OFF if is_open else text

    def _find(self, mark: bytes) -> int:
        found = self._text.find(mark, self._at)
        return (found if found >= 0 else len(self._text)) - self._at

    def _skip_to(self, mark: bytes) -> None:
        while not self._peek(end := self._find(mark)):
            self._take(max(0, end - len(mark)))
            if not self._read_more():
                end = len(self._text)
                break
        self._take(end)

    def _container(self, in_array: bool) -> bytes | Flaw:
        end = depth = self._last_line_depth = 0
        is_too_large = False
        while True:
            end = self._match_end(_TO_BRACKET, end)
            mark = self._peek(end)
            stop = self._match_end(_OPEN_STRING, end) if mark == b'"' else end
            if mark in (b"", b'"') and not self._peek(stop + len(mark)):
                if stop > self._limit:
                    # Drop the text of a record that is too large. Finding its end needs
                    # only the depth, and the quote of a string that is still open.
                    is_too_large, end = True, 0
                    self._take(stop)
                    self._text, self._at = mark + self._text[self._at :], 0
                if self._read_more():
                    continue
            elif mark != b'"' and not (depth and self._starts_a_record(end, depth)):
                end, depth = end + 1, depth + (1 if mark in b"{[" else -1)
                if depth:
                    continue
                text = self._take(end)
                return self._too_large if is_too_large or end > self._limit else text
            broken = self._skip_broken_value(in_array)
            return self._too_large if is_too_large else broken

    def _starts_a_record(self, offset: int, depth: int) -> bool:
        """Tell whether an object starts a line where the open value has no place for it."""
        at = self._at + offset
        if self._peek(offset) != b"{":
            return False
        before = self._text[max(self._at, at - _LOOKAHEAD) : at]
        if not before.endswith(b"\n" + self._indent):
            return False
        if self._peek(offset + 1) != b"\n":
            # If line after line opens more brackets than it closes, then each of
            # those lines is a truncated record.
            if 0 < self._last_line_depth < depth:
                return True
            self._last_line_depth = depth
        return not before.rstrip().endswith((b"[", b",", b":"))

    def _skip_broken_value(self, in_array: bool) -> bytes | Flaw:
        """Give up on an open value, and move to where the next record seems to start."""
        first = self._text[self._at : self._at + self._find(b"\n")]
        is_pretty = first.strip() in (b"{", b"[") and self._indent != _MID_LINE
        mark = b"\n" + self._indent + b"{" if is_pretty else b"\n"
        text = self._text[self._at : self._at + self._find(mark)]
        self._skip_to(mark)
        self._last_was_broken = True
        is_last = not self.skip_gap()
        if in_array and not is_pretty and text.rstrip().endswith(b"]"):
            return _NEVER_CLOSED
        is_whole = text.rstrip().endswith((b"\n}", b"\n]"))
        return _CUT_OFF if is_last and not is_whole else text
