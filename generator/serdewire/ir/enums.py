"""Enums and their variants."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self, cast

from .base import BaseShape
from .names import Name, Scalar
from .scalars import Constant, Literal
from .tagging import Adjacent, Internal, Tagging, Untagged

if TYPE_CHECKING:
    from .shapes import Shape


@dataclass(frozen=True, eq=False)
class Variant:
    """One variant of an enum. An untagged one has no ``name``.

    ``shape`` is its whole wire form, tag included, since a variant can also be read and
    written alone. It is a unit if an externally tagged enum writes it as its bare name.
    """

    name: Name[Scalar] | None
    shape: Shape
    _: KW_ONLY
    is_unit: bool = False
    skip_serializing: bool = False
    skip_deserializing: bool = False

    @property
    def key(self) -> Scalar | None:
        """The name that Rust reads, and that Python therefore writes."""
        return self.name.deserialize if self.name else None

    @property
    def is_symmetric(self) -> bool:
        """Whether Rust reads the variant just as it writes it, so that all views agree."""
        is_split = self.name is not None and self.name.is_split
        return not (is_split or self.skip_serializing or self.skip_deserializing)


def aliases_of(names: Iterable[Name[Scalar]]) -> dict[str, Scalar]:
    """Return the further names that Python reads in one enum, each with its variant's.

    Those are Rust's aliases, and each name that Rust writes unless it is taken.
    """
    own = {name.deserialize: name for name in names}
    found = {alias: key for key, name in own.items() for alias in name.aliases}
    for key, name in own.items():
        if name.serialize not in own:
            found.setdefault(str(name.serialize), key)
    return found


class _Named:
    """The names of an enum's variants, as Python sees them."""

    variants: tuple[Variant, ...]

    @cached_property
    def aliases(self) -> dict[str, Scalar]:
        return aliases_of(variant.name for variant in self.variants if variant.name)

    def aliases_of(self, variant: Variant) -> list[str]:
        return [alias for alias, key in self.aliases.items() if key == variant.key]

    @cached_property
    def split_names(self) -> list[Name[Scalar]]:
        """The names of the variants that Rust writes otherwise than it reads."""
        return [v.name for v in self.variants if v.name and v.name.is_split]


@dataclass(frozen=True, eq=False)
class UnitEnum(_Named, Constant):
    """An enum whose variants hold no data. An open one also keeps any other string.

    ``docs`` has the description of each variant, and ``other`` is the value that an unknown
    one reads as. ``order`` has the values as Rust declares them, where that is known.
    """

    values: tuple[Scalar, ...] = field(init=False)
    name: str
    variants: tuple[Variant, ...] = field(repr=False)
    docs: tuple[str, ...]
    is_open: bool = False
    other: Scalar | None = None
    order: tuple[Scalar, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "values", tuple(v.key for v in self.variants))

    @property
    def tag(self) -> None:
        """No key selects the variant, since the value itself does."""

    def with_values(self, values: Iterable[Scalar]) -> Self:
        known = {variant.key: variant for variant in self.variants}
        variants = (known.get(v) or Variant(Name(v, v), Literal((v,))) for v in values)
        return replace(self, variants=tuple(variants))


@dataclass(frozen=True, eq=False)
class Enum(_Named, BaseShape):
    """An enum whose variants hold data.

    It stands at the top of a declaration, or as a variant of another Enum. That is how
    a flattened enum is held, and one that ends in untagged variants. ``other`` names the
    variant that an unknown tag reads as.
    """

    tagging: Tagging
    variants: tuple[Variant, ...]
    other: Scalar | None = None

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

    def leaves(self, *, only_readable: bool = False) -> list[Shape]:
        """Return the variants' shapes, with each nested Enum replaced by its own.

        ``only_readable`` leaves out the variants that Rust does not read.
        """
        found: list[Shape] = []
        for variant in self.variants:
            if only_readable and variant.skip_deserializing:
                continue
            if isinstance(variant.shape, Enum):
                found += variant.shape.leaves(only_readable=only_readable)
            else:
                found.append(variant.shape)
        return found
