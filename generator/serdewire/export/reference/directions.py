"""Which types the service reads, and which it writes."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from ... import ir
from ...common import graph
from ...ir.custom import Direction


class Directions:
    """A named type goes both ways unless it says otherwise. An inline one goes as its uses do."""

    def __init__(self, catalog: ir.Catalog) -> None:
        self._catalog = catalog
        self.read, self.written = self._types("read"), self._types("written")

    def _types(self, direction: Direction) -> set[str]:
        named = [self._catalog[name].shape for name in self._catalog.names]
        reached = set(graph.reachable(named, partial(self._parts, direction)))
        return {
            name
            for name, declaration in self._catalog.declarations.items()
            if declaration.shape in reached and self.goes(declaration.shape, direction)
        }

    def _parts(self, direction: Direction, shape: ir.Shape) -> Iterable[ir.Shape]:
        if not self.goes(shape, direction):
            return ()
        if isinstance(shape, ir.Ref):
            return (self._catalog[shape.name].shape,)
        if isinstance(shape, ir.Enum):
            return [
                v.shape for v in shape.variants if variant_goes(shape, v, direction)
            ]
        if isinstance(shape, ir.Struct):
            fields = [f.shape for f in shape.fields if _field_goes(f, direction)]
            return [*fields, shape.extra] if shape.extra else fields
        if isinstance(shape, ir.Map):
            return shape.key, shape.value, *(shape.matching or ())[1:]
        return shape.children()

    def goes(self, shape: ir.Shape, direction: Direction) -> bool:
        """Tell whether no rule limits a shape, or the type that it names, to the other way."""
        while isinstance(shape := self._catalog.follow(shape), ir.Custom):
            rule, shape = shape.custom_rule, shape.inner
            if isinstance(rule, ir.Only) and not rule.constants:
                if rule.direction != direction:
                    return False
        return True


def variant_goes(enum: ir.Enum, variant: ir.Variant, direction: Direction) -> bool:
    if direction == "written":
        return not variant.skip_serializing
    return ir.views.is_readable(enum, variant)


def _field_goes(field: ir.Field, direction: Direction) -> bool:
    return not (field.is_ignored if direction == "read" else field.skip_serializing)
