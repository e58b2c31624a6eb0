"""Reading a file in chunks of UTF-8 with LF line ends, however it was saved."""

from __future__ import annotations

import codecs
import gzip
import io
import json
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import Any, BinaryIO

_CHUNK_BYTES = 2**16
_GZIP_FIRST_BYTE = b"\x1f"  # This is a control character, so no JSON starts with it.
_INVALID_UTF8 = b"\xff"


class Damaged(OSError):
    """The file is cut off or corrupt. Everything before the damage was already read."""


def chunks(file: BinaryIO) -> Iterator[bytes]:
    """Yield the text of a file: gzipped or not, in UTF-8, -16 or -32, any line ends."""
    held = b""  # A CR at the end of a chunk may be the first half of a CRLF.
    for chunk in _as_utf8(_unzipped(file)):
        chunk, held = held + chunk, b""
        if b"\r" in chunk:
            if chunk.endswith(b"\r"):
                chunk, held = chunk[:-1], b"\r"
            chunk = chunk.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        yield chunk
    yield b"\n" * len(held)


def lines(file: BinaryIO) -> Iterator[bytes]:
    """Yield each line of a file, without its line end."""
    rest = b""
    for chunk in chunks(file):
        *whole, rest = (rest + chunk).split(b"\n")
        yield from whole
    yield rest


def _unzipped(file: Any) -> Iterator[bytes]:
    source = file if hasattr(file, "peek") else io.BufferedReader(file)
    if source.peek(1)[:1] == _GZIP_FIRST_BYTE:
        source = gzip.GzipFile(fileobj=source, mode="rb")
    try:
        while chunk := source.read1(_CHUNK_BYTES):
            yield chunk
    except EOFError:
        raise Damaged("the compressed file is cut off") from None
    except (zlib.error, gzip.BadGzipFile) as error:
        raise Damaged(f"the compressed file is damaged: {error}") from None


def _as_utf8(raw: Iterator[bytes]) -> Iterator[bytes]:
    start = b""
    while len(start) < 4 and (chunk := next(raw, b"")):
        start += chunk
    encoding = json.detect_encoding(start)
    if encoding.startswith("utf-8"):
        yield from chain([start.removeprefix(codecs.BOM_UTF8)], raw)
        return
    # A lone surrogate becomes invalid UTF-8, so only its own record is refused.
    decoder = codecs.getincrementaldecoder(encoding)("surrogatepass")
    try:
        for chunk in chain([start], raw):
            yield decoder.decode(chunk).encode(errors="surrogatepass")
    except UnicodeError:
        raise Damaged(f"the file is not valid {encoding.upper()}") from None
    if decoder.getstate()[0]:  # The file ends in the middle of a character.
        yield _INVALID_UTF8
