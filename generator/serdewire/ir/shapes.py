"""The shapes that serde gives to values.

``Shape`` is a closed union. Code that must know every shape ends its ``match`` in
``assert_never``, so mypy names each such place when a shape is added.
"""

from __future__ import annotations

import typing
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias, cast

from ..errors import Place
from .library_types import LIBRARY_TYPES, LibraryTypeInfo
from .presence import UNIT_CONTENT, Presence
from .rules import Rule
from .tagging import Adjacent, Internal, Tagging, Untagged

Scalar: TypeAlias = str | int | bool

Order: TypeAlias = typing.Literal["sorted", "insertion", "unordered"]
"""The order in which Rust writes a set or a map: BTree, Index or Hash."""


class ShortForm(NamedTuple):
    """An input that Rust reads as another one, and never writes.

    The constant ``match`` reads as ``into``. With a ``path``, ``match`` is a JSON type,
    and an input of that type reads as ``into`` with the input put at that path.
    """

    match: Any
    into: Any
    path: tuple[str | int, ...] | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class _Shape:
    """What every shape has: its place in a schema, and the rules that stand there.

    A variant ``is_unsent`` if Rust writes it but cannot read it, and ``is_unwritten`` if
    Rust reads it but cannot write it.
    """

    place: Place = field(default=Place(), repr=False)
    rules: tuple[Rule, ...] = ()
    short_forms: tuple[ShortForm, ...] = ()
    is_unsent: bool = False
    is_unwritten: bool = False

    def children(self) -> tuple[Shape, ...]:
        return ()

    def walk(self) -> Iterator[Shape]:
        """Yield this shape and all inside it, without following references."""
        yield cast("Shape", self)
        for child in self.children():
            yield from child.walk()

    def rule(self, keyword: str) -> list[Any]:
        """Return every value that the rules give ``keyword``."""
        return [rule.value for rule in self.rules if rule.keyword == keyword]


@dataclass(frozen=True, eq=False)
class Ref(_Shape):
    """A use of the type that is declared under ``name``."""

    name: str


@dataclass(frozen=True, eq=False)
class Json(_Shape):
    """``serde_json::Value``. It refuses the JSON types that are ``excluded``."""

    excluded: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Null(_Shape):
    """``()``."""


@dataclass(frozen=True, eq=False)
class Bool(_Shape):
    """``bool``."""


@dataclass(frozen=True, eq=False)
class Int(_Shape):
    low: int
    high: int
    is_non_zero: bool = False


@dataclass(frozen=True, eq=False)
class Float(_Shape):
    bits: int


@dataclass(frozen=True, eq=False)
class Str(_Shape):
    """An opaque string is one that only Rust can parse, so only its examples are tried."""

    is_char: bool = False
    examples: tuple[str, ...] = ()
    is_opaque: bool = False
    excluded: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class LibraryType(_Shape):
    """A library type, such as ``uuid::Uuid``. ``rust`` is a key of ``LIBRARY_TYPES``."""

    rust: str

    @property
    def type(self) -> LibraryTypeInfo:
        return LIBRARY_TYPES[self.rust]


@dataclass(frozen=True, eq=False)
class Constant(_Shape):
    """The base of the shapes whose wire form is one of a few scalars."""

    values: tuple[Scalar, ...]


@dataclass(frozen=True, eq=False)
class Literal(Constant):
    """Scalars that have no type of their own, such as a tag's value."""


@dataclass(frozen=True, eq=False)
class UnitEnum(Constant):
    """An enum whose variants hold no data. An open one also keeps any other string.

    ``other`` is the value that an unknown one reads as. Each of ``aliases`` is an alias
    and its value. ``order`` has the values as Rust declares them, where that is known.
    Each of ``rust_names`` is a value and the other name that Rust writes for it. Rust
    cannot read the ``unsent`` values, and cannot write the ``unwritten`` ones.
    """

    name: str
    docs: tuple[str, ...]
    is_open: bool = False
    other: Scalar | None = None
    aliases: tuple[tuple[str, Scalar], ...] = ()
    order: tuple[Scalar, ...] = ()
    rust_names: tuple[tuple[Scalar, str], ...] = ()
    unsent: tuple[Scalar, ...] = ()
    unwritten: tuple[Scalar, ...] = ()


@dataclass(frozen=True, eq=False)
class UnitVariant(Constant):
    """A variant of an externally tagged enum that has no data: ``"Stop"``."""

    name: str


@dataclass(frozen=True, eq=False)
class Option(_Shape):
    inner: Shape

    def children(self) -> tuple[Shape, ...]:
        return (self.inner,)


@dataclass(frozen=True, eq=False)
class List(_Shape):
    """A ``Vec``, or a set if it has a ``set_order``."""

    item: Shape
    set_order: Order | None = None
    chunks: int = 1
    """The number that its length must be a multiple of."""
    is_map: bool = False
    """Whether the set is a map written as pairs, in which only the keys must differ."""

    def children(self) -> tuple[Shape, ...]:
        return (self.item,)


@dataclass(frozen=True, eq=False)
class Tuple(_Shape):
    """A tuple, or an array ``[T; N]``, in which every item is the same object.

    The last items may be missing, and then read as the JSON in ``defaults``. The last
    ``skipped`` of those are left out when they have that value. ``time_type`` names the
    type of the time crate whose parts these are.
    """

    items: tuple[Shape, ...]
    defaults: tuple[Any, ...] = ()
    skipped: int = 0
    time_type: str | None = None

    def children(self) -> tuple[Shape, ...]:
        return tuple(dict.fromkeys(self.items))


