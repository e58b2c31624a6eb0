"""Numbers and strings that have named constants, and hold any other value too."""

from __future__ import annotations

from typing import Any, Self

from .base import Shape
from .scalars import Int


def constants_of(cls: type) -> dict[str, Any]:
    return {name: value for name, value in vars(cls).items() if type(value) is cls}


def _shown(value: Any, plain: str) -> str:
    """Return ``Severity.ERROR`` for a constant, and ``Severity(9)`` for another value."""
    cls = type(value)
    names = [name for name, known in constants_of(cls).items() if known == value]
    return f"{cls.__name__}.{names[0]}" if names else f"{cls.__name__}({plain})"


class IntWithConstants(int):
    __slots__ = ()

    def __repr__(self) -> str:
        return _shown(self, str(self))

    def __str__(self) -> str:
        return int.__repr__(self)


class FloatWithConstants(float):
    __slots__ = ()

    def __repr__(self) -> str:
        return _shown(self, str(self))

    def __str__(self) -> str:
        return float.__repr__(self)


class StrWithConstants(str):
    __slots__ = ()

    def __repr__(self) -> str:
        return _shown(self, str.__repr__(self))


class IntFlags(IntWithConstants):
    """Bits that combine with ``|``, ``&`` and ``^``. Test for some with ``in``."""

    __slots__ = ()

    def __or__(self, other: int) -> Self:
        return type(self)(int(self) | other)

    def __and__(self, other: int) -> Self:
        return type(self)(int(self) & other)

    def __xor__(self, other: int) -> Self:
        return type(self)(int(self) ^ other)

    def __contains__(self, other: int) -> bool:
        return self & other == other


class StrFlags(StrWithConstants):
    """Names between bars, as bitflags writes them. ``|``, ``&`` and ``in`` work on the names."""

    __slots__ = ()

    def __or__(self, other: str) -> Self:
        return self._joined(_flags_in(self) | _flags_in(other))

    def __and__(self, other: str) -> Self:
        return self._joined(_flags_in(self) & _flags_in(other))

    def __contains__(self, other: object) -> bool:
        return _flags_in(str(other)) <= _flags_in(self)

    def _joined(self, flags: set[str]) -> Self:
        """Write the names in the order of their declaration, as Rust does."""
        constants = constants_of(type(self)).values()
        ordered = dict.fromkeys([*constants, *sorted(flags)])
        return type(self)(" | ".join(flag for flag in ordered if flag in flags))


def _flags_in(text: str) -> set[str]:
    return {flag.strip() for flag in text.split("|")} - {""}


class Subclassed(Shape):
    """A number or a string that is read as ``cls``. A plain one is written too."""

    def __init__(self, cls: type, inner: Shape) -> None:
        self.cls, self.inner = cls, inner

    def decode(self, data: Any) -> Any:
        return self.cls(self.inner.decode(data))

    def encode(self, value: Any) -> str:
        return self.inner.encode(value)

    def sort_key(self, value: Any) -> Any:
        return self.inner.sort_key(value)


class _SubclassedInt(Subclassed, Int):
    """A map reads its keys as numbers only if their shape is an ``Int``."""

    def __init__(self, cls: type, inner: Int) -> None:
        super().__init__(cls, inner)
        self.low, self.high = inner.low, inner.high


def subclassed(cls: type, inner: Shape) -> Shape:
    return (
        _SubclassedInt(cls, inner) if isinstance(inner, Int) else Subclassed(cls, inner)
    )
