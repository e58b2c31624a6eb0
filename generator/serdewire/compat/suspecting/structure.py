"""One step of comparing a writer's shape with a reader's.

A step yields suspicions, and the pairs of shapes to compare next. If no step from
a pair yields a wire suspicion, the reader takes all that the writer can emit.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from ... import ir
from ...samples.values import Values
from ..findings import Requirement, Suspicion
from ..leaves import (
    Leaves,
    are_different_variants,
    fields_of,
    finite_values,
    is_hand_written,
    json_type_of_leaf,
    referenced_types,
    selectors_of,
    tags_of,
)
from ..logic.formulas import FALSE, among
from ..wording import choices, contrast, variant_name
from . import hand_written, scalars
from .keys import MapKeys
from .leaf_index import LeafIndex
from .matching import LeafComparer
from .objects import InnerPair, Step
from .overlap import Overlap
from .shadowing import VariantCodecs
from .unions import Union, UnionComparer
from .variants import VariantAliases

_LOOKAHEAD = 4
_FEW_INTEGERS = 256


class ShapeComparer:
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
        self._aliases = VariantAliases(self._theirs)
        keys = MapKeys(self.values, reader, pairs)
        self._leaf_comparer = LeafComparer(self.values, self._theirs, keys, is_backward)
        self._overlap = Overlap(self._ours, self._theirs)
        self._unions = UnionComparer(
            self._ours,
            self._theirs,
            self._leaf_comparer.samples,
            self._fits_cleanly,
            self._best_of,
            is_backward,
        )
        self._pairs, self._readers_codecs = pairs, VariantCodecs(reader)
        self._fit_cache: dict[tuple[ir.Shape, ir.Shape, int], bool] = {}
        self.renamed: dict[str, str] = {}
        """The reader's name for each type of the writer that it has under another name."""

    def step(self, writer: ir.Shape, reader: ir.Shape) -> Iterator[Step]:
        """Match each leaf of the writer with one of the reader, and compare the two."""
        ours, theirs = referenced_types(writer), referenced_types(reader)
        # A named type that both have is compared once, on its own.
        same = {
            name: self._pairs[name]
            for name in ours
            if (counterpart := self._pairs.get(name)) in theirs
            and theirs[counterpart] <= ours[name]
        }
        if same and isinstance(writer, ir.Ref) and isinstance(reader, ir.Ref):
            return
        if suspicion := self._renamed_tag(writer, reader):
            yield suspicion
            return
        lost, new = ours.keys() - theirs.keys(), theirs.keys() - ours.keys()
        if len(lost) == len(new) == 1:
            self._note_rename(*lost, *new)
        written = self._ours.of(writer)
        aliased = self._aliases.of(reader, written)
        index = LeafIndex(
            [*self._theirs.of(reader), *aliased], self._ours, self._theirs
        )
        own = leaves = self._ours.of(writer, skip=same)
        if not any(isinstance(o, ir.Json) and not o.rules for o in index.all):
            leaves = [k for leaf in own for k in self._ours.split_by_json_type(leaf)]
        is_variant = sum(json_type_of_leaf(leaf) == "object" for leaf in written) > 1
        kept = {self._counterpart(leaf) for leaf in written} - {None}
        for leaf in leaves:
            yield from self._match_leaf(leaf, index, writer, reader, is_variant, kept)
            if self._is_backward and self._aliases.only_catches(reader, leaf):
                message = (
                    "the reader takes a variant of the writer only as its catch-all"
                )
                yield Suspicion("variant-dropped", message, (leaf.place, None))
        yield from self._new_doubts(leaves, index, writer, reader)
        # The order of variants within a union that both sides refer to is checked
        # when that union is compared, and not again here.
        outside = [*own, *self._theirs.of(reader, skip=same.values())]
        unshared = {leaf.place for leaf in outside} if len(same) == 1 else None
        yield from self._unions.compare(Union(writer, written, reader, index, unshared))

    def _new_doubts(
        self,
        leaves: list[ir.Shape],
        index: LeafIndex,
        writer: ir.Shape,
        reader: ir.Shape,
    ) -> Iterator[Suspicion]:
        """Report what the reader's Rust may refuse of ``leaves``, though the writer's does not."""
        yield from hand_written.unread_short_forms(
            self._ours.catalog, writer, self._readers_codecs, reader
        )
        if not (theirs := hand_written.doubts(self._theirs, reader)):
            return
        ours = hand_written.doubts(self._ours, writer)
        for leaf in leaves:
            best = self._best_of(leaf, index.candidates(leaf))
            # A hand-written string is a leaf with its rule, which is compared there.
            if best and (is_hand_written(leaf) or not is_hand_written(best)):
                new = theirs.get(best.place, set()) - ours.get(leaf.place, set())
                for doubt in sorted(new):
                    yield Suspicion("undecided", doubt, (writer.place, reader.place))

    def _note_rename(self, ours: str, theirs: str) -> None:
        writer, reader = self._ours.catalog, self._theirs.catalog
        a, b = selectors_of(writer, ir.Ref(ours)), selectors_of(reader, ir.Ref(theirs))
        if not are_different_variants(a, b):
            self.renamed.setdefault(ours, theirs)

    def _renamed_tag(self, writer: ir.Shape, reader: ir.Shape) -> Suspicion | None:
        """Report a renamed tag once, not once for each variant."""
        writer, reader = writer.plain, reader.plain
        if not (isinstance(writer, ir.Enum) and isinstance(reader, ir.Enum)):
            return None
        if writer.tag is None or reader.tag is None:
            return None
        if any(reader.tag in fields_of(leaf) for leaf in self._ours.of(writer)):
            return None
        theirs, ours = contrast(reader.tag, writer.tag)
        message = f"the reader's tag is {theirs}, the writer's {ours}"
        places = writer.place, reader.place
        samples = partial(self._leaf_comparer.samples, writer)
        return Suspicion("field-required", message, places, samples, reader.tag)

    def is_repointed(self, writer: ir.Shape, reader: ir.Shape) -> bool:
        """Tell whether a reference now leads to another type, while its old one remains."""
        writer, reader = writer.plain, reader.plain
        if isinstance(writer, ir.Ref) and isinstance(reader, ir.Ref):
            return self._pairs.get(writer.name, reader.name) != reader.name
        return False

    def _match_leaf(
        self,
        leaf: ir.Shape,
        index: LeafIndex,
        writer: ir.Shape,
        reader: ir.Shape,
        is_variant: bool,
        kept: Collection[str | None],
    ) -> Iterator[Step]:
        places, json_type = (writer.place, reader.place), json_type_of_leaf(leaf)
        same_type = index.of_type(json_type)
        not_enumerated = index.not_enumerated(json_type)
        # A leaf that the reader has no place for does no harm if it has no value.
        suspect = partial(
            Suspicion,
            values=partial(self._leaf_comparer.samples, leaf),
            requirement=Requirement(leaf, FALSE),
        )
        values: Sequence[Any] | None = finite_values(leaf)
        if isinstance(leaf, ir.Int) and not leaf.rules and not not_enumerated:
            if leaf.high - leaf.low < _FEW_INTEGERS:
                values = range(leaf.low, leaf.high + 1)
        if isinstance(leaf, ir.Null) and not same_type:
            yield suspect("null-refused", "the reader refuses null", places)
        elif not same_type and not (isinstance(leaf, ir.UnitVariant) or is_variant):
            json_types = dict.fromkeys(map(json_type_of_leaf, index.all))
            wanted = " or ".join(json_types) or "nothing"
            message = f"the writer writes {json_type}, and the reader takes {wanted}"
            yield suspect("type-changed", message, places)
        elif values is not None:
            yield from self._match_values(leaf, values, index)
        elif same_type and not not_enumerated:
            known = [value for o in same_type for value in finite_values(o) or ()]
            message = f"the reader takes only {choices(known)}"
            yield suspect("value-unknown", message, (leaf.place, same_type[0].place))
        elif best := self._best_match(leaf, index, is_variant, kept):
            if isinstance(leaf, ir.Record) and isinstance(best, ir.Record):
                tags = self._ours.selectors(leaf), self._theirs.selectors(best)
                if best not in self._aliases.catch_alls:
                    if not are_different_variants(*tags):
                        self.renamed.setdefault(leaf.name, best.name)
            yield from self._leaf_comparer.compare(leaf, best)
        else:
            message = f"the reader has no variant for {variant_name(leaf)}"
            yield suspect("variant-unknown", message, (leaf.place, None))

    def _match_values(
        self, leaf: ir.Shape, values: Sequence[Any], index: LeafIndex
    ) -> Iterator[Suspicion]:
        json_type = json_type_of_leaf(leaf)
        refused = [
            value
            for value in values
            if not any(
                scalars.takes_value(candidate, value, leaf)
                for candidate in (
                    *index.enumerating(value),
                    *index.not_enumerated(json_type),
                )
            )
        ]
        if refused:
            is_variant = isinstance(leaf, ir.UnitVariant)
            same_type = index.of_type(json_type)
            theirs = same_type[0].place if same_type and not is_variant else None
            yield Suspicion(
                "variant-unknown" if is_variant else "value-unknown",
                f"the reader does not take {choices(refused)}",
                (leaf.place, theirs),
                lambda: refused,
                requirement=Requirement(leaf, ~among(refused)),
            )

    def _best_match(
        self,
        leaf: ir.Shape,
        index: LeafIndex,
        is_variant: bool,
        kept: Collection[str | None],
    ) -> ir.Shape | None:
        """Return the reader's leaf that best matches one of the writer's.

        A poor choice can cause a false alarm, but it cannot hide a break. ``kept`` names the
        variants that both sides have. A new variant is not a changed form of one of those.
        """
        not_enumerated = index.not_enumerated(json_type_of_leaf(leaf))
        if len(not_enumerated) == 1 and not is_variant:
            return not_enumerated[0]
        candidates = [o for o in index.candidates(leaf) if finite_values(o) is None]
        best = self._best_of(leaf, candidates)
        if isinstance(best, ir.Record) and best.name in kept:
            is_new = best.name != self._counterpart(leaf)
            return None if is_new and not self._overlap.can_take(leaf, best) else best
        return best

    def _counterpart(self, leaf: ir.Shape) -> str | None:
        return self._pairs.get(leaf.name) if isinstance(leaf, ir.Record) else None

    def _best_of(self, leaf: ir.Shape, candidates: list[ir.Shape]) -> ir.Shape | None:
        tags, keys = tags_of(leaf), fields_of(leaf).keys()
        if len(candidates) == 1 and tags and tags == tags_of(candidates[0]):
            return candidates[0]

        def rank(candidate: ir.Shape) -> tuple[bool, bool, bool, bool, int]:
            can_take = self._overlap.can_take(leaf, candidate)
            fits = (
                can_take and len(candidates) > 1 and self._fits_cleanly(leaf, candidate)
            )
            has_same_name = getattr(leaf, "name", 0) == getattr(candidate, "name", 1)
            return (
                fits,
                bool(tags) and tags == tags_of(candidate),
                has_same_name,
                can_take,
                len(keys & fields_of(candidate).keys()),
            )

        best = max(candidates, key=rank, default=None)
        return best if best and any(rank(best)) else None

    def _fits_cleanly(
        self, writer: ir.Shape, reader: ir.Shape, levels: int = _LOOKAHEAD
    ) -> bool:
        """Tell whether a pair raises no suspicion, looking ``levels`` deep."""
        key = writer, reader, levels
        if key not in self._fit_cache:
            self._fit_cache[key] = True
            compare = self._leaf_comparer.compare if levels == _LOOKAHEAD else self.step
            self._fit_cache[key] = not levels or all(
                isinstance(step, InnerPair)
                and self._fits_cleanly(step.writer, step.reader, levels - 1)
                for step in compare(writer, reader)
            )
        return self._fit_cache[key]
