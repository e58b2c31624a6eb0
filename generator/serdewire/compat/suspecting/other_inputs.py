"""The values that a reader takes and then writes differently.

A writer's own samples seldom happen to be a UUID, an alias or a short form.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Any

from ... import ir
from ...samples import library_types, trees
from ...samples.sites import Sites
from ...samples.values import UNKNOWN_KEY, UNKNOWN_VALUE, Values
from ..leaves import alternatives

_MOST_PARTS = 200
_OF_JSON_TYPE = {"string": "text", "integer": 7, "object": {}}


class OtherInputs:
    """Makes such values for the shapes of one catalog."""

    def __init__(self, reader: ir.Catalog) -> None:
        self._catalog, self._sites = reader, Sites(reader)
        self._rewriting: dict[ir.Shape, list[ir.Shape]] = {}

    @cached_property
    def _values(self) -> Values:
        return Values(self._catalog)

    def of(self, shape: ir.Shape) -> Iterator[Any]:
        """Yield values of a shape, each with another input at one place."""
        if not self._values.sizes.has_value(shape):
            return
        full = self._values.full(shape)
        yield from (self._values.smallest(shape), full)
        for site in islice(self._sites.of(shape, full), _MOST_PARTS):
            for alternative in alternatives(self._catalog, site.declared):
                for part in self._at(alternative):
                    yield trees.put(full, site.path, part)

    def rewriting(self, shape: ir.Shape) -> list[ir.Shape]:
        """Return the alternatives that have aliases, a catch-all or short forms."""
        if shape not in self._rewriting:
            self._rewriting[shape] = list(
                filter(_rewrites, alternatives(self._catalog, shape))
            )
        return self._rewriting[shape]

    def _at(self, shape: ir.Shape) -> Iterator[Any]:
        short_forms = shape.custom(ir.ShortForms)
        for form in short_forms.forms if short_forms else ():
            yield form.match if form.path is None else _OF_JSON_TYPE[form.match]
            if form.path == ():
                yield "7"
        if not self._values.sizes.has_value(shape):
            return
        match shape:
            case ir.LibraryType():
                yield from (*library_types.borderline(shape), 7)
            case ir.UnitEnum():
                yield from (*shape.aliases, UNKNOWN_VALUE)
            case ir.Enum():
                yield from self._under_other_names(shape)
            case ir.Struct():
                smallest = self._values.smallest(shape)
                yield from (smallest | {UNKNOWN_KEY: v} for v in _OF_JSON_TYPE.values())
            case ir.List(set_order=order) if order:
                yield self._values.full(shape) * 2

    def _under_other_names(self, enum: ir.Enum) -> Iterator[Any]:
        """Yield each variant under its aliases, and the catch-all under an unknown name."""
        for variant in enum.variants:
            names = enum.aliases_of(variant)
            if enum.other is not None and variant.key == enum.other:
                names.append(UNKNOWN_VALUE)
            for name in names if self._values.sizes.has_value(variant.shape) else ():
                value = self._values.smallest(variant.shape)
                if not isinstance(value, dict):
                    yield name
                elif enum.tag is None:
                    yield {name: value.get(variant.key)}
                else:
                    yield value | {enum.tag: name}


def _rewrites(shape: ir.Shape) -> bool:
    if isinstance(shape, ir.Enum | ir.UnitEnum):
        return shape.other is not None or bool(shape.aliases)
    return isinstance(shape, ir.Custom) and isinstance(shape.custom_rule, ir.ShortForms)
