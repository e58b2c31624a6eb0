"""Untagged enums that look at every variant, where serde's derive does not choose one."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from .base import Shape
from .containers import List, Map, Set, Tuple, Value
from .enums import Enum, StructVariant
from .errors import DecodeError
from .fields import Field
from .flattening import FlattenedOption
from .guards import Guard, meets
from .model import Model
from .structs import Struct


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

    def _misfits(self, variant: Shape, data: Any, value: Any) -> tuple[int, ...]:
        """Count the keys of an input that a variant has no field for, the worst first."""
        return (_untyped_keys(value) if self._fullest else 0,)

    def _choose(self, data: Any) -> Any:
        best: tuple[tuple[int, ...], Any] | None = None
        failures = []
        for variant, guard in zip(self.variants, self._guards, strict=True):
            try:
                value, tiebreak = self._read(variant, data)
            except DecodeError as failure:
                failures.append(failure)
                continue
            misfits = self._misfits(variant, data, value)
            cost = not meets(guard, data), *misfits, tiebreak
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


class LeastLoss(BestVariant):
    """Of the variants that read the input, the first of those that drop fewest keys wins.

    Among them, a key in a field is better than one in a map. Dropping a null loses
    nothing, so that counts as a key in a map does. Last, a variant is better if it would
    write fewer keys that the input did not have.
    """

    def _misfits(self, variant: Shape, data: Any, value: Any) -> tuple[int, ...]:
        dropped = untyped = 0
        pending: list[tuple[Shape | None, Any]] = [(variant, data)]
        for shape, part in pending:
            if isinstance(part, list):
                form = shape and _form(shape, part)
                pending += ((_item(form, n), item) for n, item in enumerate(part))
            elif isinstance(part, dict):
                for inner, item, is_field in _members(
                    shape and _form(shape, part), part
                ):
                    if inner is None and item is not None:
                        dropped += 1
                    elif not is_field:
                        untyped += 1
                    pending.append((inner, item))
        return dropped, untyped, _added_keys(_form(variant, data), data)


def _added_keys(shape: Shape, data: Any) -> int:
    members = shape.members if isinstance(shape, Struct) else ()
    written = (m for m in members if isinstance(m, Field) and m.skip == "never")
    return sum(field.key not in data for field in written)


def _form(shape: Shape, data: Any) -> Shape:
    """Return the shape that reads a container, behind any wrappers and enums."""
    shape = shape.resolved()
    if inner := getattr(shape, "inner", None):
        return _form(inner, data)
    if isinstance(shape, Enum):
        with suppress(DecodeError):
            value = shape.decode(data)
            own = [leaf for leaf in shape.leaves if leaf.cls is type(value)]
            return _form(own[0], data) if own else _first_to_read(shape, data)
    return shape


def _first_to_read(enum: Enum, data: Any) -> Shape:
    """Return the variant of no generated class that reads a container."""
    for leaf in enum.leaves:
        if leaf.cls is None:
            with suppress(DecodeError):
                leaf.decode(data)
                return _form(leaf, data)
    return enum


def _item(array: Shape | None, index: int) -> Shape | None:
    if isinstance(array, List | Set):
        return array.item
    if isinstance(array, Tuple) and index < len(array.items):
        return array.items[index]
    return array


def _members(
    shape: Shape | None, data: dict[str, Any]
) -> Iterator[tuple[Shape | None, Any, bool]]:
    """Yield each member's shape, or None if it is dropped, its value, and if it is a field."""
    fields = _fields(shape, data) if isinstance(shape, Struct) else {}
    rest = shape.extra if isinstance(shape, Struct) else shape
    for key, item in data.items():
        if key in fields:
            yield fields[key], item, True
        elif isinstance(rest, StructVariant):
            yield rest.body, item, True
        elif isinstance(rest, Map):
            is_kept = key.startswith(getattr(rest, "prefix", ""))
            yield rest.value if is_kept else None, item, False
        else:  # Any JSON, or a library type, keeps all that it reads.
            yield rest, item, rest is not None and not isinstance(rest, Value)


def _fields(struct: Struct, data: dict[str, Any]) -> dict[str, Shape]:
    """Return the shapes of the fields that read an object, by each of their names."""
    fields = [member for member in struct.members if isinstance(member, Field)]
    options = (m for m in struct.members if isinstance(m, FlattenedOption))
    for option in options:
        if any(value is not None for value in option.decode(data).values()):
            fields += option.fields
    return {key: f.shape for f in fields for key in (f.key, *f.aliases)}
