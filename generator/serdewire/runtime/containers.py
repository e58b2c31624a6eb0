"""The loop over a tuple, which decoding and encoding share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from .errors import WireError


def in_step(
    converters: Sequence[Callable[[Any], Any]],
    items: Sequence[Any],
    error: type[WireError],
) -> list[Any]:
    """Convert each item with the converter at its position."""
    if len(items) != len(converters):
        raise error(f"expected {len(converters)} items, found {len(items)}")
    out: list[Any] = []
    try:
        for convert, item in zip(converters, items, strict=True):
            out.append(convert(item))
    except WireError as failure:
        raise failure.within(len(out)) from None
    return out
