"""What was learned about each place in the schema, and what could not be settled."""

from __future__ import annotations

from collections.abc import Hashable
from functools import reduce
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any

from .. import ir
from ..errors import Notice, Place
from ..samples import trees
from ..schemas.patches import merge_patch
from ..schemas.xserde import PATCH


class Observations:
    """Collects annotations. Where several types share a place, theirs must agree.

    ``catalog`` has only the annotations that people wrote. ``finished`` names the
    experiments that need not run again, and ``asked`` has the places that they covered.
    """

    def __init__(self, catalog: ir.Catalog) -> None:
        self._origins = catalog.origins
        self._values: dict[tuple[Place, str], list[Any]] = {}
        self._orders: dict[Place, list[list[str]]] = {}
        self._reordered: set[Place] = set()
        self._unsettled: set[Notice] = set()
        self._conflicts: set[Notice] = set()
        self.finished: set[Hashable] = set()
        self.asked: set[Place] = set()
        self.asked_count = self.read_count = 0

    def leave_unsettled(self, place: Place, why: str) -> None:
        self._unsettled.add(Notice(place, why))

    def reopen(self, place: Place) -> None:
        """Forget what could not be settled at a place, before it is tried again."""
        self._unsettled = {n for n in self._unsettled if n.place != place}

    def notices(self) -> list[Notice]:
        return sorted(self._unsettled | self._conflicts)

    def add(self, place: Place, key: str, value: Any) -> None:
        self._values.setdefault((place, key), []).append(value)

    def withdraw(self, place: Place, *keys: str) -> None:
        """Forget annotations that were only a step towards better ones."""
        for key in keys:
            self._values.pop((place, key), None)

    def is_given(self, place: Place, key: str) -> bool:
        """Tell whether a person wrote this annotation."""
        return place in self._origins and key in self._origins[place].annotations

    def order(self, place: Place, declared: list[str], written: list[str]) -> None:
        self._orders.setdefault(place, []).append(written)
        if written != [key for key in declared if key in written]:
            self._reordered.add(place)

    def unasked(self) -> set[Place]:
        """Return the places that this run says nothing about."""
        return {
            copy
            for place, origin in self._origins.items()
            if place not in self.asked
            for copy in (place, *origin.copies)
        }

    def annotations(self) -> dict[Place, dict[str, Any]]:
        candidates, self._conflicts = dict(self._values), set()
        for place in self._reordered:
            try:
                candidates[place, "order"] = [_merged(self._orders[place])]
            except CycleError:
                why = "the types that share this write it in different orders"
                self._conflicts.add(Notice(place, why))
        found: dict[Place, dict[str, Any]] = {}
        for place, key in sorted(candidates):
            values = candidates[place, key]
            value, *others = [reduce(merge_patch, values)] if key == PATCH else values
            if why := self._conflict(place, key, value, others):
                self._conflicts.add(Notice(place, why))
            else:
                for copy in (place, *self._origins[place].copies):
                    found.setdefault(copy, {})[key] = value
        return found

    def _conflict(self, place: Place, key: str, value: Any, others: list[Any]) -> str:
        if place not in self._origins:
            return f"{key} should be {value!r}, but no schema is there"
        if self.is_given(place, key):
            return f"kept your {key}, but the testee shows {value!r}"
        if not all(trees.same(value, other) for other in others):
            return f"the types that share this disagree about {key}"
        return ""


def _merged(orders: list[list[str]]) -> list[str]:
    """Return one order that keeps each of ``orders``."""
    sorter: TopologicalSorter[str] = TopologicalSorter()
    for order in orders:
        for earlier, later in pairwise(order):
            sorter.add(later, earlier)
    return list(sorter.static_order())
