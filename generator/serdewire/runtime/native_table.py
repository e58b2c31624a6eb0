"""Describing a type to the native core, as a table of plain data.

The core is installed apart from this runtime, so the two may differ in age. Any change
to the format therefore needs a new ``VERSION``. A table is ``(VERSION, the base class of
refusals, nodes, whether parsing is lossless, each class with its generic base)``. A node
is a tuple that starts with its kind, and names other nodes by their position; the type
itself is first.

A shape is described only if its exact class and all of its options are known here. Any
other becomes a "python" node, for which the core calls the shape on that value alone.
"""

from __future__ import annotations

import enum
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from . import (
    choosing,
    constants,
    containers,
    custom_reading,
    enums,
    generics,
    library_types,
    lossless,
    lossless_rich,
    native_custom,
    scalars,
    times,
)
from .base import OnDemand, Shape
from .errors import DecodeError, WireError
from .fields import UNSET, Field, Tag
from .flattening import FlattenedMap, FlattenedOption, _needs_value
from .native_enums import best, externally_tagged, tagged, untagged
from .native_library import library
from .native_nodes import (
    Node,
    Table,
    Unsupported,
    fields_of,
    integer,
    require,
    require_known,
)
from .structs import Struct
from .trees import to_text
from .unit_enums import OpenEnum, UnitEnum

VERSION = 2

_SKIP_RULES: dict[str, Node] = {
    "never": ("never",),
    "always": ("always",),
    "empty": ("empty",),
    "none": ("identical", None),
    "unset": ("identical", UNSET),
}


def describe(
    shape: Shape,
    decode_text: Callable[[Shape, bytes], Any],
    *,
    is_lossless: bool = False,
    keeps_source: bool = False,
) -> Node | None:
    """Return a shape's table, or None if the core would leave all of it to Python.

    ``decode_text`` is how Python reads one value, given a shape and the value's own text.
    """
    table = Table(decode_text, is_lossless=is_lossless, keeps_source=keeps_source)
    table.position(shape)
    nodes: list[Node] = []
    for part in table.shapes:  # The list grows as the nodes refer to further shapes.
        try:
            nodes.append(_node(table, part))
        except (Unsupported, WireError):
            if not nodes:
                return None
            nodes.append(table.in_python(part))
    classes = dict.fromkeys(part.cls for part in table.shapes)
    bases = [(cls, cls._generic) for cls in classes if hasattr(cls, "_generic")]
    return VERSION, WireError, nodes, is_lossless, bases


def _node(table: Table, shape: Shape) -> Node:
    require_known(shape, *_DESCRIBERS)
    return _DESCRIBERS[type(shape)](table, shape)


def _fixed_length(table: Table, shape: containers.Tuple) -> Node:
    return "tuple", [table.position(item) for item in shape.items]


def _set(table: Table, shape: containers.Set, key: int | None = None) -> Node:
    node = "set", table.position(shape.item), key, shape.sort, shape.as_set
    return table.in_python(shape, unless=node)


def _pairs(table: Table, shape: containers.Set) -> Node:
    pair: Any = shape.item.resolved()
    require_known(pair, containers.Tuple)
    return _set(table, shape, table.position(pair.items[0]))


def _map(table: Table, shape: containers.Map, prefix: str | None = None) -> Node:
    """The order is False for a dict's own, and True for that of strings. For other keys it
    is a function that sorts them, which the core calls only if it cannot.
    """
    key = shape.key.resolved()
    order: object = shape.sort
    if isinstance(key, scalars.Int):
        # Python's code for the key alone would not read it from a string.
        _node(table, key)
        integer(table, getattr(key, "inner", key))
    if key is not scalars.STRING:
        order = shape.sort and partial(sorted, key=key.sort_key)
    return "map", table.position(key), table.position(shape.value), order, prefix


def _distinct(
    describe: Callable[[Table, Any], Node], table: Table, shape: Shape
) -> Node:
    """In a lossless table, the core leaves all keys and items that merge to Python."""
    require(table.is_lossless)
    return describe(table, shape)


def _literal(table: Table, shape: scalars.Literal) -> Node:
    require({type(value) for value in shape.values} <= {str, int, bool})
    return "choice", [(v, v, False, 0) for v in shape.values], None, None, None


def _unit_enum(table: Table, shape: UnitEnum) -> Node:
    """Each member is listed by each value that it is read from, with whether that is an
    alias, and with its rank in sorting.
    """
    cls, wire_type = shape.cls, int if int in shape.cls.__mro__ else str
    require({type(value) for value in shape.members} == {wire_type})
    own = {member.value for member in cls}
    require(own == shape._ranks.keys())
    members = [
        (value, member, value not in own, shape._ranks[member.value])
        for value, member in shape.members.items()
    ]
    other = None if shape.other is None else shape.members[shape.other]
    unknown = (cls, cls._missing_("").name) if shape.is_open else None
    require(not unknown or cls._missing_.__code__ is OpenEnum._missing_.__code__)
    return "choice", members, cls, unknown, other


