"""Probes that also try each field at its small values, where skip rules have their edges.

Only the gate sends these. In a package's fixtures they would add little but size.
"""

from __future__ import annotations

from typing import Any

from .. import ir
from ..runtime.probes import Plan, Probe
from . import numbers, strings
from .probes import Probes


class SmallValueProbes(Probes):
    def _plan_of_field(
        self, field: ir.Field, seen: tuple[str, ...], level: int
    ) -> list[Plan]:
        plan = super()._plan_of_field(field, seen, level)
        if field.is_tag or not self.values.sizes.has_value(field.shape):
            return plan
        shape = field.shape
        while isinstance(shape, ir.Ref | ir.Option | ir.Custom):
            if shape.custom(ir.HandWritten):
                return plan  # Only its examples are tried.
            is_ref = isinstance(shape, ir.Ref)
            shape = self.catalog.follow(shape) if is_ref else shape.children()[0]
        return [*plan, *(Probe("small", value) for value in self._small(shape))]

    def _small(self, shape: ir.Shape) -> list[Any]:
        """The other probes have the empty value, the edges, and one item."""
        match shape:
            case ir.Int():
                return [numbers.integer_near(shape, n) for n in (1, 2, -1)]
            case ir.Float():
                return [numbers.float_near(shape, n) for n in (1.0, 0.5, -1.0)]
            case ir.Str():
                return [strings.like(shape, text) for text in ("a", " ")]
            case ir.List() | ir.Map() | ir.Struct():
                whole = self.catalog.with_custom_rules(shape)
                if self.values.sizes.has_value(whole):
                    return [self.values.full(whole, levels=0)]
            case ir.Json():
                return [False, 0, "", [], {}] if not shape.excluded else []
        return []
