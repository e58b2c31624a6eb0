"""Finding the shape that belongs to each part of a value.

This does not tell whether the value decodes. Only its codec can do that.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple, assert_never

from .. import ir
from .trees import Path, Raw, same

_CustomRules = tuple[ir.CustomRule, ...]
_ANY_SCALAR = type(None), bool, int, float, Raw, str
_SCALAR_TYPES: dict[type, tuple[type, ...]] = {
    ir.Bool: (bool,),
    ir.Int: (int, Raw),
    ir.Float: (float, int, Raw),
    ir.Str: (str,),
}
# Any other library type is a string.
_LIBRARY_TYPES: dict[ir.LibraryKind, tuple[type, ...]] = {
    "RawValue": (*_ANY_SCALAR, list, dict),
    "Decimal": (str, float, int, Raw),
    "Duration": (dict,),
}


class Site(NamedTuple):
    """One part of a value, with the shape that the schema has ``declared`` for it.

    ``shape`` is neither a Ref nor a Custom. Of a union, it is the variant that the part
    comes nearest to.
    """

    path: Path
    value: Any
    declared: ir.Shape
    shape: ir.Shape
    owner: ir.Record | None = None
    field: ir.Field | None = None

    @property
    def map(self) -> ir.Map | None:
        """The shape if it is a map, or else the map that holds a struct's other keys."""
        if isinstance(self.shape, ir.Struct):
            return self.shape.extra
        return self.shape if isinstance(self.shape, ir.Map) else None


class Sites:
    def __init__(self, catalog: ir.Catalog) -> None:
        self._catalog = catalog
        self._alternatives: dict[ir.Shape, dict[ir.Shape, _CustomRules]] = {}

    def alternatives(self, shape: ir.Shape) -> list[ir.Shape]:
        """Return every plain shape that a value of ``shape`` may have, unions included."""
        return list(self._rules_of_alternatives(shape))

    def custom_rules(self, declared: ir.Shape, option: ir.Shape) -> _CustomRules:
        """Return the rules on the way from a shape to one of its alternatives."""
        return self._rules_of_alternatives(declared).get(option, ())

    def hand_written(self, site: Site) -> ir.HandWritten | None:
        """Return the outermost rule which says that hand-written Rust reads a site."""
        rules = self.custom_rules(site.declared, site.shape)
        return next((r for r in rules if isinstance(r, ir.HandWritten)), None)

    def is_for_rust_alone(self, site: Site) -> bool:
        """Tell whether only Rust can say what it makes of a value of any type at a site.

        That is so where hand-written code may read it, unless that reads only strings.
        """
        is_placed = _has_json_type(site.shape, site.value)
        options = [site.shape] if is_placed else self.alternatives(site.declared)
        return any(
            isinstance(rule, ir.HandWritten) and not rule.is_from_str
            for option in options
            for rule in self.custom_rules(site.declared, option)
        )

    def outside_hand_written(self, shape: ir.Shape, value: Any) -> Iterator[Site]:
        """Yield the sites as ``of`` does, but none inside one that is for Rust alone."""
        pending = self.along(shape, value, ())
        while pending:
            yield (site := pending.pop())
            if not self.is_for_rust_alone(site):
                pending += reversed(list(self.inside(site)))

    def untried(self, shape: ir.Shape, value: Any) -> Iterator[Site]:
        """Yield the sites for Rust alone that hold none of their examples or constants."""
        for site in self.outside_hand_written(shape, value):
            if self.is_for_rust_alone(site):
                rule = self.hand_written(site)
                if not any(
                    same(site.value, known) for known in (rule.known if rule else ())
                ):
                    yield site

    def keeps_most(self, shape: ir.Shape) -> bool:
        """Tell whether a shape is a union that takes the variant which loses least."""
        return any(
            isinstance(enum, ir.Enum)
            and isinstance(enum.tagging, ir.Untagged)
            and enum.tagging.keeps_most
            for enum in self._rules_of_alternatives(shape)
        )

    def enums(self, site: Site) -> list[ir.Enum | ir.UnitEnum]:
        """Return the enums whose variants a site, or one of its keys, may name."""
        keys = self.alternatives(site.map.key) if site.map else []
        options = (*self.alternatives(site.declared), *keys)
        return [o for o in options if isinstance(o, ir.Enum | ir.UnitEnum)]

    def _rules_of_alternatives(self, shape: ir.Shape) -> dict[ir.Shape, _CustomRules]:
        """The alternatives come in the order in which decoding tries them."""
        if shape not in self._alternatives:
            found: dict[ir.Shape, _CustomRules] = {}
            pending: list[tuple[ir.Shape, _CustomRules]] = [(shape, ())]
            while pending:
                whole, above = pending.pop()
                option, rules = whole.plain, above + whole.custom_rules
                if option not in found:
                    found[option] = rules
                    inner = self._catalog.options(option)
                    pending += [(part, rules) for part in reversed(inner)]
            self._alternatives[shape] = {
                s: rules for s, rules in found.items() if not isinstance(s, ir.Ref)
            }
        return self._alternatives[shape]

    def takes_json_type(self, shape: ir.Shape, value: Any) -> bool:
        """Tell whether values of a shape can be of the JSON type of ``value``."""
        return any(_has_json_type(option, value) for option in self.alternatives(shape))

    def of(self, shape: ir.Shape, value: Any) -> Iterator[Site]:
        """Yield every part of ``value`` that has a shape, each before those inside it."""
        pending = [Site((), value, shape, self.nearest_variant(shape, value))]
        while pending:
            yield (site := pending.pop())
            pending += reversed(list(self.inside(site)))

    def count_fields(self, shape: ir.Shape, value: Any) -> int:
        """Count the keys of a value, at any depth, that are fields of its shape."""
        return sum(site.field is not None for site in self.of(shape, value))

    def along(self, shape: ir.Shape, value: Any, path: Path) -> list[Site]:
        """Return the sites from the top down to ``path``, as far as they have shapes."""
        found = [Site((), value, shape, self.nearest_variant(shape, value))]
        for key in path:
            inner = [site for site in self.inside(found[-1]) if site.path[-1] == key]
            if not inner:
                break
            found += inner
        return found

    def inside(self, site: Site) -> Iterator[Site]:
        """Yield the members of a container that have a shape."""
        shape, value = site.shape, site.value
        parts: list[tuple[str | int, ir.Shape, ir.Field | None]] = []
        if isinstance(value, list) and isinstance(shape, ir.Tuple):
            parts = [
                (n, item, None) for n, item in enumerate(shape.items[: len(value)])
            ]
        elif isinstance(value, list) and isinstance(shape, ir.List):
            parts = [(n, shape.item, None) for n in range(len(value))]
        elif isinstance(value, dict) and isinstance(shape, ir.Map):
            parts = [(key, shape.value, None) for key in value]
        elif isinstance(value, dict) and isinstance(shape, ir.Record):
            for key in value:
                if field := shape.by_key.get(key):
                    parts.append((key, field.shape, field))
                elif shape.extra:
                    parts.append((key, shape.extra.value, None))
        owner = shape if isinstance(shape, ir.Record) else None
        for name, inner, field in parts:
            item = value[name]
            yield Site(
                (*site.path, name),
                item,
                inner,
                self.nearest_variant(inner, item),
                owner,
                field,
            )

    def nearest_variant(self, shape: ir.Shape, value: Any) -> ir.Shape:
        """Return the variant that ``value`` comes nearest to, or the union if none."""
        while isinstance(shape := shape.plain, ir.Ref):
            shape = self._catalog[shape.name].shape
        if isinstance(shape, ir.Option):
            return shape if value is None else self.nearest_variant(shape.inner, value)
        if not isinstance(shape, ir.Enum):
            return shape
        options = [o for o in self.alternatives(shape) if _likeness(o, value) > 0]
        return self.nearest(options, value) if options else shape

    def nearest(self, options: list[ir.Shape], value: Any) -> ir.Shape:
        """Choose among the variants that a value looks like, without decoding it."""
        if len(options) == 1:
            return options[0]
        return max(options, key=lambda option: _likeness(option, value))