def _subclassed(table: Table, shape: constants.Subclassed) -> Node:
    """The core makes an instance as the built-in base does, and calls no constructor."""
    cls: Any = shape.cls
    require(cls.__new__ in (int.__new__, float.__new__, str.__new__))
    require(cls.__init__ is object.__init__)
    is_integer = isinstance(shape.inner.resolved(), scalars.Int)
    require(isinstance(shape, scalars.Int) == is_integer)
    return "subclassed", cls, table.position(shape.inner)


def _unbound(table: Table, shape: generics._Unbound) -> Node:
    parts = map(table.position, (shape._json, shape._list, shape._map))
    codec_of = lru_cache(maxsize=1024)(shape.native_codec_of)
    return table.in_python(shape, unless=("unbound", *parts, codec_of))


def _struct(table: Table, shape: Struct) -> Node:
    fields = fields_of(shape)
    extra = shape.extra and _node(table, shape.extra)[1:]
    entries = [_field(table, field) for field in fields]
    flattening = _flattening(shape)
    return "struct", shape.cls, entries, extra, shape.deny_unknown_fields, flattening


def _flattening(shape: Struct) -> Node | None:
    """Return the flattened Options, and the number of fields that come before ``extra``.

    An Option is the position of its first field, its fields' values where it is None,
    and whether it is then left out.
    """
    options, count, places = list[Node](), 0, []
    for member in shape.members:
        if isinstance(member, FlattenedMap):
            places.append(count)
        elif isinstance(member, FlattenedOption):
            absent = list(member._when_none.values())
            require(absent)
            options.append((count, absent, any(map(_needs_value, member.fields))))
            count += len(absent)
        else:
            count += 1
    require(len(places) <= 1)
    return (options, min(places, default=count)) if options or places else None


def _field(table: Table, field: Field) -> Node:
    value = field.value if isinstance(field, Tag) else None
    tag = "" if value is None else field.shape.encode(value)
    require(not tag or field.skip == "never")
    if field.skip in ("default", "equal"):
        skipped = field.shape.decode(field.skipped)
        skip: Node = "equal", skipped, field.shape.encode(skipped)
    else:
        require(field.skip in _SKIP_RULES)
        skip = _SKIP_RULES[field.skip]
    node, aliases = table.position(field.shape), list(field.aliases)
    return field.key, aliases, field.name, node, tag, _missing(field), skip, value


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
    scalars.Int: integer,
    scalars.NonZero: integer,
    scalars.Literal: _literal,
    containers.Value: lambda table, shape: ("json", shape.sort, False),
    lossless.ExactValue: lambda table, shape: ("json", shape.sort, True),
    lossless.Number: lambda table, shape: ("number",),
    lossless.Whole: lambda table, shape: ("whole", table.position(shape.inner)),
    containers.Option: lambda table, shape: ("option", table.position(shape.inner)),
    containers.List: lambda table, shape: ("list", table.position(shape.item)),
    containers.Tuple: _fixed_length,
    containers.Array: _fixed_length,
    containers.Set: _set,
    containers.Pairs: _pairs,
    containers.Map: _map,
    lossless_rich.DistinctSet: partial(_distinct, _set),
    lossless_rich.DistinctPairs: partial(_distinct, _pairs),
    lossless_rich.DistinctMap: partial(_distinct, _map),
    UnitEnum: _unit_enum,
    constants.Subclassed: _subclassed,
    constants._SubclassedInt: _subclassed,
    generics._Unbound: _unbound,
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
    choosing.BestVariant: best,
    choosing.LeastLoss: best,
    library_types.AsText: library,
    library_types.Base64: library,
    library_types.Decimal: library,
    library_types.DisplayFromStr: library,
    library_types.RawValue: library,
    library_types.Uuid: library,
    lossless_rich.ExactDecimal: library,
    lossless_rich.ExactTime: library,
    times.Date: library,
    times.DateTime: library,
    times.Duration: library,
    times.NaiveDateTime: library,
    times.Time: library,
    custom_reading.PrefixedMap: lambda table, shape: _map(table, shape, shape.prefix),
    custom_reading.ShortForms: native_custom.short_forms,
    custom_reading.SkipDeserializing: native_custom.skip_deserializing,
    custom_reading.TimeTuple: native_custom.time_tuple,
    custom_reading.TryFrom: native_custom.try_from,
    custom_reading.TupleWithDefaults: native_custom.tuple_with_defaults,
}
