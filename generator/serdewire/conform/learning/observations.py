"""What was learned about each place in the schema, and what could not be settled."""

from __future__ import annotations

from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any

from ... import ir
from ...errors import Notice, Place
from ...samples import trees


class Observations:
    """Collects annotations. Where several types share a place, theirs must agree."""

    def __init__(self, catalog: ir.Catalog) -> None:
        self._origins = catalog.origins
        self._values: dict[tuple[Place, str], list[Any]] = {}
        self._orders: dict[Place, list[list[str]]] = {}
        self._reordered: set[Place] = set()
        self.asked: set[Place] = set()
        self.unsettled: set[Notice] = set()

    def leave_unsettled(self, place: Place, why: str) -> None:
        self.unsettled.add(Notice(place, why))

    def add(self, place: Place, key: str, value: Any) -> None:
        self._values.setdefault((place, key), []).append(value)

    def order(self, struct: ir.Struct, written: list[str]) -> None:
        self._orders.setdefault(struct.place, []).append(written)
        if written != [field.key for field in struct.fields if field.key in written]:
            self._reordered.add(struct.place)

    def unasked(self) -> set[Place]:
        """Return the places that this run says nothing about."""
        return {
            copy
            for place, origin in self._origins.items()
            if place not in self.asked
            for copy in (place, *origin.copies)
        }

    def annotations(self) -> dict[Place, dict[str, Any]]:
        candidates = dict(self._values)
        for place in self._reordered:
            try:
                candidates[place, "order"] = [_merged(self._orders[place])]
            except CycleError:
                self.leave_unsettled(
                    place, "the types that share this write it in different orders"
                )
        found: dict[Place, dict[str, Any]] = {}
        for (place, key), (value, *others) in sorted(
            candidates.items(), key=lambda e: e[0]
        ):
            if place not in self._origins:
                self.leave_unsettled(
                    place, f"{key} should be {value!r}, but no schema is there"
                )
            elif key in self._origins[place].annotations:
                self.leave_unsettled(
                    place, f"kept your {key}, but the testee shows {value!r}"
                )
            elif not all(trees.same(value, other) for other in others):
                self.leave_unsettled(
                    place, f"the types that share this disagree about {key}"
                )
            else:
                for copy in (place, *self._origins[place].copies):
                    found.setdefault(copy, {})[key] = value
        return found


def _merged(orders: list[list[str]]) -> list[str]:
    """Return one order that keeps each of ``orders``."""
    sorter: TopologicalSorter[str] = TopologicalSorter()
    for order in orders:
        for earlier, later in pairwise(order):
            sorter.add(later, earlier)
    return list(sorter.static_order())
