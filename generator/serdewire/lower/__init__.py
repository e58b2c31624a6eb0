"""Schemas to IR. Every Python name is decided here."""

from __future__ import annotations

from dataclasses import replace

from .. import graph, ir
from ..errors import SerdewireError, suggest
from ..limits import deep_stack
from ..schemas.nodes import SchemaSet
from .bundling import validation_bundle
from .context import Context
from .presence import Presence
from .shapes import Shapes
from .traps import traps


def lower(schemas: SchemaSet, *, preserve_order: bool = False) -> ir.Catalog:
    """Return the serde shape of every type in ``schemas``."""
    with deep_stack(", ".join(schemas.files)):
        shapes = Shapes(schemas.definitions)
        shapes.define_all()
        context = shapes.context
        _refuse_unknown_order(context)
        draft = ir.Catalog(context.declarations, {}, {})
        presence = Presence(context, draft)
        declarations = {
            name: replace(draft[name], shape=presence.settle(draft[name].shape))
            for name in sorted(graph.reachable(context.names.values(), draft.uses))
        }
        prints = {
            name: context.fingerprints[node] for node, name in context.names.items()
        }
        catalog = ir.Catalog(declarations, {}, prints, preserve_order=preserve_order)
        catalog.bundle.update(validation_bundle(context, catalog))
    notices = {*schemas.notices, *context.notices, *traps(catalog)}
    return replace(catalog, notices=tuple(sorted(notices)))


def _refuse_unknown_order(context: Context) -> None:
    for node, known in context.ordered.items():
        for key in node.serde["order"]:
            if key not in known:
                message = f"x-serde order lists {key!r}, which is not a property"
                raise SerdewireError(node.place, f"{message}; {suggest(key, known)}")
