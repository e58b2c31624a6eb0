"""The checks that Rust makes while it reads a value, by the custom rules of its shape."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any, assert_never

from ... import ir
from ...runtime.errors import show
from ...samples import strings
from ...samples.values import Values
from ..findings import Suspicion
from ..leaves import json_type_of_leaf
from .arrays import lists_of_lengths
from .scalars import count_range

_COMMON_YEAR = 2001
_Samples = Callable[[], Iterable[Any]]


def compare_conversions(
    writer: ir.Shape,
    reader: ir.Shape,
    values: Values,
    samples: _Samples,
) -> Iterator[Suspicion]:
    """Report the reader's checks that the writer lacks. ``samples`` gives its values."""
    places, json_type = (writer.place, reader.place), json_type_of_leaf(writer)
    if json_type != json_type_of_leaf(reader):
        return
    for rule in reader.custom_rules:
        for message, witnesses in _refusals(writer, rule, values, samples):
            yield Suspicion("rule-added", message, places, witnesses)


def _refusals(
    writer: ir.Shape, rule: ir.CustomRule, values: Values, samples: _Samples
) -> Iterator[tuple[str, _Samples]]:
    """Yield what a reader's rule may refuse of the writer's, with values that may show it."""
    match rule:
        case ir.Excluded():
            own = writer.custom(ir.Excluded) or ir.Excluded(())
            for text in rule.strings:
                if text not in own.strings and strings.fits(writer, text):
                    message = f"the reader refuses the string {show(text)}"
                    yield message, partial(list, [text])
        case ir.Chunks():
            if lengths := [n for n in _shortest_lengths(writer) if n % rule.size]:
                lists = partial(lists_of_lengths, writer, lengths, values)
                message = f"the reader needs a multiple of {rule.size} items"
                yield message, lambda: chain(lists(), samples())
        case ir.TimeParts():
            parts = writer.custom(ir.TimeParts)
            if rule.checks_leap_day and not (parts and parts.checks_leap_day):
                message = "the reader refuses day 366 of a year that is no leap year"
                yield message, lambda: ([_COMMON_YEAR, 366, *s[2:]] for s in samples())
        case ir.HandWritten():
            if not writer.custom(ir.HandWritten):
                yield "the reader parses this string with Rust code of its own", samples
        case ir.ShortForms() | ir.KeyPrefix():
            pass  # These refuse nothing. What they lose is found with unions and maps.
        case ir.Only():
            pass  # It stands above the leaves, where ``hand_written.doubts`` finds it.
        case _:
            assert_never(rule)


def _shortest_lengths(array: ir.Shape) -> list[int]:
    """Return an array's two shortest lengths. What divides both divides all its lengths."""
    least, most = count_range(array, "Items")
    step = chunks.size if (chunks := array.custom(ir.Chunks)) else 1
    first = int(least + -least % step)
    return [length for length in (first, first + step) if length <= most]
