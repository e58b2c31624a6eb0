"""Enums whose variants hold no data, which decode to members of a Python enum."""

from __future__ import annotations

from enum import Enum, StrEnum
from functools import cached_property
from typing import Any, Self

from .base import Shape, quote
from .errors import DecodeError, choices
from .scalars import STRING, Literal


class OpenEnum(StrEnum):
    """An enum that also holds strings that it does not list.

    Those are never cached, so a peer cannot fill memory with them; compare them
    with ``==``.
    """

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        if not isinstance(value, str):
            return None
        member = str.__new__(cls, value)
        member._name_ = "<unknown>"
        member._value_ = str.__str__(value)
        return member

    @property
    def is_known(self) -> bool:
        """Whether the schema lists this value."""
        return self._name_ in type(self).__members__

    def __reduce_ex__(self, protocol: object) -> tuple[type[Self], tuple[str]]:
        return type(self), (self._value_,)


class UnitEnum(Shape):
    """A string or an integer that names a member of ``cls``."""

    def __init__(self, cls: type[Enum]) -> None:
        self.cls = cls
        self.is_open = issubclass(cls, OpenEnum)
        self._wire_type = int if issubclass(cls, int) else str

    @cached_property
    def members(self) -> dict[Any, Any]:
        """The members, by the value that they are read from."""
        return {member.value: member for member in self.cls}

    def decode(self, data: Any) -> Any:
        if type(data) is self._wire_type:
            if data in self.members:
                return self.members[data]
            if self.is_open:
                return self.cls(data)
        wanted = "a string" if self.is_open else choices(self.members)
        raise DecodeError.expected(wanted, data)

    def encode(self, value: Any) -> str:
        """Write a member, or a member's plain value."""
        if type(value) is self.cls:
            return quote(value) if self._wire_type is str else int.__repr__(value)
        return (STRING if self.is_open else Literal(*self.members)).encode(value)
