"""The names of a field or a variant on the wire."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

Scalar: TypeAlias = str | int | bool

T = TypeVar("T", bound=Scalar, covariant=True)


@dataclass(frozen=True)
class Name(Generic[T]):
    """The name that Rust writes, the one that it reads, and the others that it reads.

    A field's name is a string. A variant's may be any scalar that a tag can hold.
    """

    serialize: T
    deserialize: T
    aliases: tuple[str, ...] = ()

    @property
    def is_split(self) -> bool:
        return self.serialize != self.deserialize

    def as_rust_reads(self) -> Name[T]:
        return Name(self.deserialize, self.deserialize, self.aliases)

    def as_rust_writes(self) -> Name[T]:
        """Return the written name. The others become aliases, so that they are still read."""
        if not self.is_split:
            return self
        others = (str(self.deserialize), *self.aliases)
        aliases = tuple(name for name in others if name != self.serialize)
        return Name(self.serialize, self.serialize, aliases)
