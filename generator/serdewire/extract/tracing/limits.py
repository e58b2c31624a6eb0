"""Finding the range of numbers, and the lengths, that a reader takes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ...schemas.bundle import WIDTHS
from ..translate.drafts import Schema, annotate, not_one_item
from .evidence import Channel

_LENGTHS = (*range(18), 24, 32, 64, 256, 1024)
_PRECISION = 10**6
_FARTHEST = 10**15


def edge(is_taken: Callable[[int], Any], inside: int, outside: int) -> int:
    """Return the last integer that is taken, on the way from one that is to one that is not."""
    while abs(outside - inside) > 1:
        middle = (inside + outside) // 2
        inside, outside = (middle, outside) if is_taken(middle) else (inside, middle)
    return inside


def integer_limits(
    channel: Channel, schema: Schema, known: Sequence[int], hints: Iterable[int]
) -> Schema:
    """Return the keywords that narrow an integer's width. ``known`` are values of it.

    Numbers with gaps between them, such as flags, keep the whole width.
    """
    if not known or schema.get("format") not in WIDTHS:
        return {}
    least, most = WIDTHS[schema["format"]]
    if channel(least) and channel(most):
        return {"not": {"const": 0}} if least and not channel(0) else {}
    powers = (sign * 2**bits for bits in range(128) for sign in (1, -1))
    tried = sorted(n for n in {*range(-2, 34), *powers, *hints} if least <= n <= most)
    taken = [*known, *filter(channel, tried)]
    if any(min(taken) < n < max(taken) and n and not channel(n) for n in tried):
        return {}
    low, high = edge(channel, min(taken), least - 1), edge(
        channel, max(taken), most + 1
    )
    if low == high:
        return {"const": low}
    found: Schema = {"minimum": low} if low > least else {}
    if high < most:
        found["maximum"] = high
    if low < 0 < high and not channel(0):
        found["not"] = {"const": 0}
    return found


def float_limits(channel: Channel, known: Sequence[float]) -> Schema:
    """Return a float's bounds. One that lies between two millionths is rounded outwards."""
    found = {}
    for keyword, sign, pick in (("minimum", -1, min), ("maximum", 1, max)):
        start, far = pick(known, default=_FARTHEST), sign * _FARTHEST
        if abs(start) < _FARTHEST and not channel(float(far)):
            inside, outside = round(start * _PRECISION), far * _PRECISION
            last = edge(lambda n: channel(n / _PRECISION), inside, outside)
            is_exact = not channel((last + sign / 2) / _PRECISION)
            found[keyword] = (last if is_exact else last + sign) / _PRECISION
    return found


def length_limits(is_taken: Callable[[int], Any], unit: str) -> Schema:
    """Return the keywords for the lengths that are taken. ``unit`` is "Items" or "Length"."""
    taken = list(filter(is_taken, _LENGTHS))
    if len(taken) in (0, len(_LENGTHS)):
        return {}
    rules: Schema = {f"min{unit}": taken[0]} if taken[0] else {}
    if taken == [n for n in _LENGTHS if taken[0] <= n <= taken[-1]]:
        if taken[0]:
            rules[f"min{unit}"] = edge(is_taken, taken[0], -1)
        if longer := [n for n in _LENGTHS if n > taken[-1]]:
            rules[f"max{unit}"] = edge(is_taken, taken[-1], longer[0])
        return rules
    if unit != "Items":
        return {}
    if taken == [n for n in _LENGTHS if n != 1]:
        return not_one_item()
    size = taken[1] - taken[0]
    if taken == [n for n in _LENGTHS if n >= taken[0] and n % size == 0]:
        return annotate(rules, try_from={"chunks": size})
    return {}
