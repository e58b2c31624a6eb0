"""Untagged enums that look at every variant, for schemas that Rust did not write."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from .base import Shape
from .enums import Enum
from .errors import DecodeError
from .guards import Guard, meets
from .model import Model


class BestVariant(Enum):
    """Of the variants that read the input, the first whose guard it meets wins.

    With ``fullest``, it is the one among those whose fields account for most of the input.
    If the input meets no guard, every variant that reads it has a chance.
    """

    def __init__(
        self,
        name: str,
        *variants: Shape,
        guards: Sequence[Guard] = (),
        fullest: bool = False,
    ) -> None:
        super().__init__(name, variants)
        self._guards = guards or [{}] * len(variants)
        self._fullest = fullest

    @cached_property
    def _decoders(self) -> list[Callable[[Any], Any]]:
        return [self._choose]

    def decode(self, data: Any) -> Any:
        return self._first_result(self._decoders, data, DecodeError)

    def _refusal(self, failures: Any, data: Any, error: Any) -> Any:
        is_from_choosing = error is DecodeError  # That has found the cause already.
        return (
            failures[0] if is_from_choosing else super()._refusal(failures, data, error)
        )

    def _read(self, variant: Shape, data: Any) -> tuple[Any, int]:
        """Return a variant's value, and a cost that decides between variants that tie."""
        return variant.decode(data), 0

    def _choose(self, data: Any) -> Any:
        best: tuple[tuple[bool, int, int], Any] | None = None
        failures = []
        for variant, guard in zip(self.variants, self._guards, strict=True):
            try:
                value, tiebreak = self._read(variant, data)
            except DecodeError as failure:
                failures.append(failure)
                continue
            untyped = _untyped_keys(value) if self._fullest else 0
            cost = not meets(guard, data), untyped, tiebreak
            if not any(cost):
                return value
            if best is None or cost < best[0]:
                best = cost, value
        if best is None:
            raise super()._refusal(failures, data, DecodeError)
        return best[1]


def _untyped_keys(value: Any) -> int:
    """Count the keys that ended up in a dict, such as ``extra``, and not in a field."""
    count, pending = 0, [value]
    for part in pending:
        if isinstance(part, dict):
            count += len(part)
            pending += part.values()
        elif isinstance(part, list | tuple):
            pending += part
        elif isinstance(part, Model):
            names = getattr(part, "__dict__", None) or type(part).__slots__
            pending += [getattr(part, name) for name in names]
    return count
