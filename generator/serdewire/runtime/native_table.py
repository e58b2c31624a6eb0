"""Describing a type to the native core, as a table of plain data.

The core is installed apart from this runtime, so the two may differ in age. Any change
to the format therefore needs a new ``VERSION``. A table is ``(VERSION, the base class of
refusals, nodes, whether parsing is lossless)``. A node is a tuple that starts with its
kind, and names other nodes by their position; the type itself is first.

A shape is described only if its exact class and all of its options are known here. Any
other becomes a "python" node, for which the core calls the shape on that value alone.
"""

from __future__ import annotations

import enum
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from . import constants, containers, enums, lossless, scalars
from .base import OnDemand, Shape
from .errors import DecodeError, WireError
from .fields import UNSET, Field, Tag
from .native_enums import externally_tagged, tagged, untagged
from .native_nodes import Node, Table, Unsupported, fields_of, require, require_known
from .structs import Struct
from .trees import to_text
from .unit_enums import UnitEnum

VERSION = 1

TextDecoder: TypeAlias = Callable[[Shape, bytes], Any]

_SKIP_RULES: dict[str, Node] = {
    "never": ("never",),
    "always": ("always",),
    "empty": ("empty",),
    "none": ("identical", None),
    "unset": ("identical", UNSET),
}


def describe(
    shape: Shape, decode_text: TextDecoder, *, is_lossless: bool = False
) -> Node | None:
    """Return a shape's table, or None if the core would leave all of it to Python.

    ``decode_text`` is how Python reads one value, given a shape and the value's own text.
    """
    table, nodes = Table(), list[Node]()
    table.position(shape)
    for part in table.shapes:  # The list grows as the nodes refer to further shapes.
        try:
            require_known(part, *_DESCRIBERS)
            nodes.append(_DESCRIBERS[type(part)](table, part))
        except (Unsupported, WireError):
            if not nodes:
                return None
            read = partial(decode_text, part)
            nodes.append(("python", part.decode, read, part.encode))
    return VERSION, WireError, nodes, is_lossless


def _integer(table: Table, shape: scalars.Int) -> Node:
    require(-(2**127) <= shape.low < 2**127 and 0 <= shape.high < 2**128)
    return "int", shape.low, shape.high, isinstance(shape, scalars.NonZero)


def _fixed_length(table: Table, shape: containers.Tuple) -> Node:
    return "tuple", [table.position(item) for item in shape.items]


def _map(table: Table, shape: containers.Map) -> Node:
    """The order is False for a dict's own, True for that of strings, or a function."""
    require_known(shape, containers.Map)
    key = shape.key.resolved()
    order: object = shape.sort
    if isinstance(key, scalars.Int):
        require_known(key, scalars.Int, scalars.NonZero)
        _integer(table, key)
        order = shape.sort and sorted
    elif key is not scalars.STRING:
        order = shape.sort and partial(sorted, key=key.sort_key)
    return "map", table.position(key), table.position(shape.value), order


def _literal(table: Table, shape: scalars.Literal) -> Node:
    require({type(value) for value in shape.values} <= {str, int, bool})
    return "choice", [(v, v, False) for v in shape.values], None, None, None


def _unit_enum(table: Table, shape: UnitEnum) -> Node:
    """Each member is listed by each value that it is read from, and marked if an alias."""
    wire_type = int if int in shape.cls.__mro__ else str
    require({type(value) for value in shape.members} == {wire_type})
    own = {member.value for member in shape.cls}
    members = [(v, member, v not in own) for v, member in shape.members.items()]
    other = None if shape.other is None else shape.members[shape.other]
    make_unknown = shape.cls._missing_ if shape.is_open else None
    return "choice", members, shape.cls, make_unknown, other


def _subclassed(table: Table, shape: constants.Subclassed) -> Node:
    """A string with constants is read as an open enum is, which must have a member."""
    members = {
        str(value): value for value in constants.constants_of(shape.cls).values()
    }
    require(shape.inner is scalars.STRING and members)
    known = [(text, member, False) for text, member in members.items()]
    return "choice", known, shape.cls, shape.cls, None


def _struct(table: Table, shape: Struct) -> Node:
    fields = fields_of(shape)
    extra = shape.extra and _map(table, shape.extra)[1:]
    entries = [_field(table, field) for field in fields]
    return "struct", shape.cls, entries, extra, shape.deny_unknown_fields


def _field(table: Table, field: Field) -> Node:
    tag = field.shape.encode(field.value) if isinstance(field, Tag) else ""
    require(not tag or field.skip == "never")
    if field.skip in ("default", "equal"):
        skipped = field.shape.decode(field.skipped)
        skip: Node = "equal", skipped, field.shape.encode(skipped)
    else:
        require(field.skip in _SKIP_RULES)
        skip = _SKIP_RULES[field.skip]
    node, aliases = table.position(field.shape), list(field.aliases)
    return field.key, aliases, field.name, node, tag, _missing(field), skip


def _missing(field: Field) -> Node:
    """A value that cannot change is shared. Any other default is decoded each time."""
    require(field.missing in ("refuse", "none", "unset", "default"))
    if field.missing == "refuse":
        return ("refuse",)
    try:
        value = field.fill()
    except DecodeError:
        return ("refuse",)
    if isinstance(value, str | int | float | enum.Enum | None):
        return "value", value
    return "json", to_text(field.default)


_DESCRIBERS: OnDemand[type, Callable[[Table, Any], Node]] = {
    scalars.Null: lambda table, shape: ("null",),
    scalars.Bool: lambda table, shape: ("bool",),
    scalars.String: lambda table, shape: ("string",),
    scalars.Char: lambda table, shape: ("char",),
    scalars.Float: lambda table, shape: (f"f{shape.bits}",),
    scalars.Int: _integer,
    scalars.NonZero: _integer,
    scalars.Literal: _literal,
    containers.Value: lambda table, shape: ("json", shape.sort, False),
    lossless.ExactValue: lambda table, shape: ("json", shape.sort, True),
    lossless.Number: lambda table, shape: ("number",),
    lossless.Whole: lambda table, shape: ("whole", table.position(shape.inner)),
    containers.Option: lambda table, shape: ("option", table.position(shape.inner)),
    containers.List: lambda table, shape: ("list", table.position(shape.item)),
    containers.Tuple: _fixed_length,
    containers.Array: _fixed_length,
    containers.Map: _map,
    UnitEnum: _unit_enum,
    constants.Subclassed: _subclassed,
    Struct: _struct,
    enums.UnitVariant: lambda table, shape: ("unit variant", shape.cls, shape.name),
    enums.StructVariant: lambda table, shape: (
        "struct variant",
        shape.name,
        table.position(shape.body),
    ),
    enums.Untagged: untagged,
    enums.Tagged: tagged,
    enums.ExternallyTagged: externally_tagged,
}
