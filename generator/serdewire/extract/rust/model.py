"""Rust's types, as far as serde cares about them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from ...common.graph import digest
from ...common.textfiles import label
from .attributes import ContainerAttributes, FieldAttributes, Meta, VariantAttributes
from .scopes import Scopes

Kind: TypeAlias = Literal[
    "named",
    "primitive",
    "tuple",
    "array",
    "slice",
    "reference",
    "constant",
    "parameter",
    "associated",
    "opaque",
]
Impl: TypeAlias = Literal["none", "derived", "by hand"]
_MOST_PARTS = 40


@dataclass(frozen=True, order=True)
class Type:
    """A use of a type, such as ``Vec<u8>``. Lifetimes are left out.

    A named type has the ``path`` of its definition, and cargo's id of its ``package``.
    An array's arguments are its item and its length, which is a constant.
    A constant's path starts with its value, if that is known, and ends with its name.
    An associated type's one argument is the type that it belongs to.
    """

    kind: Kind
    path: tuple[str, ...] = ("",)
    args: tuple[Type, ...] = ()
    package: str = ""

    @property
    def name(self) -> str:
        return self.path[-1]

    @property
    def id(self) -> str:
        """What the program that is built around the crate calls this type."""
        return f"{self.name}-{digest(repr(self))[:10]}"

    @property
    def value(self) -> str | None:
        """A constant as a literal, if its value is known."""
        is_literal = re.fullmatch(r"-?\d+|true|false|'.+'", self.path[0])
        return self.path[0] if is_literal else None

    @property
    def is_too_deep(self) -> bool:
        """Whether it is so large that a generic type must hold ever larger uses of itself."""
        return sum(1 for _ in self.walk()) > _MOST_PARTS

    @property
    def is_generic(self) -> bool:
        """Whether it is a generic parameter, or holds one."""
        return any(part.kind == "parameter" for part in self.walk())

    def walk(self) -> Iterator[Type]:
        yield self
        for arg in self.args:
            yield from arg.walk()

    def bound(self, values: Mapping[str, Type]) -> Type:
        """Return this type with values in the places of generic parameters."""
        if self.kind in ("parameter", "constant") and self.name in values:
            return values[self.name]
        return replace(self, args=tuple(arg.bound(values) for arg in self.args))

    def with_any_json(self) -> Type:
        """Return this type with ``serde_json::Value`` for each generic parameter."""
        names = (part.name for part in self.walk() if part.kind == "parameter")
        return self.bound(dict.fromkeys(names, Type("named", ("serde_json", "Value"))))

    def __str__(self) -> str:
        return self.spelled(self.name, [str(arg) for arg in self.args])

    def spelled(self, name: str, args: list[str]) -> str:
        """Return this type in Rust's syntax, given its name and arguments in it."""
        match self.kind:
            case "tuple":
                return f"({args[0]},)" if len(args) == 1 else f"({', '.join(args)})"
            case "array" | "slice":
                return f"[{'; '.join(args)}]"
            case "reference":
                return f"&'static {args[0]}"
            case "associated":
                return f"{args[0]}::{name}"
        return f"{name}<{', '.join(args)}>" if args else name


OPAQUE = Type("opaque", ("_",))


class Source(NamedTuple):
    """A line of a Rust file."""

    file: Path
    line: int

    def __str__(self) -> str:
        return f"{label(self.file)}:{self.line}"


@dataclass(frozen=True, eq=False)
class Field:
    """A tuple's fields are named by their positions. A variant's are all public.

    In an instance of a type, ``place`` is the field's id in the program. So is a variant's.
    ``deprecated`` is None, or else what that attribute says, which may be nothing.
    ``checks`` are its ``validate``, ``garde`` and ``schemars`` attributes.
    """

    name: str
    type: Type
    serde: FieldAttributes
    doc: str
    source: Source
    is_public: bool
    place: str = ""
    deprecated: str | None = None
    checks: tuple[Meta, ...] = ()