@dataclass(frozen=True, eq=False)
class Map(_Shape):
    """A key that is a plain Str or a Literal only guides samples; decoding checks any other.

    With no ``order``, the setting ``preserve_order`` decides. Where ``matching`` is given,
    it is a pattern and the shape of the values whose keys match that.
    """

    key: Shape
    value: Shape
    order: Order | None = None
    matching: tuple[str, Shape] | None = None
    prefix: str = ""
    """What a key must start with. The others are dropped."""

    @property
    def has_typed_keys(self) -> bool:
        if isinstance(self.key, Str):
            return bool(self.key.excluded)
        return not isinstance(self.key, Literal)

    def walk(self) -> Iterator[Shape]:
        yield from super().walk()
        if isinstance(self.key, Ref | LibraryType):
            yield self.key
        if self.matching:
            yield from self.matching[1].walk()

    def children(self) -> tuple[Shape, ...]:
        return (self.value,)


@dataclass(frozen=True, eq=False)
class Field:
    """One key of an object. A tag is a key that always has the same value.

    Rust reads ``key``, and so Python writes it. Where Rust writes another, that is
    ``rust_key``, and Python has it among the ``aliases``. ``rust_aliases`` are Rust's own.
    """

    key: str
    shape: Shape
    presence: Presence = Presence()
    is_tag: bool = False
    aliases: tuple[str, ...] = ()
    rust_key: str | None = None
    rust_aliases: tuple[str, ...] = ()
    doc: str = ""
    place: Place = field(default=Place(), repr=False)

    @property
    def tag_value(self) -> Scalar:
        assert self.is_tag and isinstance(self.shape, Constant)
        return self.shape.values[0]


class FlattenedOption(NamedTuple):
    """The keys of a flattened ``Option<Struct>``, and those that the inner struct needs."""

    keys: tuple[str, ...]
    required: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Struct(_Shape):
    """An object with known keys. Other keys are dropped, refused, or kept in ``extra``."""

    name: str
    fields: tuple[Field, ...]
    denies_unknown: bool = False
    extra: Map | None = None
    groups: tuple[FlattenedOption, ...] = ()
    extra_before: str | None = None
    """The field before which ``extra`` is written, if it is not written last."""

    def children(self) -> tuple[Shape, ...]:
        shapes = tuple(item.shape for item in self.fields)
        return (*shapes, self.extra) if self.extra else shapes

    def group_of(self, key: str) -> FlattenedOption | None:
        return next((group for group in self.groups if key in group.keys), None)

    @cached_property
    def value_fields(self) -> tuple[Field, ...]:
        """The fields that a value has, which leaves out a unit variant's content key."""
        return tuple(f for f in self.fields if f.presence is not UNIT_CONTENT)

    @cached_property
    def by_key(self) -> dict[str, Field]:
        """The fields, by every name that they are read under."""
        return {key: f for f in self.fields for key in (f.key, *f.aliases)}


@dataclass(frozen=True, eq=False)
class DataVariant(_Shape):
    """A variant of an externally tagged enum that holds data: ``{key: body}``.

    The body of a struct variant is a Struct, and that of a tuple variant a Tuple.
    Any other body makes it a newtype variant.
    """

    name: str
    key: str
    body: Shape

    # Seen as JSON, this is a closed object with one field. See ``Record``.
    denies_unknown: typing.ClassVar[bool] = True
    extra: typing.ClassVar[None] = None

    def children(self) -> tuple[Shape, ...]:
        return (self.body,)

    @cached_property
    def fields(self) -> tuple[Field, ...]:
        return (Field(self.key, self.body, place=self.body.place),)

    @cached_property
    def by_key(self) -> dict[str, Field]:
        return {self.key: self.fields[0]}


@dataclass(frozen=True, eq=False)
class Variant:
    """One variant of an Enum.

    ``name`` is what selects it on the wire, or None if it is untagged. ``shape`` is its
    whole wire form, tag included, since a variant can also be read and written alone.
    """

    name: Scalar | None
    shape: Shape
    is_unit: bool = False
    """Whether an externally tagged enum writes this as its bare name."""
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Enum(_Shape):
    """An enum whose variants hold data.

    It stands at the top of a declaration, or as a variant of another Enum. That is how
    a flattened enum is held, and one that ends in untagged variants. ``other`` names the
    variant that an unknown tag reads as. Each of ``rust_names`` is a variant's name and
    the other name that Rust writes for it, which is an alias unless it is taken.
    """

    tagging: Tagging
    variants: tuple[Variant, ...]
    other: Scalar | None = None
    rust_names: tuple[tuple[Scalar, str], ...] = ()

    def children(self) -> tuple[Shape, ...]:
        return tuple(variant.shape for variant in self.variants)

    @property
    def tag(self) -> str | None:
        """The key whose value selects the variant, if there is such a key."""
        has_tag = isinstance(self.tagging, Internal | Adjacent)
        return cast(Internal, self.tagging).tag if has_tag else None

    @property
    def is_untagged(self) -> bool:
        return isinstance(self.tagging, Untagged)

    def leaves(self) -> list[Shape]:
        """Return the variants' shapes, with each nested Enum replaced by its own."""
        return [
            leaf
            for child in self.children()
            for leaf in (child.leaves() if isinstance(child, Enum) else [child])
        ]


Record: TypeAlias = Struct | DataVariant
"""The shapes whose wire form is an object with known keys."""

Shape: TypeAlias = (
    Ref
    | Json
    | Null
    | Bool
    | Int
    | Float
    | Str
    | LibraryType
    | Literal
    | UnitEnum
    | UnitVariant
    | Option
    | List
    | Tuple
    | Map
    | Struct
    | DataVariant
    | Enum
)
