"""One step of comparing a writer's shape with a reader's.

A step yields suspicions, and the pairs of shapes to compare next. If no step from
a pair yields a wire suspicion, the reader takes all that the writer can emit.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from .. import ir
from ..samples.values import Values
from . import scalars
from .findings import Demand, Suspicion
from .keys import Keys
from .leaves import (
    Leaves,
    are_other_variants,
    fields_of,
    finite_values,
    json_type_of_leaf,
    named_parts,
    selectors_of,
    tags_of,
)
from .logic.formulas import FALSE, among
from .matching import LeafPairs
from .objects import Inner
from .options import Options
from .overlap import Overlap
from .shadowing import Shadowing
from .variants import FurtherVariants
from .wording import choices, contrast, variant_name

_LOOKAHEAD = 4
_FEW_INTEGERS = 256


class Structure:
    """Compares shapes. ``pairs`` maps the writer's name of each type to the reader's."""

    def __init__(
        self,
        writer: ir.Catalog,
        reader: ir.Catalog,
        pairs: Mapping[str, str],
        is_backward: bool,
    ) -> None:
        self.values, self._is_backward = Values(writer), is_backward
        self._ours, self._theirs = Leaves(writer), Leaves(reader, is_reader=True)
        self._further = FurtherVariants(self._theirs)
        keys = Keys(self.values, reader, pairs)
        self._leaves = LeafPairs(self.values, self._theirs, keys, is_backward)
        self._overlap = Overlap(self._ours, self._theirs)
        self._shadowing = Shadowing(reader, self._leaves.samples)
        self._pairs = pairs
        self._fit_cache: dict[tuple[ir.Shape, ir.Shape, int], bool] = {}
        self.renamed: dict[str, str] = {}
        """The writer's types that met a type of another name."""

    def step(self, writer: ir.Shape, reader: ir.Shape) -> Iterator[Suspicion | Inner]:
        """Match each leaf of the writer with one of the reader, and compare the two."""
        ours, theirs = named_parts(writer), named_parts(reader)
        # A named type that both have is compared once, on its own.
        same = {
            name: self._pairs[name]
            for name in ours
            if (counterpart := self._pairs.get(name)) in theirs
            and theirs[counterpart] <= ours[name]
        }
        if same and isinstance(writer, ir.Ref) and isinstance(reader, ir.Ref):
            return
        if suspicion := self._other_tag(writer, reader):
            yield suspicion
            return
        lost, new = ours.keys() - theirs.keys(), theirs.keys() - ours.keys()
        if len(lost) == len(new) == 1:
            self._note_rename(*lost, *new)
        written = self._ours.of(writer)
        further = self._further.of(reader, written)
        options = Options(
            [*self._theirs.of(reader), *further], self._ours, self._theirs
        )
        own = leaves = self._ours.of(writer, skip=same)
        if not any(isinstance(o, ir.Json) and not o.rules for o in options.all):
            leaves = [k for leaf in own for k in self._ours.split_by_json_type(leaf)]
        is_variant = sum(json_type_of_leaf(leaf) == "object" for leaf in written) > 1
        for leaf in leaves:
            yield from self._match_leaf(leaf, options, writer, reader, is_variant)
            if self._is_backward and self._further.only_catches(reader, leaf):
                message = (
                    "the reader takes a variant of the writer only as its catch-all"
                )
                yield Suspicion("variant-dropped", message, (leaf.place, None))
        if len(options.all) > 1:
            # Within one shared union, which variant comes first is that union's matter.
            outside = [*own, *self._theirs.of(reader, skip=same.values())]
            places = {leaf.place for leaf in outside} if len(same) == 1 else None
            for leaf in written:
                yield from self._overlaps(leaf, options, writer, reader, places)

    def _note_rename(self, ours: str, theirs: str) -> None:
        writer, reader = self._ours.catalog, self._theirs.catalog
        a, b = selectors_of(writer, ir.Ref(ours)), selectors_of(reader, ir.Ref(theirs))
        if not are_other_variants(a, b):
            self.renamed.setdefault(ours, theirs)

    def _other_tag(self, writer: ir.Shape, reader: ir.Shape) -> Suspicion | None:
        """Report a renamed tag once, not once for each variant."""
        if not (isinstance(writer, ir.Enum) and isinstance(reader, ir.Enum)):
            return None
        if writer.tag is None or reader.tag is None:
            return None
        if any(reader.tag in fields_of(leaf) for leaf in self._ours.of(writer)):
            return None
        theirs, ours = contrast(reader.tag, writer.tag)
        message = f"the reader's tag is {theirs}, the writer's {ours}"
        places = writer.place, reader.place
        samples = partial(self._leaves.samples, writer)
        return Suspicion("field-required", message, places, samples, reader.tag)

    def is_repointed(self, writer: ir.Shape, reader: ir.Shape) -> bool:
        """Tell whether a reference now leads to another type, though its own remains."""
        if isinstance(writer, ir.Ref) and isinstance(reader, ir.Ref):
            return self._pairs.get(writer.name, reader.name) != reader.name
        return False

    def _match_leaf(
        self,
        leaf: ir.Shape,
        options: Options,
        writer: ir.Shape,
        reader: ir.Shape,
        is_variant: bool,
    ) -> Iterator[Suspicion | Inner]:
        places, kind = (writer.place, reader.place), json_type_of_leaf(leaf)
        same_type, unlisted = options.of_type(kind), options.open(kind)
        # A leaf that the reader has no place for does no harm if it has no value.
        suspect = partial(
            Suspicion,
            values=partial(self._leaves.samples, leaf),
            demand=Demand(leaf, FALSE),
        )
        values: Sequence[Any] | None = finite_values(leaf)
        if isinstance(leaf, ir.Int) and not leaf.rules and not unlisted:
            if leaf.high - leaf.low < _FEW_INTEGERS:
                values = range(leaf.low, leaf.high + 1)
        if isinstance(leaf, ir.Null) and not same_type:
            yield suspect("null-refused", "the reader refuses null", places)
        elif not same_type and not (isinstance(leaf, ir.UnitVariant) or is_variant):
            kinds = dict.fromkeys(map(json_type_of_leaf, options.all))
            wanted = " or ".join(kinds) or "nothing"
            message = f"the writer writes {kind}, and the reader takes {wanted}"
            yield suspect("type-changed", message, places)
        elif values is not None:
            yield from self._match_values(leaf, values, options)
        elif same_type and not unlisted:
            known = [value for o in same_type for value in finite_values(o) or ()]
            message = f"the reader takes only {choices(known)}"
            yield suspect("value-unknown", message, (leaf.place, same_type[0].place))
        elif best := self._best_match(leaf, options, is_variant):
            if isinstance(leaf, ir.Record) and isinstance(best, ir.Record):
                tags = self._ours.selectors(leaf), self._theirs.selectors(best)
                if best not in self._further.catch_alls:
                    if not are_other_variants(*tags):
                        self.renamed.setdefault(leaf.name, best.name)
            yield from self._leaves.compare(leaf, best)
        else:
            message = f"the reader has no variant for {variant_name(leaf)}"
            yield suspect("variant-unknown", message, (leaf.place, None))

    def _match_values(
        self, leaf: ir.Shape, values: Sequence[Any], options: Options
    ) -> Iterator[Suspicion]:
        kind = json_type_of_leaf(leaf)
        lacking = [
            value
            for value in values
            if not any(
                scalars.takes_value(option, value, leaf)
                for option in (*options.listing(value), *options.open(kind))
            )
        ]
        if lacking:
            is_variant, same_type = isinstance(leaf, ir.UnitVariant), options.of_type(
                kind
            )
            theirs = same_type[0].place if same_type and not is_variant else None
            yield Suspicion(
                "variant-unknown" if is_variant else "value-unknown",
                f"the reader does not take {choices(lacking)}",
                (leaf.place, theirs),
                lambda: lacking,
                demand=Demand(leaf, ~among(lacking)),
            )

    def _best_match(
        self, leaf: ir.Shape, options: Options, is_variant: bool
    ) -> ir.Shape | None:
        """Return the reader's leaf that best matches one of the writer's.

        A poor choice can cause a false alarm, but it cannot hide a break.
        """
        unlisted = options.open(json_type_of_leaf(leaf))
        if len(unlisted) == 1 and not is_variant:
            return unlisted[0]
        candidates = [o for o in options.candidates(leaf) if finite_values(o) is None]
        return self._best_of(leaf, candidates)

    def _best_of(self, leaf: ir.Shape, options: list[ir.Shape]) -> ir.Shape | None:
        tags, keys = tags_of(leaf), fields_of(leaf).keys()

        def rank(option: ir.Shape) -> tuple[bool, bool, bool, bool, int]:
            can_take = self._overlap.can_take(leaf, option)
            fits = can_take and len(options) > 1 and self._fits_cleanly(leaf, option)
            is_namesake = getattr(leaf, "name", 0) == getattr(option, "name", 1)
            return (
                fits,
                bool(tags) and tags == tags_of(option),
                is_namesake,
                can_take,
                len(keys & fields_of(option).keys()),
            )

        best = max(options, key=rank, default=None)
        return best if best and any(rank(best)) else None

    def _fits_cleanly(
        self, writer: ir.Shape, reader: ir.Shape, levels: int = _LOOKAHEAD
    ) -> bool:
        """Tell whether a pair raises no suspicion, looking ``levels`` deep."""
        key = writer, reader, levels
        if key not in self._fit_cache:
            self._fit_cache[key] = True
            compare = self._leaves.compare if levels == _LOOKAHEAD else self.step
            self._fit_cache[key] = not levels or all(
                isinstance(step, Inner)
                and self._fits_cleanly(step.writer, step.reader, levels - 1)
                for step in compare(writer, reader)
            )
        return self._fit_cache[key]

    def _overlaps(
        self,
        leaf: ir.Shape,
        options: Options,
        writer: ir.Shape,
        reader: ir.Shape,
        unshared: set[Any] | None,
    ) -> Iterator[Suspicion]:
        """Report values that two of the reader's variants take, if that does harm.

        ``unshared`` are the places of the leaves outside the one type that both sides
        refer to, if there is just one.
        """
        places, kind = (writer.place, reader.place), json_type_of_leaf(leaf)
        accepting = [
            o for o in options.candidates(leaf) if self._overlap.can_take(leaf, o)
        ]
        rules = {rule for option in accepting for rule in option.rule("exclusive")}
        # To a validator, 1.0 is an integer, and an integer is a number.
        has_two_numbers = kind == "number" and len(options.of_type(kind)) > 1
        if rules - {*leaf.rule("exclusive")} and (accepting[1:] or has_two_numbers):
            message = "a value may meet more than one branch of the reader's oneOf"
            samples = partial(self._leaves.samples, leaf)
            yield Suspicion("variant-ambiguous", message, places, samples)
        elif accepting[1:] and kind in ("object", "array", "number"):
            first = accepting[0]
            if unshared is not None:
                if unshared.isdisjoint(shape.place for shape in (leaf, *accepting)):
                    return
            if fields_of(leaf).keys() - fields_of(first).keys() or (
                not self._fits_cleanly(leaf, first)
            ):
                meant = self._best_meant(leaf, accepting)
                earlier = accepting[: accepting.index(meant)]
                yield from self._shadowing.suspicions(leaf, earlier, meant, places)

    def _best_meant(self, leaf: ir.Shape, accepting: list[ir.Shape]) -> ir.Shape:
        """Return the variant that a leaf is meant for: one with all its keys, if any."""
        keys = fields_of(leaf).keys()
        complete = [o for o in accepting if keys and keys <= fields_of(o).keys()]
        return self._best_of(leaf, complete or accepting) or accepting[0]
