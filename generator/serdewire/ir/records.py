"""Objects with known keys."""

from __future__ import annotations

import typing
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from .base import BaseShape
from .containers import Map
from .fields import Field
from .names import Name
from .presence import UNIT_CONTENT

if TYPE_CHECKING:
    from .shapes import Shape


class FlattenedOption(NamedTuple):
    """The keys of a flattened ``Option<Struct>``, and those that the inner struct needs."""

    keys: tuple[str, ...]
    required: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Struct(BaseShape):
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
class DataVariant(BaseShape):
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
        return (Field(Name(self.key, self.key), self.body, place=self.body.place),)

    @cached_property
    def by_key(self) -> dict[str, Field]:
        return {self.key: self.fields[0]}


Record: TypeAlias = Struct | DataVariant
"""The shapes whose wire form is an object with known keys."""
