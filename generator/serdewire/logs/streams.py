"""A file as people save it, turned into UTF-8 with plain line ends, a piece at a time."""

from __future__ import annotations

import codecs
import gzip
import io
import json
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import Any, BinaryIO

_PIECE = 2**16


class Damaged(OSError):
    """Compressed data is cut off or corrupt. All before that has been delivered."""


def pieces(file: BinaryIO) -> Iterator[bytes]:
    """Yield the text of a file: gzipped or not, in UTF-8, -16 or -32, any line ends."""
    held = b""
    for piece in _as_utf8(_unzipped(file)):
        piece, held = held + piece, b""
        if 13 in piece:
            if piece.endswith(b"\r"):
                piece, held = piece[:-1], b"\r"
            piece = piece.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        yield piece
    yield b"\n" * len(held)


def lines(file: BinaryIO) -> Iterator[bytes]:
    """Yield each line of ``pieces``, without its end."""
    rest = b""
    for piece in pieces(file):
        *whole, rest = (rest + piece).split(b"\n")
        yield from whole
    yield rest


def _unzipped(file: Any) -> Iterator[bytes]:
    source = file if hasattr(file, "peek") else io.BufferedReader(file)
    if source.peek(1)[:1] == b"\x1f":  # No text starts with this.
        source = gzip.GzipFile(fileobj=source, mode="rb")
    try:
        while piece := source.read1(_PIECE):
            yield piece
    except EOFError:
        raise Damaged("the compressed file is cut off") from None
    except (zlib.error, gzip.BadGzipFile) as error:
        raise Damaged(f"the compressed file is damaged: {error}") from None


def _as_utf8(raw: Iterator[bytes]) -> Iterator[bytes]:
    start = b""
    while len(start) < 4 and (piece := next(raw, b"")):
        start += piece
    encoding = json.detect_encoding(start)
    if encoding.startswith("utf-8"):
        yield from chain([start.removeprefix(codecs.BOM_UTF8)], raw)
        return
    # What is not text becomes invalid UTF-8, and so spoils its own line only.
    decoder = codecs.getincrementaldecoder(encoding)("surrogatepass")
    try:
        for piece in chain([start], raw):
            yield decoder.decode(piece).encode(errors="surrogatepass")
    except UnicodeError:
        raise Damaged(f"the file is not valid {encoding.upper()}") from None
    if decoder.getstate()[0]:
        yield b"\xff"
