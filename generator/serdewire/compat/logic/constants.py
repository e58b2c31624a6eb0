"""Constants, narrowed by the keywords that stand beside them, which the IR leaves out."""

from __future__ import annotations

from ... import ir
from .formulas import among
from .keywords import Keywords
from .solver import examples


def narrowed(shape: ir.Shape, catalog: ir.Catalog) -> ir.Shape:
    """Return a list of constants with only its valid values. Other shapes are unchanged."""
    rule = catalog.constant_rules.get(shape.place)
    is_list = isinstance(shape, ir.Constant) or shape.rule("enum")
    if rule is None or not is_list or rule in shape.rules:
        return shape
    if isinstance(shape, ir.Constant):
        schema = Keywords(catalog).formula(catalog.schema_of_rule(rule) or True)
        valid = [v for v in shape.values if examples(among([v]), schema) is not None]
        if valid:
            return shape.with_values(valid)
    return shape.with_rules([rule])
