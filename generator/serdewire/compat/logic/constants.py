"""Constants, narrowed by the keywords that stand beside them, which the IR leaves out."""

from __future__ import annotations

from dataclasses import replace

from ... import ir
from .formulas import among
from .keywords import Keywords
from .rule_schemas import RuleSchemas
from .solver import examples


def narrowed(shape: ir.Shape, rules: RuleSchemas) -> ir.Shape:
    """Return a list of constants with only its valid values. Other shapes are unchanged."""
    if not (isinstance(shape, ir.Constant) or shape.rule("enum")):
        return shape
    if (rule := rules.whole(shape.place)) is None or rule in shape.rules:
        return shape
    if isinstance(shape, ir.Constant):
        schema = Keywords(rules.catalog).formula(rules.of(rule) or True)
        valid = [v for v in shape.values if examples(among([v]), schema) is not None]
        if valid:
            return replace(shape, values=tuple(valid))
    return replace(shape, rules=(*shape.rules, rule))
