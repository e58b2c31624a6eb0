"""Settling suspicions by logic: a proof that one is groundless, or values to try."""

from __future__ import annotations

from collections.abc import Mapping

from .. import ir
from .findings import Demand
from .logic.facts import Examples
from .logic.shapes import Emitted, Taken
from .logic.solver import examples


class Proofs:
    """Each method returns None if it has proved that there is no such value."""

    def __init__(
        self, writer: ir.Catalog, reader: ir.Catalog, pairs: Mapping[str, str]
    ) -> None:
        self._emitted = Emitted(writer, pairs)
        self._taken = Taken(reader)
        self._refused: dict[tuple[ir.Shape, ir.Shape], Examples] = {}

    def failing(self, demand: Demand) -> Examples:
        """Return values of the writer that may fail one demand of the reader."""
        wanted = demand.wanted
        formula = self._taken.of_rule(wanted) if isinstance(wanted, ir.Rule) else wanted
        return examples(self._emitted.of(demand.leaf), ~formula)

    def refused(self, writer: ir.Shape, reader: ir.Shape) -> Examples:
        """Return values of the writer's shape that the reader's may refuse."""
        if (writer, reader) not in self._refused:
            formulas = self._emitted.of(writer), ~self._taken.of(reader)
            self._refused[writer, reader] = examples(*formulas)
        return self._refused[writer, reader]