@dataclass(frozen=True)
class Body:
    """The fields of a struct or a variant."""

    style: Literal["unit", "tuple", "struct"] = "unit"
    fields: tuple[Field, ...] = ()

    @property
    def is_newtype(self) -> bool:
        return self.style == "tuple" and len(self.fields) == 1


@dataclass(frozen=True)
class Variant:
    name: str
    body: Body
    serde: VariantAttributes
    doc: str
    source: Source
    discriminant: int
    non_exhaustive: bool = False
    place: str = ""
    deprecated: str | None = None


class Constant(NamedTuple):
    """A constant of a module, or a public one of a type."""

    name: str
    type: Type
    doc: str
    source: Source
    deprecated: str | None


@dataclass(kw_only=True)
class Item:
    """A struct, an enum or a type alias.

    ``parameters`` has the default of each generic parameter, if it has one.
    ``conversions`` are the types that it has ``From``, ``TryFrom`` or ``Into`` with.
    ``impl_sources`` are the places of its serde impls. ``caveats`` are warnings for
    whoever uses its form. ``takes_any_json`` tells that ``serde_json::Value`` meets the
    bounds of each parameter.
    """

    path: tuple[str, ...]
    kind: Literal["struct", "enum", "alias"]
    source: Source
    doc: str = ""
    deprecated: str | None = None
    checks: tuple[Meta, ...] = ()
    constants: list[Constant] = field(default_factory=list)
    serde: ContainerAttributes = ContainerAttributes()
    non_exhaustive: bool = False
    parameters: dict[str, Type | None] = field(default_factory=dict)
    lifetimes: int = 0
    body: Body = Body()
    variants: tuple[Variant, ...] = ()
    target: Type = OPAQUE
    serialize: Impl = "none"
    deserialize: Impl = "none"
    borrows: bool = False
    has_drop: bool = False
    has_ord: bool = False
    has_bit_or: bool = False
    takes_any_json: bool = True
    conversions: list[Type] = field(default_factory=list)
    associated: dict[str, Type] = field(default_factory=dict)
    impl_sources: list[Source] = field(default_factory=list)
    caveats: list[str] = field(default_factory=list)

    @property
    def is_derived(self) -> bool:
        """Whether its fields and attributes say all about its form."""
        by_hand = "by hand" in (self.serialize, self.deserialize)
        return not by_hand and not self.serde.proxies

    @property
    def writes_its_layout(self) -> bool:
        """Whether serde's derive writes it, by its fields and attributes."""
        return self.serialize == "derived" and not self.serde.into_type

    @property
    def reads_its_layout(self) -> bool:
        """Whether serde's derive reads it, by its fields and attributes."""
        is_converted = self.serde.from_type or self.serde.try_from_type
        return bool(self.serde.remote) or (
            self.deserialize == "derived" and not is_converted
        )

    @property
    def fields(self) -> list[Field]:
        """Its own fields, or those of all its variants."""
        bodies = [self.body, *(variant.body for variant in self.variants)]
        return [member for body in bodies for member in body.fields]


class Entry(NamedTuple):
    """A name in a module, for a type, a module or a constant. A glob import's is ``*``."""

    name: str
    target: Type
    is_module: bool
    is_public: bool


@dataclass
class Crate:
    """A crate's types, modules and constants, by the paths of their definitions.

    ``uses`` are the types with arguments that its signatures, impls and aliases spell.
    ``warnings`` name the serde types that it has, and that could not be described.
    """

    name: str
    scopes: Scopes
    warnings: list[str] = field(default_factory=list)
    items: dict[tuple[str, ...], Item] = field(default_factory=dict)
    modules: dict[tuple[str, ...], list[Entry]] = field(default_factory=dict)
    constants: dict[tuple[str, ...], Constant] = field(default_factory=dict)
    uses: list[Type] = field(default_factory=list)
