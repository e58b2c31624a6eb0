"""Comparing one leaf of a writer with one leaf of a reader."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

from ... import ir
from ...samples.values import UNKNOWN_VALUE, Values
from ..findings import Requirement, Suspicion
from ..leaves import Leaves, json_type_of_leaf
from . import arrays, library_types, scalars
from .conversions import compare_conversions
from .keys import MapKeys
from .objects import ObjectComparer, Step

_SAMPLES = 24


class LeafComparer:
    """Compares leaves. ``values`` makes values of the writer's shapes."""

    def __init__(
        self, values: Values, reader: Leaves, keys: MapKeys, is_backward: bool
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

    def compare(self, ours: ir.Shape, theirs: ir.Shape) -> Iterator[Step]:
        if isinstance(theirs, ir.Json) and not theirs.rules:
            return
        places, json_type = (ours.place, theirs.place), json_type_of_leaf(ours)
        samples = partial(self.samples, ours)
        for rule in scalars.unmet_rules(ours, theirs):
            message, requirement = scalars.describe_unmet(rule), Requirement(ours, rule)
            yield Suspicion(
                "rule-added", message, places, samples, requirement=requirement
            )
        yield from compare_conversions(ours, theirs, self._values, samples)
        if json_type == "string":
            yield from scalars.compare_strings(ours, theirs)
            yield from library_types.compare_parsed_strings(ours, theirs, samples)
        elif json_type == "number":
            keeps_digits = self._reader.catalog.lossless
            yield from scalars.compare_numbers(
                ours, theirs, ignore_rounding=keeps_digits
            )
        elif json_type == "array":
            yield from arrays.compare_arrays(
                ours, theirs, self._values, samples, self._is_backward
            )
        elif json_type == "object":
            if isinstance(theirs, ir.Json):
                theirs = self._reader.split_by_json_type(theirs)[-1]
            yield from ObjectComparer(
                ours, theirs, self._values, self._keys, self._is_backward
            ).compare()
