"""Warning of data that serde's rules drop without an error."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .. import ir
from ..errors import Notice
from ..runtime import DecodeError, EncodeError
from ..samples import trees
from ..samples.values import Values
from ..table import Codecs

_MOST_VARIANTS = 200
_LONGEST_WITNESS = 160
_SHOWN_NAMES = 3


def silent_losses(codecs: Codecs) -> Iterator[Notice]:
    catalog = codecs.catalog
    if catalog.lossless:
        return
    values = Values(catalog)
    for name, declaration in catalog.declarations.items():
        shape = declaration.shape.plain
        if isinstance(shape, ir.Enum) and shape.is_untagged:
            if losses := list(_swallowed(codecs, values, name, shape)):
                text, lost, reader = min(losses, key=lambda loss: len(loss[0]))
                cut = text[:_LONGEST_WITNESS] + (
                    "..." if text[_LONGEST_WITNESS:] else ""
                )
                more = (
                    f" ({len(losses)} variants lose data in this way)"
                    if losses[1:]
                    else ""
                )
                message = (
                    f"the earlier variant {reader} reads {cut} and drops {lost}{more}; "
                    "put the fuller variant first, or set lossless = true in the settings"
                )
                yield Notice(declaration.place, message)
    bare = [d for d in catalog.declarations.values() if _is_bare_object(catalog, d)]
    if bare:
        names = ", ".join(declaration.name for declaration in bare[:_SHOWN_NAMES])
        more = f" and {len(bare) - _SHOWN_NAMES} more" if bare[_SHOWN_NAMES:] else ""
        message = (
            f'an object with no properties ({names}{more}) reads {{"key":1}} and writes {{}}; '
            "set lossless = true in the settings, "
            'or x-serde unknown_keys to "keep" or "ignore"'
        )
        yield Notice(bare[0].place, message)


def _is_bare_object(catalog: ir.Catalog, declaration: ir.Declaration) -> bool:
    shape = declaration.shape.plain
    if not isinstance(shape, ir.Struct):
        return False
    if shape.fields or shape.extra or shape.denies_unknown:
        return False
    origin = catalog.origins.get(shape.place)
    return origin is None or "unknown_keys" not in origin.annotations


def _swallowed(
    codecs: Codecs, values: Values, name: str, enum: ir.Enum
) -> Iterator[tuple[str, str, str]]:
    """Yield a value of each variant that loses data, the lost key, and its reader."""
    for variant in values.options(enum)[1:_MOST_VARIANTS]:
        shape = codecs.catalog.resolve(variant)
        if not isinstance(shape, ir.Record | ir.Map | ir.Enum):
            continue
        for sample in (values.smallest(variant), values.full(variant, levels=0)):
            try:
                value = codecs[name].from_dict(sample)
                kept = codecs[name].to_dict(value)
                own = codecs.round_trip(variant, name, sample)
            except (DecodeError, EncodeError):
                continue
            if own != kept and (lost := _lost_key(own, kept)):
                yield trees.to_text(sample), lost, type(value).__name__
                break


def _lost_key(given: Any, kept: Any) -> str:
    for path, value in trees.nodes(given):
        if value is not None and trees.get(kept, path) is trees.GONE:
            return trees.pointer(path)
    return ""
