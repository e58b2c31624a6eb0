"""The decoders and encoders of some declarations, as pieces of a module."""

from __future__ import annotations

from collections.abc import Iterable

from .. import graph, ir
from .expressions import Expressions
from .rendering import Piece, macros


def pieces(expressions: Expressions, names: Iterable[str]) -> list[Piece]:
    """Return tables first, then functions, then the unions that choose among them."""
    catalog, template = expressions.catalog, macros(expressions.verb)
    enums, functions, unions = [], [], []
    for name in names:
        match shape := catalog[name].shape:
            case ir.Enum():
                enums.append(Piece(template.enum(shape)))
            case ir.Choice():
                unions.append(name)
            case ir.Unit():
                functions.append(Piece(template.unit(shape), True))
            case ir.Struct():
                body = shape.body
                if body.extra or (body.closed and expressions.verb == "decode"):
                    keys = [f.wire for f in body.fields] + [body.void] * bool(body.void)
                    keys += [alias for f in body.fields for alias in f.aliases]
                    functions.append(Piece(template.keys(name, keys)))
                prefix = expressions.verb + ("" if body is shape else "_inside")
                functions.append(
                    Piece(template.struct(prefix, body, expressions), True)
                )
                if body is not shape:
                    functions.append(Piece(template.envelope(shape), True))
            case _:
                functions.append(
                    Piece(template.alias(name, expressions.of(shape)), True)
                )
    for name in _after_their_options(catalog, unions):
        choice = catalog[name].shape
        assert isinstance(choice, ir.Choice)
        functions.append(Piece(template.union(name, expressions.union(name, choice))))
    return enums + functions


def _after_their_options(catalog: ir.Catalog, unions: list[str]) -> list[str]:
    among = set(unions)
    groups = graph.components(
        unions, lambda n: [u for u in catalog.bare_uses(n) if u in among]
    )
    return [name for group in groups for name in group]
