"""Naming the skip rule that explains which values Rust left out."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..samples import trees

EMPTY_VALUES: tuple[Any, ...] = (None, "", [], {})
USUAL_INTEGERS = (
    *range(-1, 129),
    *(200, 255, 256, 300, 443, 500, 512, 600, 1000, 1024, 3000, 3600, 4096, 5000, 8080),
)
"""The numbers that a service is likely to have as a default, and so to leave out."""


def skip_rule(skipped: Sequence[Any], *, can_be_empty: bool) -> Any:
    """Return the value of ``skip_serializing_if`` for these values, or None if there are none.

    Only a string, a list or a map ``can_be_empty``. Where no rule covers all the values,
    it is the rule for the first.
    """
    if can_be_empty and any(v is not None and _is_empty(v) for v in skipped):
        return "empty"
    if any(value is None for value in skipped):
        return "none"
    return {"equals": skipped[0]} if skipped else None


def is_left_out(rule: Any, value: Any) -> bool:
    """Tell whether a rule that ``skip_rule`` gave leaves a value out."""
    if isinstance(rule, dict):
        return trees.same(rule["equals"], value)
    return _is_empty(value) if rule == "empty" else rule == "none" and value is None


def _is_empty(value: Any) -> bool:
    return any(trees.same(value, empty) for empty in EMPTY_VALUES)
