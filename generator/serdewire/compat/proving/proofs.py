"""Settling suspicions by logic: a proof that one is groundless, or values to try."""

from __future__ import annotations

from collections.abc import Mapping

from ... import ir
from ..findings import Requirement
from ..logic.facts import Examples
from ..logic.shapes import ReaderFormulas, WriterFormulas
from ..logic.solver import examples


class Proofs:
    """Asks the solver for values. A result of None is a proof that there are none."""

    def __init__(
        self, writer: ir.Catalog, reader: ir.Catalog, pairs: Mapping[str, str]
    ) -> None:
        self._writer = WriterFormulas(writer, pairs)
        self._reader = ReaderFormulas(reader)
        self._refused: dict[tuple[ir.Shape, ir.Shape], Examples] = {}

    def failing(self, requirement: Requirement) -> Examples:
        """Return values of the writer that may fail one requirement of the reader."""
        wanted = requirement.wanted
        formula = (
            self._reader.of_rule(wanted) if isinstance(wanted, ir.Rule) else wanted
        )
        return examples(self._writer.of(requirement.leaf), ~formula)

    def refused(self, writer: ir.Shape, reader: ir.Shape) -> Examples:
        """Return values of the writer's shape that the reader's may refuse."""
        if (writer, reader) not in self._refused:
            formulas = self._writer.of(writer), ~self._reader.of(reader)
            self._refused[writer, reader] = examples(*formulas)
        return self._refused[writer, reader]
