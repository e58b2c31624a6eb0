"""The groups of fields that come from a flattened ``Option`` of a struct."""

from __future__ import annotations

from .. import ir
from ..errors import SerdewireError
from ..schemas.openapi.flattening import is_flattened_none
from .view import View


def optional_parts(view: View) -> list[list[str]]:
    """Return the keys of each struct that a union with None flattens into a view."""
    found = []
    for pick in view.picks:
        inner = View((pick.branch,))
        if any(map(is_flattened_none, pick.union.branches)) and not any(
            other.union in inner.open_unions for other in view.picks
        ):
            own = View(view.parts).properties
            found.append([key for key in inner.properties if key not in own])
    return found


def of_unions(view: View, fields: dict[str, ir.Field]) -> list[ir.FlattenedOption]:
    """``fields`` are by the name of their property."""
    parts = ([key for key in keys if key in fields] for keys in optional_parts(view))
    return [
        ir.FlattenedOption(
            tuple(fields[key].key for key in keys if not fields[key].is_tag),
            tuple(fields[key].key for key in keys if key in view.required),
        )
        for keys in parts
        if keys
    ]


def of_annotations(
    view: View, fields: tuple[ir.Field, ...], field_keys: dict[str, str]
) -> tuple[ir.FlattenedOption, ...]:
    groups = []
    free = {f.key for f in fields if not f.is_tag and not f.presence.is_required}
    for node in view.nodes:
        for group in node.serde.get("flatten_option", ()):
            keys, required = (
                tuple(field_keys.get(key, key) for key in group.get(part, ()))
                for part in ("properties", "required")
            )
            for key in keys:
                if key not in free:
                    message = f"x-serde flatten_option lists {key!r}, which must be an optional"
                    raise SerdewireError(
                        node.place, f"{message} property, and listed once"
                    )
                free.remove(key)
            groups.append(ir.FlattenedOption(keys, required))
    return tuple(groups)
