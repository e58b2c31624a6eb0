"""All the types of a set of schemas, and what is known about them beside their shapes."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from ..common import graph
from ..errors import Notice, Place
from .base import Custom, Ref
from .containers import List, Map, Option, Order, Tuple
from .declared import Constants, Generics
from .enums import Enum, UnitEnum, Variant
from .fields import Field
from .names import Scalar
from .records import DataVariant, Struct
from .rules import FORBIDDEN_KEY, NO_VALUE, PLAIN_RULES, Rule
from .scalars import (
    Bool,
    Float,
    Int,
    Json,
    LibraryType,
    Literal,
    Null,
    Str,
    UnitVariant,
)
from .shapes import Shape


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
        return isinstance(self.shape.plain, Struct | DataVariant | UnitVariant)

    @property
    def struct(self) -> Struct | None:
        """The type itself if it is a struct, or its body if it is a struct variant."""
        shape = self.shape.plain
        shape = shape.body.plain if isinstance(shape, DataVariant) else shape
        return shape if isinstance(shape, Struct) else None

    @cached_property
    def fields(self) -> tuple[Field, ...]:
        """The fields that its values have. A newtype or tuple variant has one."""
        if self.struct:
            return self.struct.value_fields
        shape = self.shape.plain
        return shape.fields if isinstance(shape, DataVariant) else ()

    @cached_property
    def variants(self) -> tuple[Variant, ...]:
        """The variants of its enum, and of those that nest in it."""
        enums = (s for s in self.shape.walk() if isinstance(s, Enum | UnitEnum))
        return tuple(variant for enum in enums for variant in enum.variants)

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
    ``deprecated`` holds a type with the key of a field, the value of a member, or None.
    """

    attributes: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    members: Mapping[str, Mapping[Scalar, str]] = field(default_factory=dict)
    member_aliases: Mapping[str, Mapping[Scalar, str]] = field(default_factory=dict)
    never_none: frozenset[tuple[str, str]] = frozenset()
    deprecated: frozenset[tuple[str, Scalar | None]] = frozenset()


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
    generics: Generics = field(default_factory=Generics)
    constants: Constants = field(default_factory=Constants)
    preserve_order: bool = False
    rich_types: bool = False
    lossless: bool = False
    frozen: bool = False
    request_views: bool = False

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
        if rule == NO_VALUE:
            return {"not": True}
        if rule.keyword == FORBIDDEN_KEY:
            return {"properties": {rule.value: False}}
        return self.rule_schemas.get(rule.value)

    def uses(self, name: str) -> tuple[str, ...]:
        return self.declarations[name].uses

    def bare_uses(self, name: str) -> list[str]:
        """Return the declarations that one stands for, outside any container."""

        def options(shape: Shape) -> tuple[Shape, ...]:
            return shape.children() if isinstance(shape, Enum | Option | Custom) else ()

        found = graph.reachable([self[name].shape], options)
        return [shape.name for shape in found if isinstance(shape, Ref)]

    def options(self, shape: Shape) -> tuple[Shape, ...]:
        """Return the shapes that one stands for, if it only names, wraps or chooses them."""
        if isinstance(shape, Ref):
            return (self[shape.name].shape,)
        return shape.children() if isinstance(shape, Enum | Option | Custom) else ()

    def with_custom_rules(self, plain: Shape) -> Shape:
        """Return one of this catalog's plain shapes inside the rules that stand around it."""
        return self._customs.get(plain, plain)

    @cached_property
    def _customs(self) -> dict[Shape, Shape]:
        shapes = [s for d in self.declarations.values() for s in d.shape.walk()]
        return {s.plain: s for s in reversed(shapes) if isinstance(s, Custom)}

    def follow(self, shape: Shape) -> Shape:
        """Follow references, keeping the rules that stand beside them. Stop at a Custom."""
        rules: tuple[Rule, ...] = ()
        while isinstance(shape, Ref):
            rules += shape.rules
            shape = self.declarations[shape.name].shape
        return shape.with_rules(rules) if rules else shape

    def resolve(self, shape: Shape) -> Shape:
        """Return the kind of value that a shape has: neither a Ref nor a Custom."""
        while isinstance(shape, Ref | Custom):
            shape = self.follow(shape).plain
        return shape

    def takes_null(self, shape: Shape) -> bool:
        if not isinstance(shape, Ref | Enum | Custom):
            return isinstance(shape, Option | Null | Json)

        def options(shape: Shape) -> tuple[Shape, ...]:
            if isinstance(shape, Ref):
                return (self[shape.name].shape,)
            is_untagged = isinstance(shape, Enum) and shape.is_untagged
            return shape.children() if is_untagged or isinstance(shape, Custom) else ()

        found: list[Shape] = graph.reachable([shape], options)
        return any(isinstance(option, Option | Null | Json) for option in found)

    def must_be_given(self, field: Field) -> bool:
        """Tell whether Rust needs a key that it never writes, so that Python reads None."""
        presence = field.presence
        is_needed = presence.is_required and presence.missing == "none"
        if not field.skip_serializing or not is_needed:
            return False
        return not isinstance(self.resolve(field.shape), Option)

    @cached_property
    def asymmetric(self) -> frozenset[str]:
        """The declarations with a field or variant that Rust reads and writes differently."""
        return frozenset(
            name
            for name, d in self.declarations.items()
            if not all(field.is_symmetric for field in d.fields)
            or not all(variant.is_symmetric for variant in d.variants)
        )

    @cached_property
    def unreadable(self) -> frozenset[str]:
        """The inline types that stand only for variants with ``skip_deserializing``."""
        variants = (v for name in self.asymmetric for v in self[name].variants)
        shapes = (v.shape.plain for v in variants if v.skip_deserializing)
        skipped = Counter(s.name for s in shapes if isinstance(s, Ref))
        if not skipped:
            return frozenset()
        parts = (s for d in self.declarations.values() for s in d.shape.walk())
        uses = Counter(s.name for s in parts if isinstance(s, Ref))
        return frozenset(
            n for n in skipped if skipped[n] == uses[n] and not self[n].is_named
        )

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
            return (
                shape.children() if isinstance(shape, Option | Tuple | Custom) else ()
            )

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
