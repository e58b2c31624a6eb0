"""The serde shapes: what lowering makes of schemas, and what every tool works on."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from typing import Any, Literal, NamedTuple, TypeAlias

from . import graph
from .errors import Notice, Place

Scalar: TypeAlias = str | int | bool


class Rule(NamedTuple):
    """A constraint that only the validator checks.

    ``value`` is the keyword's own where that is a scalar, else a digest of it.
    """

    keyword: str
    value: Any


@dataclass(frozen=True, eq=False, kw_only=True)
class Shape:
    place: Place = field(default=Place(), repr=False)
    rules: tuple[Rule, ...] = ()

    def children(self) -> tuple[Shape, ...]:
        return ()

    def walk(self) -> Iterator[Shape]:
        """Yield this shape and all inside it, without following references."""
        yield self
        for child in self.children():
            yield from child.walk()

    def rule(self, keyword: str) -> list[Any]:
        """Return every value that the rules give ``keyword``."""
        return [rule.value for rule in self.rules if rule.keyword == keyword]


@dataclass(frozen=True, eq=False)
class Ref(Shape):
    name: str


@dataclass(frozen=True, eq=False)
class Json(Shape):
    """``serde_json::Value``."""


@dataclass(frozen=True, eq=False)
class Null(Shape):
    """``()``."""


@dataclass(frozen=True, eq=False)
class Bool(Shape):
    """``bool``."""


@dataclass(frozen=True, eq=False)
class Int(Shape):
    low: int
    high: int


@dataclass(frozen=True, eq=False)
class Float(Shape):
    bits: int


@dataclass(frozen=True, eq=False)
class Str(Shape):
    is_char: bool = False
    example: str | None = None


@dataclass(frozen=True, eq=False)
class Constant(Shape):
    """One of a few scalars, held as it is."""

    values: tuple[Scalar, ...]


@dataclass(frozen=True, eq=False)
class Enum(Constant):
    """A unit enum. ``members`` and ``docs`` run parallel to ``values``."""

    name: str
    members: tuple[str, ...]
    docs: tuple[str, ...]
    is_open: bool = False


@dataclass(frozen=True, eq=False)
class Unit(Constant):
    """A variant of an externally tagged enum that is a bare name on the wire."""

    name: str


@dataclass(frozen=True, eq=False)
class Option(Shape):
    inner: Shape

    def children(self) -> tuple[Shape, ...]:
        return (self.inner,)


@dataclass(frozen=True, eq=False)
class List(Shape):
    item: Shape

    def children(self) -> tuple[Shape, ...]:
        return (self.item,)


@dataclass(frozen=True, eq=False)
class Tuple(Shape):
    """A tuple, or an array ``[T; N]``, in which every item is the same object."""

    items: tuple[Shape, ...]

    def children(self) -> tuple[Shape, ...]:
        return tuple(dict.fromkeys(self.items))


@dataclass(frozen=True, eq=False)
class Map(Shape):
    """Decoding checks ``key`` only if it is an Int; otherwise it guides samples."""

    key: Shape
    value: Shape

    def children(self) -> tuple[Shape, ...]:
        return (self.value,)


@dataclass(frozen=True)
class Member:
    """In a default: a member of an enum, or a value that an open one does not list."""

    enum: str
    name: str | None
    value: Scalar


@dataclass(frozen=True)
class Instance:
    """In a default: a dataclass, with every argument spelled out."""

    cls: str
    arguments: tuple[tuple[str, Any], ...]


@dataclass(frozen=True)
class Default:
    """A default as JSON, and as a tree of Python values, Members and Instances."""

    json: Any
    value: Any


@dataclass(frozen=True, eq=False, kw_only=True)
class Field:
    """One property.

    ``required`` is the schema's word, which the validator enforces. What decoding
    does about a missing key is ``missing``; ``omit`` says when encoding leaves it out.
    """

    wire: str
    name: str
    shape: Shape
    required: bool
    missing: Literal["refuse", "none", "default"] = "refuse"
    omit: Literal["never", "none", "empty", "default"] = "never"
    default: Default | None = None
    is_tag: bool = False
    aliases: tuple[str, ...] = ()
    doc: str = ""
    place: Place = field(default=Place(), repr=False)


@dataclass(frozen=True, eq=False)
class Struct(Shape):
    """An object with known keys. Unknown ones are refused, kept in ``extra``, or dropped.

    A struct variant of an externally tagged enum is two Structs for one class: the
    envelope, whose only field's shape is the Struct that holds the attributes.
    ``void`` is the content key of an adjacently tagged unit variant: null or absent.
    """

    name: str
    fields: tuple[Field, ...]
    closed: bool = False
    extra: Map | None = None
    void: str | None = None

    def children(self) -> tuple[Shape, ...]:
        shapes = tuple(item.shape for item in self.fields)
        return (*shapes, self.extra) if self.extra else shapes

    @cached_property
    def by_wire(self) -> dict[str, Field]:
        """The fields by every name that they are read under."""
        return {key: f for f in self.fields for key in (f.wire, *f.aliases)}

    @property
    def aliases(self) -> dict[str, str]:
        """Each alias, and the key that it stands for."""
        return {alias: f.wire for f in self.fields for alias in f.aliases}

    @property
    def leading_tags(self) -> dict[str, Scalar]:
        """The tags that come before any other field."""
        tags = takewhile(lambda f: f.is_tag, self.fields)
        return {
            f.wire: f.shape.values[0] for f in tags if isinstance(f.shape, Constant)
        }

    @property
    def body(self) -> Struct:
        """The Struct whose fields are the class's attributes."""
        inner = self.fields[0].shape if self.fields else None
        return inner if isinstance(inner, Struct) else self


