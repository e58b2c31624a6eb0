"""The constants that ``x-serde`` names: those of a scalar type, and those of a whole file."""

from __future__ import annotations

import keyword
from collections.abc import Iterable
from typing import Any

from .. import ir
from ..errors import SerdewireError
from ..schemas.nodes import Node
from . import names
from .context import Context

_VALUE_TYPES: dict[type, tuple[type, ...]] = {
    ir.Int: (int,),
    ir.Float: (int, float),
    ir.Str: (str,),
}
_RESERVED_IN_CLASS = names.RESERVED_MEMBERS | {*dir(float), "typing"}


def constants(context: Context, catalog: ir.Catalog, roots: list[Node]) -> ir.Constants:
    """``roots`` are the roots of the files that only hold definitions."""
    of_type, flags = {}, set()
    for node, name in context.names.items():
        if "constants" not in node.serde and not node.serde.get("flags"):
            continue
        kind = type(catalog.resolve(catalog[name].shape))
        if kind not in _VALUE_TYPES or (kind is ir.Float and node.serde.get("flags")):
            message = (
                "x-serde constants need a number or a string, and flags an integer"
            )
            context.warn(node.place, f"{message} or a string; they are ignored")
            continue
        given = node.serde.get("constants", {})
        for key, entry in given.items():
            if type(entry["const"]) not in _VALUE_TYPES[kind]:
                place = node.place.child("x-serde", "constants", key)
                raise SerdewireError(place, f"is no value of {name}; correct it")
        of_type[name] = _named_values(given, _RESERVED_IN_CLASS)
        if node.serde.get("flags"):
            flags.add(name)
    free = _named_values(_merged(roots), {"typing", *keyword.kwlist})
    return ir.Constants(of_type, frozenset(flags), free)


def _merged(roots: list[Node]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for root in roots:
        for key, entry in root.serde.get("constants", {}).items():
            if found.setdefault(key, entry)["const"] != entry["const"]:
                place = root.place.child("x-serde", "constants", key)
                raise SerdewireError(
                    place, "has another value in another file; rename one"
                )
    return found


def _named_values(
    given: dict[str, Any], reserved: Iterable[str]
) -> tuple[ir.NamedValue, ...]:
    spelled = names.unique_names(list(given), names.constant_name, reserved)
    return tuple(
        ir.NamedValue(
            name, e["const"], e.get("description", ""), e.get("deprecated", False)
        )
        for name, e in zip(spelled, given.values(), strict=True)
    )
