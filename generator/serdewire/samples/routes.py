"""Ways to put a value of an inner shape inside a whole message."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from .. import ir
from . import trees
from .trees import Path
from .values import UNKNOWN_KEY, Values

_LONGEST = 60


class Route(NamedTuple):
    """A message of the type ``name``, and the ``path`` at which the shape stands in it."""

    name: str
    message: Any = None
    path: Path = ()

    def around(self, value: Any) -> Any:
        return trees.put(self.message, self.path, value)

    def into(self, container: Any, key: str | int) -> Route:
        return Route(self.name, self.around(container), (*self.path, key))


def routes(
    values: Values, names: Iterable[str], most: int
) -> dict[ir.Shape, list[Route]]:
    """Return the shortest routes from the types ``names`` to each shape inside them."""
    found: dict[ir.Shape, list[Route]] = {}
    pending = [(values.catalog[name].shape, Route(name)) for name in names]
    for shape, route in pending:
        if len(route.path) < _LONGEST and values.sizes.has_value(shape):
            if len(found.setdefault(shape, [])) < most:
                found[shape].append(route)
                pending += _inside(values, shape, route)
    return found


def _inside(
    values: Values, shape: ir.Shape, route: Route
) -> Iterator[tuple[ir.Shape, Route]]:
    if isinstance(shape, ir.Custom) and isinstance(shape.custom_rule, ir.HandWritten):
        if not shape.custom_rule.is_from_str:
            return  # Only its examples are sent.
    if options := values.catalog.options(shape):
        yield from ((option, route) for option in options)
    else:
        for key, child in _members(values, shape):
            yield child, route.into(_holder(values, shape, key), key)


def _holder(values: Values, shape: ir.Shape, key: str | int) -> Any:
    """Return the smallest container in which ``key`` counts.

    A key of a flattened Option counts only beside those that the Option needs.
    """
    smallest = values.smallest(values.catalog.with_custom_rules(shape))
    if isinstance(shape, ir.Struct) and (group := shape.group_of(str(key))):
        needed = (shape.by_key[other] for other in group.required)
        has_value = values.sizes.has_value
        return smallest | {
            f.key: values.smallest(f.shape) for f in needed if has_value(f.shape)
        }
    return smallest


def _members(values: Values, shape: ir.Shape) -> list[tuple[str | int, ir.Shape]]:
    """Return a key for each shape that a container holds."""
    match shape:
        case ir.Struct() | ir.DataVariant():
            extra = values.keys(shape.extra, [UNKNOWN_KEY]) if shape.extra else []
            found: list[tuple[str | int, ir.Shape]]
            found = [(field.key, field.shape) for field in shape.fields]
            return found + [(key, shape.extra.value) for key in extra if shape.extra]
        case ir.Map():
            return [(key, shape.value) for key in values.keys(shape, ["a"])]
        case ir.Tuple():
            return [(shape.items.index(item), item) for item in shape.children()]
    return [(0, shape.item)] if isinstance(shape, ir.List) else []
