"""The harm that it does when two variants of a reader take the same value."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from ... import ir
from ...errors import Place
from ..findings import Suspicion
from ..leaves import Leaves, alternatives, fields_of, is_hand_written, json_type_of_leaf
from .leaf_index import LeafIndex
from .other_inputs import OtherInputs
from .overlap import Overlap, is_decimal
from .shadowing import Shadowing, VariantCodecs


class Union(NamedTuple):
    """The writer's and the reader's shapes and leaves for one value.

    ``unshared`` are the places of the leaves outside the one type that both sides refer
    to, if there is just one.
    """

    writer: ir.Shape
    written: list[ir.Shape]
    reader: ir.Shape
    readers: LeafIndex
    unshared: set[Place] | None

    @property
    def places(self) -> tuple[Place, Place]:
        return self.writer.place, self.reader.place


class UnionComparer:
    """Looks for values that are ambiguous, or that the wrong variant takes.

    ``samples`` gives values of a writer's leaf, ``fits`` tells whether a reader's leaf
    takes them without suspicion, and ``best_of`` picks the reader's closest leaf.
    """

    def __init__(
        self,
        writer: Leaves,
        reader: Leaves,
        samples: Callable[[ir.Shape], Iterable[Any]],
        fits: Callable[[ir.Shape, ir.Shape], bool],
        best_of: Callable[[ir.Shape, list[ir.Shape]], ir.Shape | None],
        is_backward: bool,
    ) -> None:
        self._writer, self._overlap = writer, Overlap(writer, reader)
        self._reader, self._inputs = reader, OtherInputs(reader.catalog)
        self._writers_codecs = VariantCodecs(writer.catalog)
        self._is_backward = is_backward
        self._shadowing = Shadowing(reader.catalog, samples)
        self._samples, self._fits, self._best_of = samples, fits, best_of

    def compare(self, union: Union) -> Iterator[Suspicion]:
        if len(union.readers.all) < 2 and not self._inputs.rewriting(union.reader):
            return
        # A writer that takes its best variant has values that an earlier one fits too.
        # They are at risk where the reader takes the first.
        is_reordered = _keeps_most(self._writer, union.writer) and not _keeps_most(
            self._reader, union.reader
        )
        for position, whole in enumerate(union.written):
            earlier = [] if is_reordered else union.written[:position]
            for leaf in self._writer.split_by_json_type(whole):
                for suspicion in self._compare_leaf(leaf, union):
                    yield self._only_past(earlier, suspicion)

    def _compare_leaf(self, leaf: ir.Shape, union: Union) -> Iterator[Suspicion]:
        candidates = union.readers.candidates(leaf)
        if len(candidates) < 2 and isinstance(leaf, ir.Record):
            if not self._inputs.rewriting(union.reader):
                return  # Its tags leave the reader no choice of variant.
        accepting = [o for o in candidates if self._overlap.can_take(leaf, o)]
        yield from self._ambiguous(leaf, accepting, union)
        yield from self._shadowed(leaf, accepting, union)
        yield from self._rewritten(leaf, accepting, union)
        if self._is_backward:
            yield from self._diverted(leaf, candidates, accepting, union)
        yield from _taken_by_hand_written_string(leaf, accepting, union)

    def _only_past(self, earlier: list[ir.Shape], suspicion: Suspicion) -> Suspicion:
        """Leave out the values of the writer's earlier variants, which are judged there."""
        confirms, codecs = suspicion.confirms, self._writers_codecs
        if confirms is None:
            return suspicion
        return suspicion._replace(
            confirms=lambda v: confirms(v) and not codecs.is_taken_by(earlier, v)
        )

    def _ambiguous(
        self, leaf: ir.Shape, accepting: list[ir.Shape], union: Union
    ) -> Iterator[Suspicion]:
        rules = {rule for shape in accepting for rule in shape.rule("exclusive")}
        # To a validator, 1.0 is an integer, and an integer is a number.
        is_number = json_type_of_leaf(leaf) == "number"
        has_two_numbers = is_number and len(union.readers.of_type("number")) > 1
        if rules - {*leaf.rule("exclusive")} and (accepting[1:] or has_two_numbers):
            message = "a value may meet more than one branch of the reader's oneOf"
            samples = partial(self._samples, leaf)
            yield Suspicion("variant-ambiguous", message, union.places, samples)

    def _shadowed(
        self, leaf: ir.Shape, accepting: list[ir.Shape], union: Union
    ) -> Iterator[Suspicion]:
        readers = accepting
        if json_type_of_leaf(leaf) == "number":
            readers = [o for o in union.readers.all if o in accepting or is_decimal(o)]
        if not accepting or len(readers) < 2:
            return
        if union.unshared is not None:
            if union.unshared.isdisjoint(shape.place for shape in (leaf, *readers)):
                return
        for intended in self._intended_variants(leaf, accepting):
            earlier = readers[: readers.index(intended)]
            yield from self._shadowing.suspicions(leaf, earlier, intended, union.places)

    def _rewritten(
        self, leaf: ir.Shape, accepting: list[ir.Shape], union: Union
    ) -> Iterator[Suspicion]:
        """Suspect the aliases, catch-alls and short forms that stand beside a variant."""
        for shape in self._inputs.rewriting(union.reader):
            own = {inner.place for inner in self._reader.of(shape)}
            for meant in accepting:
                if shape.custom(ir.ShortForms) or meant.place not in own:
                    yield from self._shadowing.suspicions(
                        leaf, [shape], meant, union.places
                    )

    def _diverted(
        self,
        leaf: ir.Shape,
        candidates: list[ir.Shape],
        accepting: list[ir.Shape],
        union: Union,
    ) -> Iterator[Suspicion]:
        """Suspect the variants that take old data which its own variant now refuses."""
        if json_type_of_leaf(leaf) not in ("object", "array") or len(candidates) < 2:
            return
        meant = self._best_of(leaf, candidates)
        if meant and not self._fits(leaf, meant):
            others = [variant for variant in accepting if variant is not meant]
            yield from self._shadowing.diverted(leaf, others, meant, union.places)

    def _intended_variants(
        self, leaf: ir.Shape, accepting: list[ir.Shape]
    ) -> list[ir.Shape]:
        """Return the variants that a leaf may be meant for, and that keep all of it."""
        if json_type_of_leaf(leaf) == "string":
            return accepting  # Even one that takes every string may respell some.
        keys, first = fields_of(leaf).keys(), accepting[0]
        if keys <= fields_of(first).keys() and self._fits(leaf, first):
            return [first]
        complete = [o for o in accepting if keys and keys <= fields_of(o).keys()]
        return [self._best_of(leaf, complete or accepting) or first]


def _keeps_most(side: Leaves, shape: ir.Shape) -> bool:
    return any(
        isinstance(enum, ir.Enum)
        and isinstance(enum.tagging, ir.Untagged)
        and enum.tagging.keeps_most
        for enum in alternatives(side.catalog, shape)
    )


def _taken_by_hand_written_string(
    leaf: ir.Shape, accepting: list[ir.Shape], union: Union
) -> Iterator[Suspicion]:
    """Report a string that only Rust can parse, if it now comes before another string."""
    if json_type_of_leaf(leaf) != "string" or not any(
        map(is_hand_written, accepting[:-1])
    ):
        return
    for ours in union.written:
        if is_hand_written(ours):
            return  # The writer tries such a variant first as well.
        if ours.place == leaf.place:
            break
    message = "the reader first parses this string with Rust code, which may respell it"
    yield Suspicion("undecided", message, union.places)
