"""The facts that the solver passes to the code that builds a value of each kind."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from .formulas import Formula

Examples: TypeAlias = list[Any] | None
"""Values that may fit. None means that surely none does, and [] that none was found."""

Solve: TypeAlias = Callable[..., Examples]
"""Takes any number of formulas, and returns the examples that meet them all."""

LARGEST_EXAMPLE = 300
"""The most members that an example's array or object is given."""


class Fact(NamedTuple):
    """An ``Atom``, and whether it holds."""

    test: str
    value: Any
    inner: Formula
    holds: bool


def select(facts: list[Fact], test: str, holds: bool = True) -> list[Fact]:
    return [fact for fact in facts if fact.test == test and fact.holds == holds]


def member_formulas(facts: list[Fact]) -> dict[Any, list[Formula]]:
    """Return what the value under each key or index must meet, if it is there."""
    found: dict[Any, list[Formula]] = {}
    for fact in facts:
        if fact.test == "member":
            found.setdefault(fact.value, []).append(
                fact.inner if fact.holds else ~fact.inner
            )
    return found


def size_range(facts: list[Fact]) -> tuple[int, float]:
    least = max((fact.value for fact in select(facts, "size")), default=0)
    limits = (fact.value - 1 for fact in select(facts, "size", False))
    return least, min(limits, default=math.inf)
