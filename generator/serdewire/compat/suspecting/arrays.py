"""Whether a reader's list, set or tuple takes all that a writer's can hold."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ... import ir
from ...samples import trees
from ...samples.values import Values
from ..findings import Suspicion
from ..wording import contrast
from . import scalars
from .objects import InnerPair, Step

_LONGEST_SAMPLE = 9999


def compare_arrays(
    ours: ir.Shape,
    theirs: ir.Shape,
    values: Values,
    samples: Callable[[], Iterable[Any]],
    is_backward: bool,
) -> Iterator[Step]:
    """Compare the lengths of two arrays, and pair their items.

    ``values`` makes values of the writer's shapes, and ``samples`` gives some of
    ``ours``.
    """
    places, theirs = (ours.place, theirs.place), theirs.plain
    own = scalars.count_range(ours, "Items")
    wanted = scalars.count_range(theirs, "Items", is_reader=True)
    if lengths := scalars.counts_outside(own, wanted):

        def with_those_lengths() -> Iterator[Any]:
            yield from lists_of_lengths(ours, lengths, values)
            yield from samples()

        message = f"the writer writes {scalars.describe_range(own)} items"
        message += f", and the reader takes {scalars.describe_range(wanted)}"
        yield Suspicion("length-narrowed", message, places, with_those_lengths)
    if own[1] > 1 and (loss := _set_loss(ours.plain, theirs)):
        yield Suspicion("items-changed", f"the reader's set {loss}", places)
    if isinstance(ours.plain, ir.Tuple) and isinstance(theirs, ir.Tuple):
        yield from _changed_defaults(ours.plain, theirs, is_backward)
    a, b = (
        s.items if isinstance(s, ir.Tuple) else s.children()
        for s in (ours.plain, theirs)
    )
    positions = min(max(len(a), len(b)), own[1], wanted[1]) if b else 0
    for index in range(int(positions)):
        yield InnerPair(
            a[min(index, len(a) - 1)], b[min(index, len(b) - 1)], index, ours
        )


def lists_of_lengths(
    shape: ir.Shape, lengths: Iterable[int], values: Values
) -> Iterator[Any]:
    """Yield a small value of a list for each length. Any other shape yields nothing."""
    if isinstance(shape.plain, ir.List) and values.sizes.has_value(shape.plain.item):
        for length in lengths:
            rule = ir.Rule("minItems", min(length, _LONGEST_SAMPLE))
            yield values.smallest(shape.with_rules([rule]))


def _changed_defaults(
    ours: ir.Tuple, theirs: ir.Tuple, is_backward: bool
) -> Iterator[Suspicion]:
    """Compare what a missing item means. Stored data may lack any that has a default."""
    own, other = (
        dict(enumerate(shape.defaults, len(shape.items) - len(shape.defaults)))
        for shape in (ours, theirs)
    )
    for index in sorted(own.keys() & other.keys()):
        may_be_missing = is_backward or index >= len(ours.items) - ours.skipped
        if may_be_missing and not trees.same(own[index], other[index]):
            a, b = contrast(own[index], other[index])
            message = (
                f"a missing item {index} means {a} to the writer, and {b} to the reader"
            )
            places = ours.items[index].place, theirs.items[index].place
            yield Suspicion("default-changed", message, places)


def _set_loss(ours: ir.Shape, theirs: ir.Shape) -> str | None:
    """Return what a reader's set does to the writer's items, if it changes them."""
    if not isinstance(theirs, ir.List) or theirs.set_order is None:
        return None
    if theirs.is_map and not (isinstance(ours, ir.List) and ours.is_map):
        return "drops the writer's pairs that have a repeated key"
    order = ours.set_order if isinstance(ours, ir.List) else None
    if order is None and not ours.rule("uniqueItems"):
        return "drops the writer's repeated items"
    if order == "insertion" and theirs.set_order != "insertion":
        return "loses the order of the writer's items"
    return None