def _has_json_type(shape: ir.Shape, value: Any) -> bool:
    return (dict if isinstance(value, dict) else type(value)) in tree_types(shape)


def tree_types(shape: ir.Shape) -> tuple[type, ...]:
    """Return the types that a shape's own values have in a tree, apart from its variants'."""
    match shape:
        case ir.Custom():
            return tree_types(shape.inner)
        case ir.Ref() | ir.Enum():
            return ()
        case ir.Null() | ir.Option():
            return (type(None),)
        case ir.Bool() | ir.Int() | ir.Float() | ir.Str():
            return _SCALAR_TYPES[type(shape)]
        case ir.LibraryType():
            return _LIBRARY_TYPES.get(shape.type.kind, (str,))
        case ir.Constant():
            return tuple({type(value) for value in shape.values})
        case ir.List() | ir.Tuple():
            return (list,)
        case ir.Map() | ir.Struct() | ir.DataVariant():
            return (dict,)
        case ir.Json():
            containers = {"array": list, "object": dict}
            kept = [
                cls for name, cls in containers.items() if name not in shape.excluded
            ]
            return *_ANY_SCALAR, *kept
    assert_never(shape)


def _likeness(shape: ir.Shape, value: Any) -> float:
    if not _has_json_type(shape, value):
        return 0
    match shape:
        case ir.Constant():
            if isinstance(shape, ir.UnitEnum):
                takes_any = shape.is_open or shape.other is not None
                if takes_any or value in shape.aliases:
                    return 1
            return float(value in shape.values)
        case ir.Int():
            return 1 if type(value) is int and shape.low <= value <= shape.high else 0.5
        case ir.Tuple():
            return 1 if len(value) == len(shape.items) else 0.5
        case ir.Struct() | ir.DataVariant():
            needed = [f for f in shape.fields if f.presence.missing == "refuse"]
            needed = [field for field in needed if field.presence.is_required]
            for field in needed:
                if field.is_tag and value.get(field.key) != field.tag_value:
                    return 0
            present = sum(field.key in value for field in needed)
            fits = present / len(needed) if needed else 1
            is_refused = shape.denies_unknown and value.keys() - shape.by_key
            return fits / 2 if is_refused else fits
    return 1
