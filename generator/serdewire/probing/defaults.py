"""Telling a default that may stand in the bindings from one that Rust must fill in."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from ..samples import trees

_DAY = timedelta(days=1)
_UNITS_IN_A_SECOND = (1, 10**3, 10**6, 10**9)


def is_dynamic(answers: Sequence[Any]) -> bool:
    """Tell whether a default differs between calls, given what each of some calls gave."""
    first, *others = answers
    return not all(trees.same(first, other) for other in others) or holds_now(first)


def holds_now(value: Any) -> bool:
    """Tell whether a value holds the present date or time, on which quick calls agree.

    A day to either side counts too, since Rust may use any time zone.
    """
    now = datetime.now(UTC)
    days = [f"{moment:%Y-%m-%d}" for moment in (now - _DAY, now, now + _DAY)]
    for _, part in trees.nodes(value):
        if isinstance(part, str) and any(day in part for day in days):
            return True
        if type(part) in (int, float, trees.Raw):
            number = float(part.text) if isinstance(part, trees.Raw) else part
            distances = (number / unit - now.timestamp() for unit in _UNITS_IN_A_SECOND)
            if any(abs(distance) < _DAY.total_seconds() for distance in distances):
                return True
    return False
