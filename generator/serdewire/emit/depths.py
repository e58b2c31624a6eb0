"""How deep each encoder may write."""

from __future__ import annotations

from typing import Any

from .. import ir
from ..runtime.values import MAX_DEPTH


def depth_limits(catalog: ir.Catalog) -> dict[str, int]:
    """Return a limit for each type whose values can nest deeper than serde reads.

    Whatever was decoded can be encoded, so a recursive type has room for a default
    that was filled in at the deepest level.
    """
    depths: dict[str, int] = {}
    defaults: dict[str, int] = {}
    recursive = catalog.users_of(catalog.recursive)

    def depth(shape: ir.Shape) -> int:
        if isinstance(shape, ir.Ref):
            return depths.get(shape.name, MAX_DEPTH + 1)  # Unknown only in a cycle.
        if isinstance(shape, ir.Json):
            return MAX_DEPTH + 1
        nests = not isinstance(shape, ir.Choice | ir.Option)
        return max((depth(child) + nests for child in shape.children()), default=1)

    for group in catalog.groups:
        depths.update({name: depth(catalog[name].shape) for name in group})
        filled = [
            defaults.get(used, 0) for name in group for used in catalog.uses(name)
        ]
        filled += [
            _height(field.default.json)
            for name in group
            for field in catalog[name].fields
            if field.default
        ]
        defaults.update(dict.fromkeys(group, max(filled, default=0)))
    return {
        name: MAX_DEPTH + (defaults[name] if name in recursive else 0)
        for name, found in depths.items()
        if found > MAX_DEPTH
    }


def _height(data: Any) -> int:
    if not isinstance(data, dict | list):
        return 0
    items = data.values() if isinstance(data, dict) else data
    return 1 + max(map(_height, items), default=0)
