"""How large the smallest value of each shape is, so that samples of recursive types end."""

from __future__ import annotations

import math
from collections import deque
from typing import NamedTuple

from .. import ir
from ..runtime.values import MAX_DEPTH

_MOST_VALUES = 20_000


class Size(NamedTuple):
    values: float
    height: int


ENDLESS = Size(math.inf, 0)


def is_needed(field: ir.Field) -> bool:
    """Tell whether a valid value must have this field."""
    return field.presence.is_required or field.is_tag


def least_items(shape: ir.Shape) -> int:
    return int(max(shape.rule("minItems") + shape.rule("minProperties"), default=0))


class Sizes:
    """A shape is ENDLESS if it has no value, or none of a reasonable size."""

    def __init__(self, catalog: ir.Catalog) -> None:
        self._named: dict[str, Size] = {}
        self._has_value: dict[ir.Shape, bool] = {}
        for group in catalog.groups:
            users: dict[str, list[str]] = {name: [] for name in group}
            for name in group:
                for used in catalog.uses(name):
                    users.get(used, []).append(name)
            pending = deque(group)
            while pending:
                name = pending.popleft()
                size = self.of(catalog[name].shape)
                if size < self._named.get(name, ENDLESS):
                    self._named[name] = size
                    pending += users[name]

    def has_value(self, shape: ir.Shape) -> bool:
        if shape not in self._has_value:
            self._has_value[shape] = self.of(shape) < ENDLESS
        return self._has_value[shape]

    def of(self, shape: ir.Shape) -> Size:
        match shape:
            case ir.Ref():
                return self._named.get(shape.name, ENDLESS)
            case ir.Custom():
                return self.of(shape.inner)
            case ir.Enum():
                size = min(map(self.of, shape.children()))
                # An enum counts a little more than its smallest variant, so that a
                # variant which leads back to the enum is never chosen as the smallest.
                return Size(size.values + 0.001, size.height)
            case ir.Struct() | ir.DataVariant():
                return _around([self.of(f.shape) for f in shape.fields if is_needed(f)])
            case ir.Tuple():
                return _around([self.of(item) for item in shape.items])
            case ir.List() | ir.Map():
                count = min(least_items(shape), _MOST_VALUES)
                return _around([self.of(shape.children()[0])] * count if count else [])
        return ENDLESS if ir.NO_VALUE in shape.rules else Size(1, 0)


def _around(parts: list[Size]) -> Size:
    values = 1 + sum(part.values for part in parts)
    height = 1 + max((part.height for part in parts), default=0)
    is_reasonable = values <= _MOST_VALUES and height <= MAX_DEPTH
    return Size(values, height) if is_reasonable else ENDLESS
