"""Comparing one leaf of a writer with one leaf of a reader."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

from .. import ir
from ..samples.values import UNKNOWN_VALUE, Values
from . import arrays, library_types, scalars
from .conversions import of_conversions
from .findings import Demand, Suspicion
from .keys import Keys
from .leaves import Leaves, json_type_of_leaf
from .objects import Inner, Objects

_SAMPLES = 24


class LeafPairs:
    """``values`` are the writer's, and ``reader`` has the reader's leaves."""

    def __init__(
        self, values: Values, reader: Leaves, keys: Keys, is_backward: bool
    ) -> None:
        self._values, self._reader = values, reader
        self._keys, self._is_backward = keys, is_backward

    def samples(self, leaf: ir.Shape) -> Iterator[Any]:
        """Yield some values of one of the writer's shapes, the plainest first."""
        values = self._values
        if values.sizes.has_value(leaf):
            yield from (values.smallest(leaf), values.full(leaf, levels=0))
            yield from (values.full(leaf, UNKNOWN_VALUE), values.full(leaf, "A 1"))
            rng = Random(0)
            yield from (values.random(leaf, rng) for _ in range(_SAMPLES))

    def compare(self, ours: ir.Shape, theirs: ir.Shape) -> Iterator[Suspicion | Inner]:
        if isinstance(theirs, ir.Json) and not theirs.rules:
            return
        places, kind = (ours.place, theirs.place), json_type_of_leaf(ours)
        samples = partial(self.samples, ours)
        for rule in scalars.unmet_rules(ours, theirs):
            message, demand = scalars.describe_unmet(rule), Demand(ours, rule)
            yield Suspicion("rule-added", message, places, samples, demand=demand)
        yield from of_conversions(ours, theirs, samples)
        if kind == "string":
            yield from scalars.of_strings(ours, theirs)
            yield from library_types.of_parsed_strings(ours, theirs, samples)
        elif kind == "number":
            keeps_digits = self._reader.catalog.lossless
            yield from scalars.of_numbers(ours, theirs, wire_only=keeps_digits)
        elif kind == "array":
            yield from arrays.of_arrays(ours, theirs, self._values, samples)
        elif kind == "object":
            if isinstance(theirs, ir.Json):
                theirs = self._reader.split_by_json_type(theirs)[-1]
            yield from Objects(
                ours, theirs, self._values, self._keys, self._is_backward
            ).compare()
