"""All the types of a set of schemas, and what is known about them beside their shapes."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from ..common import graph
from ..errors import Notice, Place
from .rules import PLAIN_RULES, Rule
from .shapes import (
    Bool,
    DataVariant,
    Enum,
    Field,
    Float,
    Int,
    Json,
    LibraryType,
    List,
    Literal,
    Map,
    Null,
    Option,
    Order,
    Ref,
    Scalar,
    Shape,
    Str,
    Struct,
    Tuple,
    UnitEnum,
    UnitVariant,
)


@dataclass(frozen=True, eq=False, kw_only=True)
class Declaration:
    """A type's name and its shape.

    A named type is a definition or a file's root; any other is an inline type.
    ``schemas`` are the references into the bundle that its values must meet. For a named
    type, ``refers_to`` are the named types in its schema, also those that it flattens, and
    ``own_fingerprint`` changes when that schema alone changes in more than documentation.
    """

    name: str
    shape: Shape
    doc: str = ""
    is_named: bool = False
    is_root: bool = False
    examples: tuple[Any, ...] = ()
    schemas: tuple[str, ...] = ()
    refers_to: tuple[str, ...] = ()
    own_fingerprint: str = ""
    place: Place = field(default=Place(), repr=False)

    @property
    def is_class(self) -> bool:
        """Whether the type is a struct or a variant, and so becomes a dataclass."""
        return isinstance(self.shape, Struct | DataVariant | UnitVariant)

    @property
    def struct(self) -> Struct | None:
        """The type itself if it is a struct, or its body if it is a struct variant."""
        shape = self.shape.body if isinstance(self.shape, DataVariant) else self.shape
        return shape if isinstance(shape, Struct) else None

    @cached_property
    def fields(self) -> tuple[Field, ...]:
        """The fields that its values have. A newtype or tuple variant has one."""
        if self.struct:
            return self.struct.value_fields
        return self.shape.fields if isinstance(self.shape, DataVariant) else ()

    @cached_property
    def uses(self) -> tuple[str, ...]:
        """The declarations that this one refers to."""
        shapes = self.shape.walk()
        return tuple(dict.fromkeys(s.name for s in shapes if isinstance(s, Ref)))


@dataclass(frozen=True)
class PythonNames:
    """For each type: its attributes by key, or its enum members by value.

    ``member_aliases`` are further names of members. ``never_none`` holds the type and key
    of each attribute whose annotation leaves out None although it may read as that.
    """

    attributes: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    members: Mapping[str, Mapping[Scalar, str]] = field(default_factory=dict)
    member_aliases: Mapping[str, Mapping[Scalar, str]] = field(default_factory=dict)
    never_none: frozenset[tuple[str, str]] = frozenset()


class Origin(NamedTuple):
    """What stands at one place of a schema file.

    ``annotations`` are its ``x-serde`` keys, and ``copies`` are the places at which
    other files repeat it.
    """

    annotations: frozenset[str]
    copies: tuple[Place, ...]


@dataclass(frozen=True, eq=False)
class Catalog:
    """Every type of a set of schemas.

    ``bundle`` is the one schema that validators run on. A named type's fingerprint
    changes when its schema, or one that it uses, changes in more than documentation.
    ``files`` are the schema files, by the name that they have in a Place. A list of
    constants leaves out the keywords beside it; ``constant_rules`` has those, by its place.
    """

    declarations: Mapping[str, Declaration]
    python: PythonNames
    bundle: dict[str, Any] = field(default_factory=dict)
    fingerprints: Mapping[str, str] = field(default_factory=dict)
    files: dict[str, Path] = field(default_factory=dict)
    origins: Mapping[Place, Origin] = field(default_factory=dict)
    rule_schemas: Mapping[str, Any] = field(default_factory=dict)
    constant_rules: Mapping[Place, Rule] = field(default_factory=dict)
    notices: tuple[Notice, ...] = ()
    preserve_order: bool = False
    rich_types: bool = False
    lossless: bool = False
    frozen: bool = False

    def __getitem__(self, name: str) -> Declaration:
        return self.declarations[name]

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The named types."""
        return tuple(name for name, d in self.declarations.items() if d.is_named)

    def schema_of(self, name: str) -> str:
        """Return a named type's own schema as text, without those that it refers to."""
        return json.dumps(self.bundle["$defs"][name])

    def schema_of_rule(self, rule: Rule) -> Any:
        """Return a schema that says just what a rule says, or None if none is known."""
        if rule.keyword in PLAIN_RULES:
            return {rule.keyword: rule.value}
        if rule == ("not", "anything"):
            return {"not": True}
        if rule.keyword == "properties":
            return {"properties": {rule.value.removeprefix("no "): False}}
        return self.rule_schemas.get(rule.value)

    def uses(self, name: str) -> tuple[str, ...]:
        return self.declarations[name].uses

    def bare_uses(self, name: str) -> list[str]:
        """Return the declarations that one stands for, outside any container."""

        def options(shape: Shape) -> tuple[Shape, ...]:
            return shape.children() if isinstance(shape, Enum | Option) else ()

        found = graph.reachable([self[name].shape], options)
        return [shape.name for shape in found if isinstance(shape, Ref)]

    def resolve(self, shape: Shape) -> Shape:
        """Follow references, keeping the rules that stand beside them."""
        rules: tuple[Rule, ...] = ()
        while isinstance(shape, Ref):
            rules += shape.rules
            shape = self.declarations[shape.name].shape
        return replace(shape, rules=shape.rules + rules) if rules else shape

    def takes_null(self, shape: Shape) -> bool:
        if not isinstance(shape, Ref | Enum):
            return isinstance(shape, Option | Null | Json)

        def options(shape: Shape) -> tuple[Shape, ...]:
            if isinstance(shape, Ref):
                return (self[shape.name].shape,)
            is_untagged = isinstance(shape, Enum) and shape.is_untagged
            return shape.children() if is_untagged else ()

        found: list[Shape] = graph.reachable([shape], options)
        return any(isinstance(option, Option | Null | Json) for option in found)

    def is_unsent(self, variant: Shape) -> bool:
        """Tell whether Rust writes a variant but cannot read it."""
        is_declared = isinstance(variant, Ref) and self[variant.name].shape.is_unsent
        return variant.is_unsent or is_declared

    def order_of(self, shape: Map) -> Order:
        return shape.order or (
            "insertion" if self.preserve_order or self.lossless else "sorted"
        )

    def is_python_set(self, shape: List) -> bool:
        """Tell whether Python holds a sequence as a ``set``, which keeps no order."""
        is_wanted = self.rich_types and shape.set_order in ("sorted", "unordered")
        return is_wanted and not shape.is_map and self._is_hashable(shape.item)

    def _is_hashable(self, shape: Shape) -> bool:
        def parts(shape: Shape) -> tuple[Shape, ...]:
            if isinstance(shape, Ref):
                return (self[shape.name].shape,)
            return shape.children() if isinstance(shape, Option | Tuple) else ()

        found: list[Shape] = graph.reachable([shape], parts)
        scalars = Str | Int | Bool | Null | LibraryType | Literal | UnitEnum
        return all(parts(part) or isinstance(part, scalars) for part in found)

    @cached_property
    def newtypes(self) -> set[str]:
        """The named scalars that are distinct types in Python, and not just aliases."""
        scalars = Str | Int | Float | LibraryType
        names = self.names if self.rich_types else ()
        return {n for n in names if isinstance(self.resolve(self[n].shape), scalars)}

    @cached_property
    def groups(self) -> list[list[str]]:
        """The declarations in mutually recursive groups, each after those that it uses."""
        return graph.components(self.declarations, self.uses)

    @cached_property
    def recursive(self) -> set[str]:
        """The declarations that can hold themselves."""
        cycles = (group for group in self.groups if graph.is_cycle(group, self.uses))
        return {name for group in cycles for name in group}

    def users_of(self, names: set[str]) -> set[str]:
        """Return ``names`` and every declaration that reaches one of them."""
        found = set(names)
        for group in self.groups:
            if any(not found.isdisjoint((name, *self.uses(name))) for name in group):
                found.update(group)
        return found
