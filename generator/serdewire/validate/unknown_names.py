"""Noting keys and enum values that the schema does not list."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import Any

from .. import ir
from ..samples.sites import Sites

_MOST_NOTED = 200
_LONGEST_NAME = 100


def _ignore(value: Any) -> None:
    """Visit a value that can hold no unknown key or enum value."""


class UnknownNames:
    """Counts each unknown name by the type that it was found in."""

    def __init__(self, catalog: ir.Catalog) -> None:
        self._catalog, self._sites = catalog, Sites(catalog)
        self._visitors: dict[ir.Shape, Callable[[Any], None]] = {}
        self.keys: Counter[tuple[str, str]] = Counter()
        self.values: Counter[tuple[str, str]] = Counter()

    def visit(self, shape: ir.Shape, value: Any) -> None:
        if shape not in self._visitors:
            self._visitors[shape] = self._make_visitor(shape)
        self._visitors[shape](value)

    def _has_no_names(self, shape: ir.Shape) -> bool:
        with_names = ir.Record | ir.UnitEnum | ir.List | ir.Tuple | ir.Map
        return not any(
            isinstance(s, with_names) for s in self._sites.alternatives(shape)
        )

    def _make_visitor(self, declared: ir.Shape) -> Callable[[Any], None]:
        shape, visit = self._catalog.resolve(declared), self.visit
        while isinstance(shape, ir.Option):
            shape = self._catalog.resolve(shape.inner)
        if isinstance(shape, ir.UnitEnum):
            return self._unit_enum(shape)
        if isinstance(shape, ir.Record):
            return self._struct(shape)
        if isinstance(shape, ir.Enum):
            return self._union(shape)
        keys = self._catalog.resolve(shape.key) if isinstance(shape, ir.Map) else None
        visit_key = self._unit_enum(keys) if isinstance(keys, ir.UnitEnum) else None
        if not visit_key and all(map(self._has_no_names, shape.children())):
            return _ignore
        shapes = shape.items if isinstance(shape, ir.Tuple) else shape.children()

        def container(value: Any) -> None:
            if visit_key and isinstance(value, dict):
                for key in value:
                    visit_key(key)
            items = list(value.values()) if isinstance(value, dict) else value
            for index, item in enumerate(items if isinstance(items, list) else ()):
                visit(shapes[index % len(shapes)], item)

        return container

    def _unit_enum(self, shape: ir.UnitEnum) -> Callable[[Any], None]:
        known = frozenset([*shape.values, *shape.aliases])
        value_type = type(shape.values[0])

        def enum(value: Any) -> None:
            if type(value) is value_type and value not in known:
                _note(self.values, shape.name, value)

        return enum

    def _struct(self, shape: ir.Record) -> Callable[[Any], None]:
        known, visit = frozenset(shape.by_key), self.visit
        fields = shape.by_key.items()
        inner = [(key, f.shape) for key, f in fields if not self._has_no_names(f.shape)]
        # A flattened map with typed values expects any key, so none is unknown.
        is_map = shape.extra and not isinstance(shape.extra.value, ir.Json)

        def struct(value: Any) -> None:
            if isinstance(value, dict):
                if not known.issuperset(value) and not is_map:
                    for key in [key for key in value if key not in known]:
                        _note(self.keys, shape.name, key)
                for key, field in inner:
                    if (item := value.get(key)) is not None:
                        visit(field, item)

        return struct

    def _union(self, shape: ir.Enum) -> Callable[[Any], None]:
        cases = {variant.key: variant.shape for variant in shape.variants}
        cases |= {alias: cases[key] for alias, key in shape.aliases.items()}
        key, tag_types = shape.tag, {type(name) for name in cases if name is not None}
        name = next(
            (
                n
                for n, d in self._catalog.declarations.items()
                if d.shape.plain is shape
            ),
            key,
        )

        def union(value: Any) -> None:
            tag = value.get(key) if isinstance(value, dict) else None
            if type(tag) in tag_types and tag in cases:
                self.visit(cases[tag], value)
            elif type(tag) in tag_types:
                _note(self.values, str(name), tag)
            elif not isinstance(
                nearest := self._sites.nearest_variant(shape, value), ir.Enum
            ):
                self.visit(nearest, value)
            elif isinstance(value, str) and isinstance(shape.tagging, ir.External):
                if value not in cases:
                    _note(self.values, str(name), value)

        return union


def _note(counts: Counter[tuple[str, str]], owner: str, name: object) -> None:
    key = owner, str(name)[:_LONGEST_NAME]
    if key in counts or len(counts) < _MOST_NOTED:
        counts[key] += 1
