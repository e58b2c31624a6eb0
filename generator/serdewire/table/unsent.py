"""Catalogs for the variants that Rust writes but cannot read, which Python never sends."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from .. import ir


def has_unsent_variants(declaration: ir.Declaration) -> bool:
    return any(
        shape.is_unsent or (isinstance(shape, ir.UnitEnum) and shape.unsent)
        for shape in declaration.shape.walk()
    )


def without_unsent_variants(catalog: ir.Catalog) -> ir.Catalog:
    """Return a catalog that has only the variants that Rust reads."""

    def drop(shape: ir.Shape) -> ir.Shape:
        if isinstance(shape, ir.UnitEnum) and shape.unsent:
            values = tuple(v for v in shape.values if v not in shape.unsent)
            if values and shape.other not in shape.unsent:
                names = catalog.python.members[shape.name]
                members[shape.name] = {value: names[value] for value in values}
                aliases = tuple(pair for pair in shape.aliases if pair[1] in values)
                order = tuple(value for value in shape.order if value in values)
                return replace(shape, values=values, aliases=aliases, order=order)
        elif isinstance(shape, ir.Enum):
            kept = [v for v in shape.variants if not catalog.is_unsent(v.shape)]
            if kept and shape.other in (None, *(variant.name for variant in kept)):
                return replace(shape, variants=tuple(kept))
        return shape

    members = dict(catalog.python.members)
    changed = _with_changed_enums(catalog, drop)
    return replace(changed, python=replace(catalog.python, members=members))


def writing_unsent_variants(catalog: ir.Catalog) -> ir.Catalog:
    """Return a catalog whose codecs write every variant, as Rust does."""

    def allow(shape: ir.Shape) -> ir.Shape:
        if isinstance(shape, ir.UnitEnum) and shape.unsent:
            shape = replace(shape, unsent=())
        return replace(shape, is_unsent=False) if shape.is_unsent else shape

    return _with_changed_enums(catalog, allow)


def _with_changed_enums(
    catalog: ir.Catalog, change: Callable[[ir.Shape], ir.Shape]
) -> ir.Catalog:
    """Apply a change to the shape of each declaration, and to each variant in it."""

    def changed(shape: ir.Shape) -> ir.Shape:
        if isinstance(shape, ir.Enum):
            variants = (replace(v, shape=changed(v.shape)) for v in shape.variants)
            shape = replace(shape, variants=tuple(variants))
        return change(shape)

    if not any(map(has_unsent_variants, catalog.declarations.values())):
        return catalog
    declarations = {
        name: replace(declaration, shape=changed(declaration.shape))
        for name, declaration in catalog.declarations.items()
    }
    return replace(catalog, declarations=declarations)
