"""The variants that a reader takes under further names: aliases, and a catch-all."""

from __future__ import annotations

from collections.abc import Iterator

from ... import ir
from ...samples.sites import Sites
from ..leaves import Leaves, finite_values, json_type_of_leaf, tags_of

_CatchAll = tuple[ir.UnitEnum, set[ir.Scalar]]
"""An enum with a catch-all, and the values that do not read as that."""


class VariantAliases:
    """Makes a copy of a reader's variant for each other name that selects it."""

    def __init__(self, leaves: Leaves) -> None:
        self._leaves, self._sites = leaves, Sites(leaves.catalog)
        self._copies: dict[tuple[ir.Shape, ir.Scalar], ir.Shape] = {}
        self._enums: dict[ir.Shape, list[ir.Enum]] = {}
        self._with_catch_all: dict[ir.Shape, list[_CatchAll]] = {}
        self._by_name: dict[ir.Enum, dict[ir.Scalar | None, ir.Variant]] = {}
        self.catch_alls: set[ir.Shape] = set()
        """The copies that stand for a catch-all, and not for an alias."""

    def of(self, reader: ir.Shape, written: list[ir.Shape]) -> list[ir.Shape]:
        """Return copies of the reader's variants, under the names that ``written`` have."""
        found = [
            copy
            for enum in self._enums_with_aliases(reader)
            for leaf in written
            for name in _names(leaf, enum)
            for copy in self._copies_named(reader, enum, name)
            if isinstance(copy, ir.Constant) == isinstance(leaf, ir.Constant)
        ]
        return list(dict.fromkeys(found))

    def only_catches(self, reader: ir.Shape, leaf: ir.Shape) -> bool:
        """Tell whether a value of the writer's leaf reads as the reader's catch-all."""
        if not self.catch_alls.isdisjoint(self.of(reader, [leaf])):
            return True
        for enum, known in self._unit_enums_with_catch_all(reader):
            values = finite_values(leaf)
            if values is None:  # The writer is open, so it has values beyond any list.
                return json_type_of_leaf(leaf) == json_type_of_leaf(enum)
            if any(type(v) is type(enum.other) and v not in known for v in values):
                return True
        return False

    def _unit_enums_with_catch_all(self, reader: ir.Shape) -> list[_CatchAll]:
        if reader not in self._with_catch_all:
            alternatives = self._sites.alternatives(reader)
            known = {
                v for o in alternatives if isinstance(o, ir.Constant) for v in o.values
            }
            self._with_catch_all[reader] = [
                (enum, known.union(enum.aliases))
                for enum in alternatives
                if isinstance(enum, ir.UnitEnum) and enum.other is not None
            ]
        return self._with_catch_all[reader]

    def _enums_with_aliases(self, reader: ir.Shape) -> list[ir.Enum]:
        if reader not in self._enums:
            self._enums[reader] = [
                enum
                for enum in self._sites.alternatives(reader)
                if isinstance(enum, ir.Enum)
                if enum.other is not None or enum.aliases
            ]
        return self._enums[reader]

    def _copies_named(
        self, reader: ir.Shape, enum: ir.Enum, name: ir.Scalar
    ) -> Iterator[ir.Shape]:
        if enum not in self._by_name:
            self._by_name[enum] = {variant.key: variant for variant in enum.variants}
        if name in (by_name := self._by_name[enum]):
            return
        variant = by_name[enum.aliases[name]] if name in enum.aliases else None
        is_caught = variant is None and type(name) is type(enum.other)
        variant = by_name[enum.other] if is_caught else variant
        if variant is None:
            return
        places = {leaf.place for leaf in self._leaves.of(variant.shape)}
        # The leaves of the whole reader carry the rules of the unions above them.
        for leaf in self._leaves.of(reader):
            if leaf.place in places and variant.key in _names(leaf, enum):
                if (leaf, name) not in self._copies:
                    self._copies[leaf, name] = ir.views.renamed(
                        leaf, enum.tag, variant.key, name
                    )
                if is_caught:
                    self.catch_alls.add(self._copies[leaf, name])
                yield self._copies[leaf, name]


def _names(leaf: ir.Shape, enum: ir.Enum) -> list[ir.Scalar]:
    """Return the names by which a leaf's values would select one of an enum's variants."""
    if enum.tag is not None:
        return [name for key, name in tags_of(leaf).items() if key == enum.tag]
    if isinstance(leaf, ir.DataVariant):
        return [leaf.key]
    return [value for value in finite_values(leaf) or () if isinstance(value, str)]
