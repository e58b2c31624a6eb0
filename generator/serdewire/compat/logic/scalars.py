"""Finding null, a boolean, a number or a string that agrees with some facts."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import islice
from random import Random
from typing import Any

from ... import ir
from ...runtime.formats import FORMATS
from ...runtime.patterns import CannotCheck, matches
from ...samples import strings
from ...schemas import regex
from .facts import Examples, Fact, select, size_range
from .formulas import NUMBERS

_TRIES = 200
_DOMAINS: dict[str, list[Any]] = {"null": [None], "boolean": [False, True]}


def examples(kind: str, facts: list[Fact]) -> Examples:
    lists = [fact.value for fact in select(facts, "in")]
    candidates: Iterable[Any]
    if kind in _DOMAINS or lists:
        candidates, is_exhaustive = _DOMAINS.get(kind) or min(lists, key=len), True
    elif kind == "string":
        candidates, is_exhaustive = _strings(facts)
    else:
        candidates, is_exhaustive = _numbers(kind, facts)
    try:
        for value in candidates:
            if kind == "integer" and value % 1:
                continue
            if all(_is_true(fact, value) in (fact.holds, None) for fact in facts):
                if kind in NUMBERS:
                    return [int(value) if kind == "integer" else float(value)]
                return [value]
    except (CannotCheck, OverflowError):
        return []
    return None if is_exhaustive else []


def _is_true(fact: Fact, value: Any) -> bool | None:
    """Return whether a value passes a fact's test, or None if that cannot be told."""
    match fact.test:
        case "in":
            return value in fact.value
        case "at-least":
            return bool(value >= fact.value)
        case "above":
            return bool(value > fact.value)
        case "multiple":
            return not value % fact.value
        case "size":
            return bool(len(value) >= fact.value)
        case "pattern":
            return matches(fact.value, regex.translate(fact.value), value)
        case "format":
            return bool(FORMATS[fact.value](value))
    return None


def _excluded(facts: list[Fact]) -> int:
    return sum(len(fact.value) for fact in select(facts, "in", False))


def _strings(facts: list[Fact]) -> tuple[Iterable[Any], bool]:
    """Return the strings to try, and whether no other can agree with the facts."""
    least, most = size_range(facts)
    if most < max(least, 1):
        return [""], True
    rules = [ir.Rule("minLength", least)]
    rules += [ir.Rule("maxLength", most)] if most < math.inf else []
    rules += [
        ir.Rule(t, f.value) for t in ("pattern", "format") for f in select(facts, t)
    ]
    shape, number = ir.Str(rules=tuple(rules)), _excluded(facts)

    def candidates() -> Iterator[str]:
        yield from (hint for fact in select(facts, "unknown") for hint in fact.value)
        letter = chr(ord("a") + number % 26)
        seeds = ("a", letter, f"{letter}{number}", *strings.POOL, "A", "-", "z" * 40)
        yield from (strings.like(shape, seed) for seed in seeds)
        match = strings.like(shape, "")
        yield from (f"{letter}{match}", f"{match}{letter}", f"-{match}", f"{match}-")
        rng = Random(number)
        yield from (strings.like(shape, "", rng) for _ in range(8))

    return candidates(), False


def _numbers(kind: str, facts: list[Fact]) -> tuple[Iterable[Any], bool]:
    """Return the numbers to try, and whether no other can agree with the facts."""
    bounds = [fact for fact in facts if fact.test in ("at-least", "above")]
    low = max((fact.value for fact in bounds if fact.holds), default=-math.inf)
    high = min((fact.value for fact in bounds if not fact.holds), default=math.inf)
    if low >= high:
        return [low], True
    steps = [fact.value for fact in select(facts, "multiple")]
    if kind == "integer":
        steps.append(Fraction(1))
    tries = _TRIES + _excluded(facts)
    if not steps:
        width = 1 if math.inf in (-low, high) else high - low
        grids = Fraction(1), Fraction(1, 2), Fraction(1, 1000), Fraction(width) / 1000
        near = (n for g in grids for n in islice(_multiples(g, low, high), tries))
        return near, False
    step = Fraction(
        math.lcm(*(step.numerator for step in steps)),
        math.gcd(*(step.denominator for step in steps)),
    )
    if any(not step % fact.value for fact in select(facts, "multiple", False)):
        return [], True
    is_exhaustive = math.inf not in (-low, high) and (high - low) / step < tries - 1
    return islice(_multiples(step, low, high), tries), is_exhaustive


def _multiples(step: Fraction, low: Any, high: Any) -> Iterator[Fraction]:
    """Yield the multiples of ``step`` in a closed range, those nearest to zero first."""
    up = math.ceil(max(low, 0) / step) * step
    down = min(math.floor(min(high, 0) / step) * step, up - step)
    while up <= high or down >= low:
        if up <= high:
            yield up
        if down >= low:
            yield down
        up, down = up + step, down - step
