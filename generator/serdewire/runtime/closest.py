"""Finding the variant that an input was meant for, after every variant has refused it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from itertools import repeat
from typing import Any

from .base import Shape
from .containers import Map, Tuple
from .errors import WireError
from .fields import Field, Tag
from .structs import Struct

# The least that a shape scores on an input, by how much of it fits.
_OTHER_TYPE, _OTHER_TAG, _SAME_TYPE = range(3)


def closest_failure(
    variants: Sequence[Shape], failures: Sequence[WireError], data: Any
) -> WireError:
    """Return the failure of the variant that reads most of ``data``.

    Of variants that read equally much, the one that got deeper wins, and then the first.
    """
    fit = _Fit()

    def rank(attempt: tuple[Shape, WireError]) -> tuple[int, int, bool]:
        variant, failure = attempt
        depth = failure.path.count("/")
        return fit.of(variant, data), depth, failure.kind not in ("type", "missing")

    return max(zip(variants, failures, strict=True), key=rank)[1]


class _Fit:
    """Scores a shape by the keys and the scalars that it reads, going on past any fault."""

    def __init__(self) -> None:
        self._scores: dict[tuple[int, int], int] = {}

    def of(self, shape: Shape, data: Any) -> int:
        shape = shape.resolved()
        key = id(shape), id(data)
        if key not in self._scores:
            self._scores[key] = _OTHER_TYPE  # This stands if the stack runs out.
            with suppress(WireError, RecursionError):
                self._scores[key] = self._score(shape, data)
        return self._scores[key]

    def _score(self, shape: Any, data: Any) -> int:
        """Shapes that a package may lack are told by their attributes, not their classes."""
        if isinstance(data, dict | list):
            if hasattr(shape, "inner"):
                return self.of(shape.inner, data)
            if hasattr(shape, "variants"):
                return max(map(self.of, shape.variants, repeat(data)), default=0)
        if isinstance(data, dict):
            if isinstance(shape, Struct):
                return self._struct(shape, data)
            if isinstance(shape, Map):
                return _SAME_TYPE + sum(
                    map(self.of, repeat(shape.value), data.values())
                )
            if hasattr(shape, "body") and shape.name in data:
                return _SAME_TYPE + 1 + self.of(shape.body, data[shape.name])
        if isinstance(data, list):
            if hasattr(shape, "item"):
                return _SAME_TYPE + sum(map(self.of, repeat(shape.item), data))
            if isinstance(shape, Tuple):
                return _SAME_TYPE + sum(map(self.of, shape.items, data))
        try:
            shape.decode(data)
        except WireError as error:
            return _OTHER_TYPE if error.kind in ("type", "no-variant") else _OTHER_TAG
        return _SAME_TYPE

    def _struct(self, struct: Struct, data: dict[str, Any]) -> int:
        score = 0
        for member in struct.members:
            is_own = isinstance(member, Field)
            fields: Sequence[Any] = (
                [member] if is_own else getattr(member, "fields", ())
            )
            for field in fields:
                key = next((k for k in (field.key, *field.aliases) if k in data), None)
                if key is None:
                    score -= is_own and field.missing == "refuse"
                    continue
                fit = self.of(field.shape, data[key])
                if isinstance(field, Tag) and fit < _SAME_TYPE:
                    return _OTHER_TAG
                score += _SAME_TYPE + 1 + fit
        return _SAME_TYPE + max(score, 0)
