"""The nodes of the native core's table for what hand-written Rust adds to a shape."""

from __future__ import annotations

from typing import Any

from . import custom_reading
from .containers import Tuple
from .errors import DecodeError
from .native_nodes import Node, Table, require, require_known
from .trees import Raw, put, to_text
from .values import plain

_HOLE = "\0"  # JSON text never has this character.


def _checked(table: Table, shape: Any, *rule: Any) -> Node:
    return table.in_python(shape, unless=("checked", table.position(shape.inner), rule))


def try_from(table: Table, shape: custom_reading.TryFrom) -> Node:
    return _checked(table, shape, "try from", shape.chunks, list(shape.excluded))


def skip_deserializing(table: Table, shape: custom_reading.SkipDeserializing) -> Node:
    return _checked(table, shape, "unsent", list(shape.values))


def time_tuple(table: Table, shape: custom_reading.TimeTuple) -> Node:
    parts = (part in shape.rust for part in ("Date", "Duration", "Offset"))
    return _checked(table, shape, "time", *parts)


def tuple_with_defaults(table: Table, shape: custom_reading.TupleWithDefaults) -> Node:
    """The defaults are given as they are read, and the skipped ones as they are written."""
    require_known(shape.inner, Tuple)
    items, defaults = shape.inner.items, plain(shape.defaults, DecodeError)
    skipped = [
        items[at].encode(items[at].decode(defaults[at]))
        for at in range(-shape.skipped, 0)
    ]
    positions = list(map(table.position, items))
    return "short tuple", positions, list(map(to_text, defaults)), skipped


def short_forms(table: Table, shape: custom_reading.ShortForms) -> Node:
    forms = [_short_form(*form) for form in shape.forms]
    node = "short forms", table.position(shape.inner), forms
    return table.in_python(shape, unless=node)


def _short_form(match: Any, result: Any, path: list[Any] | None = None) -> Node:
    """A template is given as the texts before and after the place of the input."""
    if path is None:
        require(not (isinstance(match, dict) and match))
        return "constant", match, to_text(result)
    require(match in ("string", "integer") or (match == "object" and path))
    if not path:
        return (match,)
    return match, *to_text(put(result, tuple(path), Raw(_HOLE))).split(_HOLE)
