"""Constraints on one JSON value."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from ...runtime.keywords import as_written

KINDS = ("null", "boolean", "integer", "float", "string", "array", "object")
"""A float is a number that is written with a fraction or an exponent, even 1.0."""
NUMBERS = ("integer", "float")


@dataclass(frozen=True, eq=False)
class Formula:
    """The base of all constraints. ``~formula`` is the opposite one."""

    def __invert__(self) -> Formula:
        return self._opposite

    @cached_property
    def _opposite(self) -> Formula:
        return self.part if isinstance(self, Not) else Not(self)


@dataclass(frozen=True, eq=False)
class Not(Formula):
    part: Formula


@dataclass(frozen=True, eq=False)
class AllOf(Formula):
    parts: tuple[Formula, ...]


@dataclass(frozen=True, eq=False)
class AnyOf(Formula):
    parts: tuple[Formula, ...]


@dataclass(frozen=True, eq=False)
class Named(Formula):
    """A formula that is built on first use, so that it can be recursive.

    No value meets one named formula and fails another that has the same ``name``.
    """

    name: Hashable
    build: Callable[[], Formula]

    @cached_property
    def body(self) -> Formula:
        return self.build()


TRUE, FALSE = AllOf(()), AnyOf(())


@dataclass(frozen=True, eq=False)
class Atom(Formula):
    """One fact about a value.

    ========  =====================================================================
    kind      Its kind is among ``value``.
    in        It is among the scalars ``value``.
    at-least  The number is ``value`` or more.
    above     The number is more than ``value``.
    multiple  The number is a multiple of ``value``.
    size      The string, array or object has a length of ``value`` or more.
    pattern   The string matches ``value``.
    format    The string has the format ``value``.
    unique    The array repeats no item.
    member    It has the key or index ``value``, and what stands there meets ``inner``.
    some      Some key meets the formula ``value``, and its value meets ``inner``.
    count     ``value`` is an index and a count: that many items from there meet ``inner``.
    unknown   It meets a rule that cannot be expressed, perhaps as the strings ``value`` do.
    ========  =====================================================================
    """

    test: str
    value: Any = ()
    inner: Formula = TRUE


UNKNOWN = Atom("unknown")


def all_of(*parts: Formula) -> Formula:
    return AllOf(parts)


def any_of(*parts: Formula) -> Formula:
    return AnyOf(parts)


def kind(*kinds: str) -> Formula:
    return Atom("kind", kinds)


def implies(condition: Formula, result: Formula) -> Formula:
    return any_of(~condition, result)


def has(key: str | int) -> Formula:
    return Atom("member", key)


def if_present(key: str | int, inner: Formula) -> Formula:
    return ~Atom("member", key, ~inner)


def every_value(keys: Formula, inner: Formula) -> Formula:
    """Return that the value of each key that meets ``keys`` meets ``inner``."""
    return ~Atom("some", keys, ~inner)


def every_item(start: int, inner: Formula) -> Formula:
    return ~Atom("count", (start, 1), ~inner)


def size(least: float, most: float = math.inf) -> Formula:
    upper = TRUE if most == math.inf else ~Atom("size", int(most) + 1)
    return all_of(Atom("size", int(least)), upper)


def between(low: float, high: float) -> Formula:
    return all_of(Atom("at-least", exact(low)), ~Atom("above", exact(high)))


def exact(number: float) -> Fraction:
    """Return a number as a fraction that compares as the validator compares it."""
    return as_written(number) if abs(number) < 2**53 else Fraction(number)


def among(values: Iterable[Any]) -> Formula:
    """Return that a value equals one of some JSON values. 1 equals 1.0, but not true."""
    scalars: dict[tuple[str, ...], dict[Any, None]] = {}
    parts = []
    for value in values:
        if isinstance(value, dict | list):
            is_object = isinstance(value, dict)
            pairs = value.items() if isinstance(value, dict) else enumerate(value)
            members = (Atom("member", key, among([item])) for key, item in pairs)
            own = kind("object" if is_object else "array")
            parts.append(all_of(own, size(len(value), len(value)), *members))
        elif value is None or isinstance(value, bool):
            scalars.setdefault(("null", "boolean"), {})[value] = None
        elif isinstance(value, str):
            scalars.setdefault(("string",), {})[value] = None
        else:
            scalars.setdefault(NUMBERS, {})[exact(value)] = None
    parts += [all_of(kind(*kinds), Atom("in", some)) for kinds, some in scalars.items()]
    return any_of(*parts)
