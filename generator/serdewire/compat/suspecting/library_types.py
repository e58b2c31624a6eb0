"""Whether a reader takes the strings that a library type, such as a UUID, is written as."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

from ... import ir
from ...lower.library_types import is_always_met
from ...runtime import DecodeError, EncodeError
from ...runtime.formats import FORMATS
from ...samples import library_types as library_samples
from ...samples import strings
from ...schemas.bundle import WIDTHS
from ...table import Codecs
from ..findings import Suspicion
from ..wording import show

_ANY_DATE_TIME = "chrono::DateTime<FixedOffset>"
"""The type that keeps all that a string in the format date-time says."""


def guarantees(writer: ir.Shape, rule: ir.Rule) -> bool:
    """Tell whether a writer is a library type whose every value meets a rule."""
    return isinstance(writer, ir.LibraryType) and is_always_met(rule, writer.type.kind)


def compare_parsed_strings(
    writer: ir.Shape, reader: ir.Shape, samples: Callable[[], Iterable[Any]]
) -> Iterator[Suspicion]:
    """Compare two strings, of which the reader's may be parsed as another type."""
    places = writer.place, reader.place
    if isinstance(reader, ir.LibraryType) and not _is_same_kind(writer, reader):
        message = f"the reader takes only what parses as {reader.rust}"
        yield Suspicion("rule-added", message, places, samples)
    elif isinstance(reader, ir.LibraryType):
        yield from _compare_within_a_kind(writer, reader)


def _compare_within_a_kind(
    writer: ir.Shape, reader: ir.LibraryType
) -> Iterator[Suspicion]:
    """Compare two types for the same kind of value, by trying the borderline values."""
    places = writer.place, reader.place
    texts = _borderline_output(writer, reader)
    if refused := [text for text in texts if _rewritten(reader.rust, text) is None]:
        message = f"the reader's {reader.rust} does not take all of the writer's values"
        yield Suspicion("rule-added", message, places, lambda: refused)
    if reader.type.kind == "DisplayFromStr" and isinstance(writer, ir.LibraryType):
        ours, theirs = writer.type.number, reader.type.number
        if theirs.startswith("f") and _digits(ours) > _digits(theirs):
            message = f"the reader rounds the writer's numbers to {theirs}"
            yield Suspicion("precision-lost", message, places)
    elif change := _changed_value(writer, reader, texts):
        yield Suspicion("precision-lost", change, places)


def _borderline_output(writer: ir.Shape, reader: ir.LibraryType) -> list[str]:
    """Return the borderline values of the reader's kind, as the writer writes them."""
    texts = library_samples.borderline(reader)
    if isinstance(writer, ir.LibraryType):
        texts = [out for text in texts if (out := _rewritten(writer.rust, text))]
    return [text for text in texts if strings.fits(writer, text)]


def _changed_value(
    writer: ir.Shape, reader: ir.LibraryType, texts: list[str]
) -> str | None:
    """Describe a value that the reader turns into another. A new spelling is no change."""
    if isinstance(writer, ir.LibraryType):
        judge = writer.rust
    else:
        judge = _ANY_DATE_TIME if reader.type.kind == "DateTime" else reader.rust
    for text in texts:
        kept = _rewritten(reader.rust, text)
        if kept is not None and _rewritten(judge, kept) != _rewritten(judge, text):
            return f"the reader turns {show(text)} into {show(kept)}"
    return None


@cache
def _rewritten(rust: str, text: str) -> str | None:
    """Return what a library type writes for a string that it read, or None if it refuses."""
    codecs = Codecs(ir.Catalog({}, ir.PythonNames()))
    shape = codecs.build(codecs.describer.shape(ir.LibraryType(rust), ""))
    try:
        return str(json.loads(shape.encode(shape.decode(text))))
    except (DecodeError, EncodeError):
        return None


def _is_same_kind(writer: ir.Shape, reader: ir.LibraryType) -> bool:
    """Tell whether the reader takes the writer's strings, borderline ones apart."""
    theirs = reader.type
    if not isinstance(writer, ir.LibraryType):
        # A format counts only if the writer's validator enforces it.
        rules = (r for r in writer.rules if r.keyword != "format" or r.value in FORMATS)
        return any(is_always_met(rule, theirs.kind) for rule in rules)
    ours = writer.type
    if ours.kind != theirs.kind:
        return False
    if ours.kind == "Base64":
        return bool(ours.options.get("url_safe") == theirs.options.get("url_safe"))
    if ours.kind != "DisplayFromStr" or theirs.number.startswith("f"):
        return True
    if ours.number.startswith("f"):
        return False
    (low, high), (least, most) = _range(ours.number), _range(theirs.number)
    return least <= low and high <= most


def _range(number: str) -> tuple[int, int]:
    return WIDTHS[("uint" if number.startswith("u") else "int") + number[1:]]


def _digits(number: str) -> int:
    """Return how many binary digits a Rust number type holds exactly."""
    return {"f32": 24, "f64": 53}.get(number) or _range(number)[1].bit_length()
