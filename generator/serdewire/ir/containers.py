"""Options, sequences and maps."""

from __future__ import annotations

import typing
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

from .base import BaseShape, Ref
from .custom import Excluded, KeyPrefix
from .scalars import LibraryType, Literal, Str

if TYPE_CHECKING:
    from .shapes import Shape

Order: TypeAlias = typing.Literal["sorted", "insertion", "unordered", "custom"]
"""A custom order is one that only Rust can work out, so Python keeps the order it has."""
"""The order in which Rust writes a set or a map: BTree, Index or Hash."""


@dataclass(frozen=True, eq=False)
class Option(BaseShape):
    inner: Shape

    def children(self) -> tuple[Shape, ...]:
        return (self.inner,)


@dataclass(frozen=True, eq=False)
class List(BaseShape):
    """A ``Vec``, or a set if it has a ``set_order``."""

    item: Shape
    set_order: Order | None = None
    is_map: bool = False
    """Whether the set is a map written as pairs, in which only the keys must differ."""

    def children(self) -> tuple[Shape, ...]:
        return (self.item,)


@dataclass(frozen=True, eq=False)
class Tuple(BaseShape):
    """A tuple, or an array ``[T; N]``, in which every item is the same object.

    The last items may be missing, and then read as the JSON in ``defaults``. The last
    ``skipped`` of those are left out when they have that value.
    """

    items: tuple[Shape, ...]
    defaults: tuple[Any, ...] = ()
    skipped: int = 0

    def children(self) -> tuple[Shape, ...]:
        return tuple(dict.fromkeys(self.items))


@dataclass(frozen=True, eq=False)
class Map(BaseShape):
    """A key that is a plain Str or a Literal only guides samples; decoding checks any other.

    With no ``order``, the setting ``preserve_order`` decides. Where ``matching`` is given,
    it is a pattern and the shape of the values whose keys match that.
    """

    key: Shape
    value: Shape
    order: Order | None = None
    matching: tuple[str, Shape] | None = None

    @property
    def prefix(self) -> str:
        """What a key must start with to be kept."""
        rule = self.key.custom(KeyPrefix)
        return rule.prefix if rule else ""

    @property
    def has_typed_keys(self) -> bool:
        if isinstance(self.key.plain, Str):
            return self.key.custom(Excluded) is not None
        return not isinstance(self.key.plain, Literal)

    def walk(self) -> Iterator[Shape]:
        yield from super().walk()
        if isinstance(self.key.plain, Ref | LibraryType):
            yield from self.key.walk()
        if self.matching:
            yield from self.matching[1].walk()

    def children(self) -> tuple[Shape, ...]:
        return (self.value,)
