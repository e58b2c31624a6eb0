"""The nodes of the native core's table for enums whose variants hold data."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import Any

from . import custom_reading, enums
from .base import OnDemand, Shape, quote
from .fields import Field, Tag
from .native_nodes import Node, Table, Unsupported, fields_of, require
from .structs import Struct

_READERS: OnDemand[type, Callable[[Any], Shape]] = {
    custom_reading.SkipDeserializing: lambda shape: shape.inner,
}


def _reader(variant: Shape) -> Shape:
    """Return the shape that reads a variant, behind a wrapper that only changes writing."""
    variant = variant.resolved()
    unwrap = _READERS.get(type(variant))
    return unwrap(variant).resolved() if unwrap else variant


def _enum(table: Table, shape: enums.Enum, *tagging: Any) -> Node:
    """Add how an enum writes: by the value's class, or by trying variants in turn."""
    leaves = shape.leaves
    by_class = {leaf.cls: table.position(leaf) for leaf in leaves if leaf.cls}
    plain = [
        leaf
        for leaf in leaves
        if not leaf.cls or issubclass(leaf.cls, str | int | float)
    ]
    return "enum", tagging, list(by_class.items()), list(map(table.position, plain))


def untagged(table: Table, shape: enums.Untagged) -> Node:
    return _enum(table, shape, "untagged", list(map(table.position, shape.variants)))


def best(table: Table, shape: enums.Enum) -> Node:
    """Python chooses the variant only if more than one reads the input."""
    variants = list(map(table.position, shape.variants))
    return table.in_python(shape, unless=_enum(table, shape, "best", variants))


def tagged(table: Table, shape: enums.Tagged) -> Node:
    """A variant is its node, the position of its tag field, and whether it is renamed."""
    # The core takes the first tag and Python the last, so a second must be refused.
    for leaf in map(_reader, shape.leaves):
        members = leaf.members if isinstance(leaf, Struct) else ()
        require(any(isinstance(m, Field) and m.key == shape.tag for m in members))
    tag_types = {type(tag) for tag in [*shape.by_tag, *shape.aliases]}
    require(
        tag_types in ({str}, {int}) or (tag_types == {bool} and shape.other is None)
    )
    variants = {
        tag: (
            table.position(_reader(variant)),
            _position_of_tag(variant, shape.tag, tag),
        )
        for tag, variant in shape.by_tag.items()
    }
    by_tag = [(tag, (*variant, False)) for tag, variant in variants.items()]
    by_tag += [(a, (*variants[tag], True)) for a, tag in shape.aliases.items()]
    other = None if shape.other is None else (*variants[shape.other], True)
    hints = _hints(table, shape)
    return _enum(table, shape, "internal", shape.tag, by_tag, other, hints)


def _hints(table: Table, shape: enums.Tagged) -> list[tuple[str, int]]:
    """Return the keys that just one variant has, from which the core guesses it.

    A wrong guess must fail, so that variant must insist on its own tag.
    """
    fields = {tag: _fields_if_struct(v) for tag, v in shape.by_tag.items()}
    counts = Counter(field.key for own in fields.values() for field in own)
    hints = []
    for tag, variant in shape.by_tag.items():
        at, own = _position_of_tag(variant, shape.tag, tag), fields[tag]
        if at is not None and own[at].missing == "refuse" and not own[at].aliases:
            node = table.position(_reader(variant))
            hints += [(field.key, node) for field in own if counts[field.key] == 1]
    return hints


def externally_tagged(table: Table, shape: enums.ExternallyTagged) -> Node:
    def unit(name: str) -> Node:
        return table.position(shape.units[name]), quote(name)

    def keyed(name: str, is_renamed: bool) -> Node:
        variant = _reader(shape.by_key[name])
        field = 0 if _is_newtype_variant(variant, name) else None
        return table.position(variant), field, is_renamed

    names = {name: name for name in [*shape.units, *shape.by_key]}
    names.update(shape.aliases)
    units = [(n, unit(own)) for n, own in names.items() if own in shape.units]
    by_key = [
        (n, keyed(own, n != own)) for n, own in names.items() if own in shape.by_key
    ]
    require(shape.other is None or shape.other in shape.units)
    other = None if shape.other is None else unit(shape.other)
    return _enum(table, shape, "external", units, by_key, other)


def _fields_if_struct(shape: Shape) -> list[Field]:
    try:
        return fields_of(_reader(shape))
    except Unsupported:
        return []


def _position_of_tag(variant: Shape, key: str, value: object) -> int | None:
    for position, field in enumerate(_fields_if_struct(variant)):
        if not isinstance(field, Tag) or field.key != key:
            continue
        if type(field.value) is type(value) and field.value == value:
            return position
    return None


def _is_newtype_variant(variant: Shape, name: str) -> bool:
    """Tell whether a variant is a struct that has just its name for a key."""
    struct, fields = variant.resolved(), _fields_if_struct(variant)
    if not isinstance(struct, Struct) or struct.extra or not struct.deny_unknown_fields:
        return False
    return list(struct.members) == fields and [
        (field.key, bool(field.name)) for field in fields
    ] == [(name, True)]
