"""Whether a reader takes the strings that a library type, such as a UUID, is written as."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from .. import ir
from ..lower.library_types import is_always_met
from ..runtime.formats import FORMATS
from ..schemas.bundle import WIDTHS
from .findings import Suspicion


def guarantees(writer: ir.Shape, rule: ir.Rule) -> bool:
    """Tell whether a writer is a library type whose every value meets a rule."""
    return isinstance(writer, ir.LibraryType) and is_always_met(rule, writer.type.kind)


def compare_parsed_strings(
    writer: ir.Shape, reader: ir.Shape, samples: Callable[[], Iterable[Any]]
) -> Iterator[Suspicion]:
    """Compare two strings, of which the reader's may be parsed as another type."""
    places = writer.place, reader.place
    if isinstance(reader, ir.LibraryType) and not _parses_all(writer, reader):
        message = f"the reader takes only what parses as {reader.rust}"
        yield Suspicion("rule-added", message, places, samples)
    elif _is_opaque(reader) and not _is_opaque(writer):
        message = "the reader parses this string with Rust code of its own"
        yield Suspicion("rule-added", message, places, samples)
    elif isinstance(writer, ir.LibraryType) and isinstance(reader, ir.LibraryType):
        ours, theirs = writer.type.number, reader.type.number
        if theirs.startswith("f") and _digits(ours) > _digits(theirs):
            message = f"the reader rounds the writer's numbers to {theirs}"
            yield Suspicion("precision-lost", message, places)


def _is_opaque(shape: ir.Shape) -> bool:
    return isinstance(shape, ir.Str) and shape.is_opaque


def _parses_all(writer: ir.Shape, reader: ir.LibraryType) -> bool:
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