@dataclass(frozen=True, eq=False)
class Choice(Shape):
    """A union. Choices nest, and stand only at the top of a declaration."""

    def leaves(self) -> list[Shape]:
        return [
            leaf
            for child in self.children()
            for leaf in (child.leaves() if isinstance(child, Choice) else [child])
        ]


@dataclass(frozen=True, eq=False)
class ByTag(Choice):
    """Internally tagged, or adjacently tagged if it has a ``content`` key."""

    key: str
    cases: tuple[tuple[Scalar, Shape], ...]
    content: str | None = None

    def children(self) -> tuple[Shape, ...]:
        return tuple(shape for _, shape in self.cases)


@dataclass(frozen=True, eq=False)
class ByKey(Choice):
    """Externally tagged: a bare name, or an object that has the name as a key."""

    units: tuple[tuple[str, Shape], ...]
    keys: tuple[tuple[str, Shape], ...]

    def children(self) -> tuple[Shape, ...]:
        return tuple(shape for _, shape in self.units + self.keys)


@dataclass(frozen=True, eq=False)
class FirstOf(Choice):
    """Untagged: the first option that decodes wins."""

    options: tuple[Shape, ...]

    def children(self) -> tuple[Shape, ...]:
        return self.options


@dataclass(frozen=True, eq=False, kw_only=True)
class Declaration:
    """A Python name and its shape.

    A named type is a definition or a file's root; any other is an inline type.
    ``schemas`` are the references into the bundle that its values must meet.
    """

    name: str
    shape: Shape
    doc: str = ""
    is_named: bool = False
    is_root: bool = False
    examples: tuple[Any, ...] = ()
    schemas: tuple[str, ...] = ()
    place: Place = field(default=Place(), repr=False)

    @property
    def is_class(self) -> bool:
        return isinstance(self.shape, Struct | Unit)

    @property
    def fields(self) -> tuple[Field, ...]:
        """The fields of the class, if this is one."""
        return self.shape.body.fields if isinstance(self.shape, Struct) else ()

    @cached_property
    def uses(self) -> tuple[str, ...]:
        """The declarations that this one refers to."""
        shapes = self.shape.walk()
        return tuple(dict.fromkeys(s.name for s in shapes if isinstance(s, Ref)))


@dataclass(frozen=True, eq=False)
class Catalog:
    """Every type of a set of schemas.

    ``fingerprints`` change when a named type's schema, or one that it uses, changes
    in more than its documentation.
    """

    declarations: Mapping[str, Declaration]
    bundle: dict[str, Any]
    fingerprints: Mapping[str, str]
    notices: tuple[Notice, ...] = ()
    preserve_order: bool = False

    def __getitem__(self, name: str) -> Declaration:
        return self.declarations[name]

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The named types."""
        return tuple(name for name, d in self.declarations.items() if d.is_named)

    def uses(self, name: str) -> tuple[str, ...]:
        return self.declarations[name].uses

    def bare_uses(self, name: str) -> list[str]:
        """Return the declarations that one stands for, outside any container."""

        def options(shape: Shape) -> tuple[Shape, ...]:
            return shape.children() if isinstance(shape, Choice | Option) else ()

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
        if not isinstance(shape, Ref | FirstOf):
            return isinstance(shape, Option | Null | Json)

        def options(shape: Shape) -> tuple[Shape, ...]:
            if isinstance(shape, Ref):
                return (self[shape.name].shape,)
            return shape.options if isinstance(shape, FirstOf) else ()

        found: list[Shape] = graph.reachable([shape], options)
        return any(isinstance(option, Option | Null | Json) for option in found)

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
            if any(
                name in found or found.intersection(self.uses(name)) for name in group
            ):
                found.update(group)
        return found
