"""Loops over arrays that decoding and encoding share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from .errors import WireError

T = TypeVar("T")


def each(convert: Callable[[Any], T], items: Sequence[Any]) -> list[T]:
    """Convert every item, adding the index to the path of an error."""
    out: list[T] = []
    try:
        for item in items:
            out.append(convert(item))
    except WireError as error:
        raise error.within(len(out)) from None
    return out


def in_step(
    converters: Sequence[Callable[[Any], Any]],
    items: Sequence[Any],
    error: type[WireError],
) -> list[Any]:
    """Convert each item with the converter at its position."""
    if len(items) != len(converters):
        raise error(f"expected {len(converters)} items, found {len(items)}")
    remaining = iter(converters)
    return each(lambda item: next(remaining)(item), items)
