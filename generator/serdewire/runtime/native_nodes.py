"""What every part of the native core's table needs: positions, and checks of support."""

from __future__ import annotations

from typing import Any, TypeAlias

from .base import Shape
from .fields import Field, Tag, UnitContent
from .structs import Struct

Node: TypeAlias = tuple[Any, ...]

_KNOWN_OPTIONS = frozenset(
    {
        "cls",
        "name",
        "aliases",
        "other",
        "inner",
        "item",
        "items",
        "key",
        "value",
        "sort",
    }
    | {"bits", "high", "low", "values", "is_open"}
    | {"members", "extra", "deny_unknown_fields"}
    | {"shape", "default", "missing", "skip", "skipped"}
    | {"body", "by_key", "by_tag", "leaves", "tag", "units", "variants"}
)


class Unsupported(Exception):
    """The format cannot express the shape that is being described."""


def require(condition: object) -> None:
    if not condition:
        raise Unsupported


def require_known(part: object, *classes: type) -> None:
    options = (name for name in vars(part) if not name.startswith("_"))
    require(type(part) in classes and _KNOWN_OPTIONS.issuperset(options))


class Table:
    def __init__(self) -> None:
        self.shapes: list[Shape] = []
        self._positions: dict[int, int] = {}

    def position(self, shape: Shape) -> int:
        shape = shape.resolved()
        if id(shape) not in self._positions:
            self._positions[id(shape)] = len(self.shapes)
            self.shapes.append(shape)
        return self._positions[id(shape)]


def fields_of(shape: Shape) -> list[Field]:
    """Return the fields of a struct whose keys are distinct and whose class is ordinary."""
    require_known(shape, Struct)
    assert isinstance(shape, Struct)
    for member in shape.members:
        require_known(member, Field, Tag, UnitContent)
    fields = [member for member in shape.members if isinstance(member, Field)]
    keys = [key for field in fields for key in (field.key, *field.aliases)]
    require(len(set(keys)) == len(keys))
    require(shape.cls.__getattribute__ is object.__getattribute__)
    return fields
