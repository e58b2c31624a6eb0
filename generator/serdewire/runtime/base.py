"""The base class of all shapes, and the reference that lets a shape hold itself."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from json.encoder import encode_basestring
from typing import Any, TypeAlias, TypeVar

quote: Callable[[str], str] = encode_basestring
"""Write a string as JSON. It escapes the same characters as serde_json does."""

K = TypeVar("K")
V = TypeVar("V")

OnDemand: TypeAlias = dict[K, V]
"""A table of which a generated package has only the entries that it can look up.

A key is a class of the runtime, or a word that the package uses: a keyword, a format, a
setting or a class of the standard library.
"""


class Shape(ABC):
    """How serde reads and writes the values of one Rust type."""

    cls: Any = None
    """The generated class of the values, if they have one."""

    @abstractmethod
    def decode(self, data: Any) -> Any:
        """Return the value of parsed JSON, or raise DecodeError. ``data`` is not changed."""

    @abstractmethod
    def encode(self, value: Any) -> str:
        """Return the JSON text of a value, or raise EncodeError."""

    def sort_key(self, value: Any) -> Any:
        """Return a key that orders and equates values as Rust's ``Ord`` does.

        It is asked only about values that ``encode`` takes.
        """
        return self.encode(value)

    def resolved(self) -> Shape:
        """Return the shape that this one stands for. Only a ``Ref`` returns another."""
        return self


class Ref(Shape):
    """A shape that is defined further down the table, as in a recursive type."""

    def __init__(self, find: Callable[[], Shape]) -> None:
        self._find = find

    def resolved(self) -> Shape:
        target = self._find().resolved()
        # Later calls go straight to the target, which saves a stack frame per level.
        vars(self).update(decode=target.decode, encode=target.encode)
        return target

    def decode(self, data: Any) -> Any:
        return self.resolved().decode(data)

    def encode(self, value: Any) -> str:
        return self.resolved().encode(value)

    def sort_key(self, value: Any) -> Any:
        return self.resolved().sort_key(value)
