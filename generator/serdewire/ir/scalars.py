"""The shapes that hold no other."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from .base import BaseShape
from .library_types import LIBRARY_TYPES, LibraryTypeInfo
from .names import Scalar


@dataclass(frozen=True, eq=False)
class Json(BaseShape):
    """``serde_json::Value``. It refuses the JSON types that are ``excluded``."""

    excluded: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Null(BaseShape):
    """``()``."""


@dataclass(frozen=True, eq=False)
class Bool(BaseShape):
    """``bool``."""


@dataclass(frozen=True, eq=False)
class Int(BaseShape):
    low: int
    high: int
    is_non_zero: bool = False


@dataclass(frozen=True, eq=False)
class Float(BaseShape):
    bits: int


@dataclass(frozen=True, eq=False)
class Str(BaseShape):
    """``String`` or ``char``. The ``examples`` only guide samples."""

    is_char: bool = False
    examples: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class LibraryType(BaseShape):
    """A library type, such as ``uuid::Uuid``. ``rust`` is a key of ``LIBRARY_TYPES``."""

    rust: str

    @property
    def type(self) -> LibraryTypeInfo:
        return LIBRARY_TYPES[self.rust]


@dataclass(frozen=True, eq=False)
class Constant(BaseShape):
    """The base of the shapes whose wire form is one of a few scalars."""

    values: tuple[Scalar, ...]

    def with_values(self, values: Iterable[Scalar]) -> Self:
        return replace(self, values=tuple(values))


@dataclass(frozen=True, eq=False)
class Literal(Constant):
    """Scalars that have no type of their own, such as a tag's value."""


@dataclass(frozen=True, eq=False)
class UnitVariant(Constant):
    """A variant of an externally tagged enum that has no data: ``"Stop"``."""

    name: str
