"""What every part of the native core's table needs: positions, and checks of support."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from .base import Shape
from .fields import Field, Tag, UnitContent
from .flattening import FlattenedMap, FlattenedOption
from .scalars import Int, NonZero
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
    | {"bits", "high", "low", "values", "is_open", "as_set"}
    | {"members", "extra", "deny_unknown_fields", "fields"}
    | {"crate", "utc", "number", "parsed", "url_safe", "padded"}
    | {"chunks", "excluded", "rust", "defaults", "forms", "prefix"}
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
    """The shapes that were met so far, and how the codec's Python code reads their text."""

    def __init__(
        self,
        decode_text: Callable[[Shape, bytes], Any],
        *,
        is_lossless: bool,
        keeps_source: bool,
    ) -> None:
        self._decode_text = decode_text
        self.is_lossless, self.keeps_source = is_lossless, keeps_source
        self.shapes: list[Shape] = []
        self._positions: dict[int, int] = {}

    def position(self, shape: Shape) -> int:
        shape = shape.resolved()
        if id(shape) not in self._positions:
            self._positions[id(shape)] = len(self.shapes)
            self.shapes.append(shape)
        return self._positions[id(shape)]

    def in_python(self, shape: Shape, unless: Node | None = None) -> Node:
        """Return a node that calls the shape on each value, unless another node takes it."""
        read = partial(self._decode_text, shape)
        return "python", shape.decode, read, shape.encode, unless


def integer(table: Table, shape: Int) -> Node:
    require_known(shape, Int, NonZero)
    require(-(2**127) <= shape.low < 2**127 and 0 <= shape.high < 2**128)
    return "int", shape.low, shape.high, isinstance(shape, NonZero)


def fields_of(shape: Shape) -> list[Field]:
    """Return the fields of a struct whose keys are distinct and whose class is ordinary."""
    require_known(shape, Struct)
    assert isinstance(shape, Struct)
    fields = []
    for member in shape.members:
        require_known(member, Field, Tag, UnitContent, FlattenedOption, FlattenedMap)
        if isinstance(member, Field):
            fields.append(member)
        elif isinstance(member, FlattenedOption):
            for field in member.fields:
                require_known(field, Field)
                require(field.skip != "always")
                fields.append(field)
    keys = [key for field in fields for key in (field.key, *field.aliases)]
    require(len(set(keys)) == len(keys))
    require(shape.cls.__getattribute__ is object.__getattribute__)
    return fields
