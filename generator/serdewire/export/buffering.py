"""Finding the values that serde writes but cannot read back, although Python can.

To read an internally tagged or untagged enum, or a flattened map, serde copies the input
into a buffer. From there it reads no 128-bit integer and no integer key.
"""

from __future__ import annotations

from typing import Any

from .. import ir
from ..common import graph
from ..lower.serde_warnings import buffer_trap
from ..samples.sites import Sites


class Buffering:
    def __init__(self, catalog: ir.Catalog) -> None:
        self._catalog, self._sites = catalog, Sites(catalog)
        # No Rust reads the schemas of a lossless catalog.
        declarations = () if catalog.lossless else catalog.declarations.values()
        self._affected = catalog.users_of(
            {d.name for d in declarations if any(map(buffer_trap, d.shape.walk()))}
        )
        enums = [d.name for d in declarations if _buffers(d.shape.plain)]
        self._always_buffered = set(graph.reachable(enums, self._inline_uses))

    def _inline_uses(self, name: str) -> list[str]:
        return [u for u in self._catalog.uses(name) if not self._catalog[u].is_named]

    def refuses(self, name: str, value: Any, part: ir.Shape | None = None) -> bool:
        """Tell whether serde cannot read a valid value of a type, or of a ``part`` of it."""
        if name not in self._affected:
            return False
        [top] = self._sites.along(part or self._catalog[name].shape, value, ())
        pending = [(top, name in self._always_buffered)]
        for site, is_buffered in pending:
            if self._sites.hand_written(site):
                continue  # It need not read as serde's derive does.
            is_buffered |= any(map(_buffers, self._sites.alternatives(site.declared)))
            if is_buffered and buffer_trap(site.shape) and site.value != {}:
                return True
            for inner in self._sites.inside(site):
                is_flattened = inner.owner is not None and inner.field is None
                if is_flattened and site.map and buffer_trap(site.map):
                    return True
                pending.append((inner, is_buffered or is_flattened))
        return False


def _buffers(shape: ir.Shape) -> bool:
    if not isinstance(shape, ir.Enum):
        return False
    if isinstance(shape.tagging, ir.Untagged):
        return not shape.tagging.keeps_most
    return isinstance(shape.tagging, ir.Internal)
