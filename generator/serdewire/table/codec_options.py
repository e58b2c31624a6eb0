"""What the codecs of some types need to be told, beside their shapes."""

from __future__ import annotations

from typing import Any

from .. import ir
from ..runtime.values import MAX_DEPTH


def source_keepers(catalog: ir.Catalog) -> list[str]:
    """Return the types that hold a decimal or raw JSON, and so need their input's text."""
    holders = {
        name
        for name, declaration in catalog.declarations.items()
        for shape in declaration.shape.walk()
        if isinstance(shape, ir.LibraryType)
        and shape.type.kind in ("Decimal", "RawValue")
    }
    return sorted(catalog.users_of(holders)) if holders else []


def max_depths(catalog: ir.Catalog) -> dict[str, int]:
    """Return the types that may be written deeper than serde_json reads, and how deep.

    Whatever was decoded can be encoded, so a recursive type has room for a default
    that was filled in at the deepest level.
    """
    heights: dict[str, int] = {}
    for group in catalog.groups:
        found = [heights.get(used, 0) for name in group for used in catalog.uses(name)]
        fields = (field for name in group for field in catalog[name].fields)
        found += [_height(field.presence.default) for field in fields]
        heights.update(dict.fromkeys(group, max(found, default=0)))
    recursive = sorted(catalog.users_of(catalog.recursive))
    return {name: MAX_DEPTH + heights[name] for name in recursive if heights[name]}


def _height(data: Any) -> int:
    if not isinstance(data, dict | list):
        return 0
    items = data.values() if isinstance(data, dict) else data
    return 1 + max(map(_height, items), default=0)
