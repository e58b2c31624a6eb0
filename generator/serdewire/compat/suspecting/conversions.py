"""The checks that Rust makes while it reads a value, which ``x-serde`` calls ``try_from``."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any

from ... import ir
from ...runtime.errors import show
from ...samples import strings
from ...samples.values import Values
from ..findings import Suspicion
from ..leaves import checks_leap_day, json_type_of_leaf
from .arrays import lists_of_lengths
from .scalars import count_range

_COMMON_YEAR = 2001


def compare_conversions(
    writer: ir.Shape,
    reader: ir.Shape,
    values: Values,
    samples: Callable[[], Iterable[Any]],
) -> Iterator[Suspicion]:
    """Report the reader's checks that the writer lacks. ``samples`` gives its values."""
    places, json_type = (writer.place, reader.place), json_type_of_leaf(writer)
    if json_type == "string" and isinstance(reader, ir.Str):
        own = writer.excluded if isinstance(writer, ir.Str) else ()
        for text in reader.excluded:
            if text not in own and strings.fits(writer, text):
                message = f"the reader refuses the string {show(text)}"
                yield Suspicion("rule-added", message, places, partial(list, [text]))
    if json_type == "array" and isinstance(reader, ir.List):
        if lengths := [n for n in _shortest_lengths(writer) if n % reader.chunks]:
            message = f"the reader needs a multiple of {reader.chunks} items"
            yield Suspicion(
                "rule-added",
                message,
                places,
                lambda: chain(lists_of_lengths(writer, lengths, values), samples()),
            )
    if json_type == "array" and checks_leap_day(reader) and not checks_leap_day(writer):

        def leap_days() -> Iterator[Any]:
            return ([_COMMON_YEAR, 366, *parts[2:]] for parts in samples())

        message = "the reader refuses day 366 of a year that is no leap year"
        yield Suspicion("rule-added", message, places, leap_days)


def _shortest_lengths(array: ir.Shape) -> list[int]:
    """Return an array's two shortest lengths. What divides both divides all its lengths."""
    least, most = count_range(array, "Items")
    step = array.chunks if isinstance(array, ir.List) else 1
    first = int(least + -least % step)
    return [length for length in (first, first + step) if length <= most]
