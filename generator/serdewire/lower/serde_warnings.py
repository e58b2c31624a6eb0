"""Types that serde writes but cannot read back."""

from __future__ import annotations

from collections.abc import Iterator

from .. import ir
from ..errors import Notice


def serde_warnings(catalog: ir.Catalog, never_read: set[str]) -> list[Notice]:
    """Warn of what does not survive serde's buffering.

    To read an internally tagged or untagged enum, or a flattened field, serde first
    copies the input into a buffer that has no 128-bit integers and only string keys.
    That does no harm in the types that it has ``never_read``.
    """
    if catalog.lossless:
        return []  # No Rust reads these schemas.
    notices = []
    pending = list(_buffered(catalog, never_read))
    seen: set[ir.Shape] = set()
    for start, inside in pending:
        if start in seen:
            continue
        seen.add(start)
        for shape in start.walk():
            if isinstance(shape, ir.Ref):
                pending.append((catalog[shape.name].shape, inside))
            elif trap := buffer_trap(shape):
                what, advice = trap
                message = f"Rust writes {what} inside {inside}, but cannot read it back"
                notices.append(Notice(shape.place, f"{message}; {advice}"))
    return notices


def buffer_trap(shape: ir.Shape) -> tuple[str, str] | None:
    """Return what serde cannot read from its buffer, and advice, if a shape is that."""
    if isinstance(shape, ir.Int) and (shape.low < -(2**63) or shape.high >= 2**64):
        return "a 128-bit integer (i128 or u128)", "use 64 bits, or a string"
    if isinstance(shape, ir.Map) and isinstance(shape.key.plain, ir.Int):
        return "a map with integer keys", "use string keys"
    return None


def _buffered(
    catalog: ir.Catalog, never_read: set[str]
) -> Iterator[tuple[ir.Shape, str]]:
    for name, declaration in catalog.declarations.items():
        if name in never_read:
            continue
        shape = declaration.shape.plain
        if isinstance(shape, ir.Enum) and isinstance(shape.tagging, ir.Internal):
            yield shape, f"the internally tagged enum {name}"
        elif isinstance(shape, ir.Enum) and shape.is_untagged:
            yield shape, f"the untagged enum {name}"
        elif isinstance(shape, ir.Struct) and shape.extra:
            yield shape.extra, f"the flattened map of {name}"
