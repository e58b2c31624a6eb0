"""Requests as any client of a route may write them, and not only one that is like serde."""

from __future__ import annotations

from dataclasses import replace

from ... import ir


def with_omissions(catalog: ir.Catalog) -> ir.Catalog:
    """Return a catalog whose writers leave out each optional key that they can.

    Serde writes a key's default, or null, unless it has a skip rule.
    """
    declarations = {
        name: replace(declaration, shape=_shape(declaration.shape))
        for name, declaration in catalog.declarations.items()
    }
    return replace(catalog, declarations=declarations)


def _shape(whole: ir.Shape) -> ir.Shape:
    match shape := whole.plain:
        case ir.DataVariant():
            return whole.with_plain(replace(shape, body=_shape(shape.body)))
        case ir.Struct():
            fields = tuple(map(_field, shape.fields))
            return whole.with_plain(replace(shape, fields=fields))
    return whole


def _field(field: ir.Field) -> ir.Field:
    presence = field.presence
    if field.is_tag or presence.is_required or presence.skip != "never":
        return field
    match presence.missing:
        case "default" | "none" as missing:
            return replace(field, in_requests=replace(presence, skip=missing))
    return field
