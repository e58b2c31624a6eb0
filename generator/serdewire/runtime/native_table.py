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
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from . import constants, containers, enums, lossless, scalars
from .base import OnDemand, Shape, quote
from .errors import DecodeError, WireError
from .fields import UNSET, Field, Tag, UnitContent
from .structs import Struct
from .trees import to_text
from .unit_enums import UnitEnum

VERSION = 1

Node: TypeAlias = tuple[Any, ...]
TextDecoder: TypeAlias = Callable[[Shape, bytes], Any]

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
_SKIP_RULES: dict[str, Node] = {
    "never": ("never",),
    "always": ("always",),
    "empty": ("empty",),
    "none": ("identical", None),
    "unset": ("identical", UNSET),
}


class _Unsupported(Exception):
    """The format cannot express the shape that is being described."""


def _require(condition: object) -> None:
    if not condition:
        raise _Unsupported


def _require_known(part: object, *classes: type) -> None:
    options = (name for name in vars(part) if not name.startswith("_"))
    _require(type(part) in classes and _KNOWN_OPTIONS.issuperset(options))


def describe(
    shape: Shape, decode_text: TextDecoder, *, is_lossless: bool = False
) -> Node | None:
    """Return a shape's table, or None if the core would leave all of it to Python.

    ``decode_text`` is how Python reads one value, given a shape and the value's own text.
    """
    table, nodes = _Table(), list[Node]()
    table.position(shape)
    for part in table.shapes:  # The list grows as the nodes refer to further shapes.
        try:
            _require_known(part, *_DESCRIBERS)
            nodes.append(_DESCRIBERS[type(part)](table, part))
        except (_Unsupported, WireError):
            if not nodes:
                return None
            read = partial(decode_text, part)
            nodes.append(("python", part.decode, read, part.encode))
    return VERSION, WireError, nodes, is_lossless


class _Table:
    def __init__(self) -> None:
        self.shapes: list[Shape] = []
        self._positions: dict[int, int] = {}

    def position(self, shape: Shape) -> int:
        shape = shape.resolved()
        if id(shape) not in self._positions:
            self._positions[id(shape)] = len(self.shapes)
            self.shapes.append(shape)
        return self._positions[id(shape)]


def _integer(table: _Table, shape: scalars.Int) -> Node:
    _require(-(2**127) <= shape.low < 2**127 and 0 <= shape.high < 2**128)
    return "int", shape.low, shape.high, isinstance(shape, scalars.NonZero)


def _fixed_length(table: _Table, shape: containers.Tuple) -> Node:
    return "tuple", [table.position(item) for item in shape.items]


def _map(table: _Table, shape: containers.Map) -> Node:
    """The order is False for a dict's own, True for that of strings, or a function."""
    _require_known(shape, containers.Map)
    key = shape.key.resolved()
    order: object = shape.sort
    if isinstance(key, scalars.Int):
        _require_known(key, scalars.Int, scalars.NonZero)
        _integer(table, key)
        order = shape.sort and sorted
    elif key is not scalars.STRING:
        order = shape.sort and partial(sorted, key=key.sort_key)
    return "map", table.position(key), table.position(shape.value), order


def _literal(table: _Table, shape: scalars.Literal) -> Node:
    _require({type(value) for value in shape.values} <= {str, int, bool})
    return "choice", [(v, v, False) for v in shape.values], None, None, None


def _unit_enum(table: _Table, shape: UnitEnum) -> Node:
    """Each member is listed by each value that it is read from, and marked if an alias."""
    wire_type = int if int in shape.cls.__mro__ else str
    _require({type(value) for value in shape.members} == {wire_type})
    own = {member.value for member in shape.cls}
    members = [(v, member, v not in own) for v, member in shape.members.items()]
    other = None if shape.other is None else shape.members[shape.other]
    make_unknown = shape.cls._missing_ if shape.is_open else None
    return "choice", members, shape.cls, make_unknown, other


def _subclassed(table: _Table, shape: constants.Subclassed) -> Node:
    """A string with constants is read as an open enum is, which must have a member."""
    members = {
        str(value): value for value in constants.constants_of(shape.cls).values()
    }
    _require(shape.inner is scalars.STRING and members)
    known = [(text, member, False) for text, member in members.items()]
    return "choice", known, shape.cls, shape.cls, None


def _struct(table: _Table, shape: Struct) -> Node:
    fields = _fields_of(shape)
    extra = shape.extra and _map(table, shape.extra)[1:]
    entries = [_field(table, field) for field in fields]
    return "struct", shape.cls, entries, extra, shape.deny_unknown_fields


def _field(table: _Table, field: Field) -> Node:
    tag = field.shape.encode(field.value) if isinstance(field, Tag) else ""
    _require(not tag or field.skip == "never")
    if field.skip in ("default", "equal"):
        skipped = field.shape.decode(field.skipped)
        skip: Node = "equal", skipped, field.shape.encode(skipped)
    else:
        _require(field.skip in _SKIP_RULES)
        skip = _SKIP_RULES[field.skip]
    node, aliases = table.position(field.shape), list(field.aliases)
    return field.key, aliases, field.name, node, tag, _missing(field), skip


