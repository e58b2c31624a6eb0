"""Enums whose variants hold no data, which decode to members of a Python enum."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from enum import Enum, StrEnum
from functools import cached_property
from typing import Any, Self

from .base import Shape, quote
from .errors import DecodeError
from .scalars import STRING, Literal


class OpenEnum(StrEnum):
    """An enum that also holds strings that it does not list.

    Those are never cached, so a peer cannot fill memory with them; compare them
    with ``==``. Type checkers cannot see them. So end a ``match`` with a case for the
    rest, and never with ``assert_never``::

        match state:
            case State.HELD: ...
            case _: ...  # Also new values, for which is_known is false.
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
    """A string or an integer that names a member of ``cls``.

    ``aliases`` are further names that are read, and ``other`` is the value that any
    unknown one reads as. ``order`` lists the values as Rust declares them, if the class
    has them in another order.
    """

    def __init__(
        self,
        cls: type[Enum],
        *,
        aliases: Mapping[Any, Any] | None = None,
        other: str | int | None = None,
        order: Sequence[Any] = (),
    ) -> None:
        self.cls, self.aliases, self.other = cls, aliases or {}, other
        self.is_open = issubclass(cls, OpenEnum)
        self._order, self._wire_type = order, int if issubclass(cls, int) else str

    @cached_property
    def members(self) -> dict[Any, Any]:
        """The members, by each value that they are read from."""
        own = {member.value: member for member in self.cls}
        return own | {alias: own[value] for alias, value in self.aliases.items()}

    @cached_property
    def _ranks(self) -> dict[Any, int]:
        values = dict.fromkeys([*self._order, *(member.value for member in self.cls)])
        return {value: rank for rank, value in enumerate(values)}

    def decode(self, data: Any) -> Any:
        if type(data) is self._wire_type:
            if data in self.members:
                return self.members[data]
            if self.is_open:
                return self.cls(data)
            if self.other is not None:
                return self.members[self.other]
        if self.is_open:
            raise DecodeError.expected("a string", data)
        raise DecodeError.not_among(self._ranks, data)

    def encode(self, value: Any) -> str:
        """Write a member, or a member's plain value."""
        if type(value) is self.cls:
            return quote(value) if self._wire_type is str else int.__repr__(value)
        return (STRING if self.is_open else Literal(*self._ranks)).encode(value)

    def sort_key(self, value: Any) -> Any:
        return self._ranks.get(value, len(self._ranks)), value
