"""One step of comparing a writer's shape with a reader's.

A step yields suspicions, and the pairs of shapes to compare next. If no step from
a pair yields a wire suspicion, the reader takes all that the writer can emit.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from random import Random
from typing import Any

from .. import ir
from ..runtime.errors import choices, show
from ..samples.values import UNKNOWN_VALUE, Values
from . import arrays, natives, scalars
from .findings import Suspicion
from .keys import Keys
from .leaves import Leaves, finite_values, json_type_of_leaf, named_parts, tags_of
from .objects import Inner, Objects, fields_of
from .overlap import Overlap
from .variants import FurtherVariants

_LOOKAHEAD = 4
_FEW_INTEGERS = 256
_SAMPLES = 24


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
        self._keys = Keys(self.values, reader, pairs)
        self._overlap = Overlap(self._ours, self._theirs)
        self._pairs = pairs
        self._fit_cache: dict[tuple[ir.Shape, ir.Shape, int], bool] = {}
        self.renamed: dict[str, str] = {}
        """The writer's types that met a type of another name."""

    def step(self, writer: ir.Shape, reader: ir.Shape) -> Iterator[Suspicion | Inner]:
        """Match each leaf of the writer with one of the reader, and compare the two."""
        ours, theirs = named_parts(writer), named_parts(reader)
        # A named type that both have is compared once, on its own.
        same = [
            name
            for name in ours
            if (counterpart := self._pairs.get(name)) in theirs
            and theirs[counterpart] <= ours[name]
        ]
        if suspicion := self._other_tag(writer, reader):
            yield suspicion
            return
        lost, new = ours.keys() - theirs.keys(), theirs.keys() - ours.keys()
        if len(lost) == len(new) == 1:
            self.renamed.setdefault(*lost, *new)
        further = self._further.of(reader, self._ours.of(writer))
        options = [*self._theirs.of(reader), *further]
        leaves = self._ours.of(writer, skip=same)
        if not any(isinstance(o, ir.Json) and not o.rules for o in options):
            leaves = [
                kind for leaf in leaves for kind in self._ours.split_by_json_type(leaf)
            ]
        is_variant = (
            sum(json_type_of_leaf(leaf) == "object" for leaf in self._ours.of(writer))
            > 1
        )
        for leaf in leaves:
            yield from self._match_leaf(leaf, options, writer, reader, is_variant)
            if self._is_backward and self._further.only_catches(reader, leaf):
                message = (
                    "the reader takes a variant of the writer only as its catch-all"
                )
                yield Suspicion("variant-dropped", message, (leaf.place, None))
        if len(options) > 1:
            yield from self._overlaps(self._ours.of(writer), options, writer, reader)

    def _other_tag(self, writer: ir.Shape, reader: ir.Shape) -> Suspicion | None:
        """Report a renamed tag once, not once for each variant."""
        if not (isinstance(writer, ir.Enum) and isinstance(reader, ir.Enum)):
            return None
        if writer.tag is None or reader.tag is None:
            return None
        if any(reader.tag in fields_of(leaf) for leaf in self._ours.of(writer)):
            return None
        message = (
            f"the reader's tag is {show(reader.tag)}, the writer's {show(writer.tag)}"
        )
        places, samples = (writer.place, reader.place), partial(self._samples, writer)
        return Suspicion("field-required", message, places, samples, reader.tag)

    def is_repointed(self, writer: ir.Shape, reader: ir.Shape) -> bool:
        """Tell whether a reference now leads to another type, though its own remains."""
        if isinstance(writer, ir.Ref) and isinstance(reader, ir.Ref):
            return self._pairs.get(writer.name, reader.name) != reader.name
        return False

    def _samples(self, leaf: ir.Shape) -> Iterator[Any]:
        if self.values.sizes.has_value(leaf):
            yield from (self.values.smallest(leaf), self.values.full(leaf, levels=0))
            yield from (
                self.values.full(leaf, UNKNOWN_VALUE),
                self.values.full(leaf, "A 1"),
            )
            rng = Random(0)
            yield from (self.values.random(leaf, rng) for _ in range(_SAMPLES))

    def _match_leaf(
        self,
        leaf: ir.Shape,
        options: list[ir.Shape],
        writer: ir.Shape,
        reader: ir.Shape,
        is_variant: bool,
    ) -> Iterator[Suspicion | Inner]:
        places, samples = (writer.place, reader.place), partial(self._samples, leaf)
        same_type = [
            o
            for o in options
            if "any" in (kinds := {json_type_of_leaf(o), json_type_of_leaf(leaf)})
            or len(kinds) == 1
        ]
        values: Any = finite_values(leaf)
        if (
            isinstance(leaf, ir.Int)
            and leaf.high - leaf.low < _FEW_INTEGERS
            and not leaf.rules
        ):
            values = (
                range(leaf.low, leaf.high + 1)
                if all(map(finite_values, same_type))
                else None
            )
        if isinstance(leaf, ir.Null) and not same_type:
            yield Suspicion(
                "null-refused", "the reader refuses null", places, lambda: [None]
            )
        elif not same_type and not (isinstance(leaf, ir.UnitVariant) or is_variant):
            wanted = (
                " or ".join(dict.fromkeys(map(json_type_of_leaf, options))) or "nothing"
            )
            message = f"the writer writes {json_type_of_leaf(leaf)}, and the reader takes {wanted}"
            yield Suspicion("type-changed", message, places, samples)
        elif values is not None:
            if lacking := [
                v
                for v in values
                if not any(scalars.takes_value(o, v, leaf) for o in same_type)
            ]:
                message = f"the reader does not take {choices(lacking)}"
                rule = (
                    "variant-unknown"
                    if isinstance(leaf, ir.UnitVariant)
                    else "value-unknown"
                )
                own = (
                    leaf.place,
                    (
                        same_type[0].place
                        if same_type and rule == "value-unknown"
                        else None
                    ),
                )
                yield Suspicion(rule, message, own, lambda: lacking)
        elif same_type and all(
            finite_values(option) is not None for option in same_type
        ):
            known = [
                value for option in same_type for value in finite_values(option) or ()
            ]
            message = f"the reader takes only {choices(known)}"
            yield Suspicion(
                "value-unknown", message, (leaf.place, same_type[0].place), samples
            )
        elif best := self._best_match(
            leaf, [o for o in same_type if finite_values(o) is None], is_variant
        ):
            if (
                isinstance(leaf, ir.Record)
                and isinstance(best, ir.Record)
                and best not in self._further.catch_alls
            ):
                self.renamed.setdefault(leaf.name, best.name)
            yield from self._leaf(leaf, best)
        else:
            message = f"the reader has no variant for {getattr(leaf, 'name', 'this')}"
            yield Suspicion("variant-unknown", message, (leaf.place, None), samples)

    def _best_match(
        self, leaf: ir.Shape, options: list[ir.Shape], is_variant: bool
    ) -> ir.Shape | None:
        """Return the reader's leaf that best matches one of the writer's.

        A poor choice can cause a false alarm, but it cannot hide a break.
        """
        if len(options) == 1 and not is_variant:
            return options[0]
        tags, keys = tags_of(leaf), fields_of(leaf).keys()
        options = [
            o
            for o in options
            if all(tags.get(k, v) == v for k, v in tags_of(o).items())
        ]

        def rank(option: ir.Shape) -> tuple[bool, bool, bool, bool, int]:
            can_take = self._overlap.can_take(leaf, option)
            return (
                can_take
                and len(options) > 1
                and self._fits_cleanly(leaf, option, _LOOKAHEAD),
                bool(tags) and tags == tags_of(option),
                getattr(leaf, "name", 0) == getattr(option, "name", 1),
                can_take,
                len(keys & fields_of(option).keys()),
            )

        best = max(options, key=rank, default=None)
        return best if best and any(rank(best)) else None

    def _fits_cleanly(self, writer: ir.Shape, reader: ir.Shape, levels: int) -> bool:
        """Tell whether a pair raises no suspicion, looking ``levels`` deep."""
        key = writer, reader, levels
        if key not in self._fit_cache:
            self._fit_cache[key] = True
            steps = (
                self._leaf(writer, reader)
                if levels == _LOOKAHEAD
                else self.step(writer, reader)
            )
            self._fit_cache[key] = not levels or all(
                isinstance(step, Inner)
                and self._fits_cleanly(step.writer, step.reader, levels - 1)
                for step in steps
            )
        return self._fit_cache[key]

    def _leaf(self, ours: ir.Shape, theirs: ir.Shape) -> Iterator[Suspicion | Inner]:
        places, kind = (ours.place, theirs.place), json_type_of_leaf(ours)
        if isinstance(theirs, ir.Json) and not theirs.rules:
            return
        for rule in scalars.unmet_rules(ours, theirs):
            shown = (
                f": {rule.value}"
                if rule.keyword in ("pattern", "format", "multipleOf")
                else ""
            )
            message = (
                f"the reader has a rule that the writer lacks ({rule.keyword}{shown})"
            )
            yield Suspicion("rule-added", message, places, partial(self._samples, ours))
        if kind == "string":
            yield from scalars.of_strings(ours, theirs)
            yield from natives.of_parsed_strings(
                ours, theirs, partial(self._samples, ours)
            )
        elif kind == "number":
            yield from scalars.of_numbers(ours, theirs)
        elif kind == "array":
            samples = partial(self._samples, ours)
            yield from arrays.of_arrays(ours, theirs, self.values, samples)
        elif kind == "object":
            if isinstance(theirs, ir.Json):
                theirs = self._theirs.split_by_json_type(theirs)[-1]
            yield from Objects(
                ours, theirs, self.values, self._keys, self._is_backward
            ).compare()

    def _overlaps(
        self,
        leaves: list[ir.Shape],
        options: list[ir.Shape],
        writer: ir.Shape,
        reader: ir.Shape,
    ) -> Iterator[Suspicion]:
        """Report values that two of the reader's variants take, if that does harm."""
        places = writer.place, reader.place
        for leaf in leaves:
            tags = tags_of(leaf)
            accepting = [
                option
                for option in options
                if not (
                    tags
                    and any(tags.get(k, v) != v for k, v in tags_of(option).items())
                )
                and self._overlap.can_take(leaf, option)
            ]
            rules = {r for o in accepting for r in o.rule("exclusive")} - {
                *leaf.rule("exclusive")
            }
            # To a validator, 1.0 is an integer, and an integer is a number.
            numbers = [
                o
                for o in options
                if json_type_of_leaf(o) == json_type_of_leaf(leaf) == "number"
            ]
            if rules and (accepting[1:] or numbers[1:]):
                message = "a value may meet more than one branch of the reader's oneOf"
                yield Suspicion(
                    "variant-ambiguous", message, places, partial(self._samples, leaf)
                )
            elif accepting[1:] and json_type_of_leaf(leaf) in (
                "object",
                "array",
                "number",
            ):
                if (
                    not self._fits_cleanly(leaf, accepting[0], _LOOKAHEAD)
                    or fields_of(leaf).keys() - fields_of(accepting[0]).keys()
                ):
                    if self._best_match(leaf, accepting, True) is not accepting[0]:
                        message = "an earlier variant of the reader takes this, and changes it"
                        yield Suspicion(
                            "variant-shadowed",
                            message,
                            places,
                            partial(self._samples, leaf),
                        )