def _enum(table: _Table, shape: enums.Enum, *tagging: Any) -> Node:
    """Add how an enum writes: by the value's class, or by trying variants in turn."""
    leaves = shape.leaves
    by_class = {leaf.cls: table.position(leaf) for leaf in leaves if leaf.cls}
    plain = [
        leaf
        for leaf in leaves
        if not leaf.cls or issubclass(leaf.cls, str | int | float)
    ]
    return "enum", tagging, list(by_class.items()), list(map(table.position, plain))


def _untagged(table: _Table, shape: enums.Untagged) -> Node:
    return _enum(table, shape, "untagged", list(map(table.position, shape.variants)))


def _tagged(table: _Table, shape: enums.Tagged) -> Node:
    """A variant is its node, the position of its tag field, and whether it is renamed."""
    # The core takes the first tag and Python the last, so a second must be refused.
    for leaf in shape.leaves:
        members = leaf.members if isinstance(leaf, Struct) else ()
        _require(any(isinstance(m, Field) and m.key == shape.tag for m in members))
    tag_types = {type(tag) for tag in [*shape.by_tag, *shape.aliases]}
    _require(
        tag_types in ({str}, {int}) or (tag_types == {bool} and shape.other is None)
    )
    variants = {
        tag: (table.position(variant), _position_of_tag(variant, shape.tag, tag))
        for tag, variant in shape.by_tag.items()
    }
    by_tag = [(tag, (*variant, False)) for tag, variant in variants.items()]
    by_tag += [(a, (*variants[tag], True)) for a, tag in shape.aliases.items()]
    other = None if shape.other is None else (*variants[shape.other], True)
    hints = _hints(table, shape)
    return _enum(table, shape, "internal", shape.tag, by_tag, other, hints)


def _hints(table: _Table, shape: enums.Tagged) -> list[tuple[str, int]]:
    """Return the keys that just one variant has, from which the core guesses it.

    A wrong guess must fail, so that variant must insist on its own tag.
    """
    fields = {tag: _fields_if_struct(v) for tag, v in shape.by_tag.items()}
    counts = Counter(field.key for own in fields.values() for field in own)
    hints = []
    for tag, variant in shape.by_tag.items():
        at, own = _position_of_tag(variant, shape.tag, tag), fields[tag]
        if at is not None and own[at].missing == "refuse" and not own[at].aliases:
            node = table.position(variant)
            hints += [(field.key, node) for field in own if counts[field.key] == 1]
    return hints


def _externally_tagged(table: _Table, shape: enums.ExternallyTagged) -> Node:
    def unit(name: str) -> Node:
        return table.position(shape.units[name]), quote(name)

    def keyed(name: str, is_renamed: bool) -> Node:
        variant = shape.by_key[name]
        field = 0 if _is_newtype_variant(variant, name) else None
        return table.position(variant), field, is_renamed

    names = {name: name for name in [*shape.units, *shape.by_key]}
    names.update(shape.aliases)
    units = [(n, unit(own)) for n, own in names.items() if own in shape.units]
    by_key = [
        (n, keyed(own, n != own)) for n, own in names.items() if own in shape.by_key
    ]
    _require(shape.other is None or shape.other in shape.units)
    other = None if shape.other is None else unit(shape.other)
    return _enum(table, shape, "external", units, by_key, other)


def _fields_of(shape: Shape) -> list[Field]:
    """Return the fields of a struct whose keys are distinct and whose class is ordinary."""
    _require_known(shape, Struct)
    assert isinstance(shape, Struct)
    for member in shape.members:
        _require_known(member, Field, Tag, UnitContent)
    fields = [member for member in shape.members if isinstance(member, Field)]
    keys = [key for field in fields for key in (field.key, *field.aliases)]
    _require(len(set(keys)) == len(keys))
    _require(shape.cls.__getattribute__ is object.__getattribute__)
    return fields


def _fields_if_struct(shape: Shape) -> list[Field]:
    try:
        return _fields_of(shape.resolved())
    except _Unsupported:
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
    return [(field.key, bool(field.name)) for field in fields] == [(name, True)]


def _missing(field: Field) -> Node:
    """A value that cannot change is shared. Any other default is decoded each time."""
    _require(field.missing in ("refuse", "none", "unset", "default"))
    if field.missing == "refuse":
        return ("refuse",)
    try:
        value = field.fill()
    except DecodeError:
        return ("refuse",)
    if isinstance(value, str | int | float | enum.Enum | None):
        return "value", value
    return "json", to_text(field.default)


_DESCRIBERS: OnDemand[type, Callable[[_Table, Any], Node]] = {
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
    enums.Untagged: _untagged,
    enums.Tagged: _tagged,
    enums.ExternallyTagged: _externally_tagged,
}
