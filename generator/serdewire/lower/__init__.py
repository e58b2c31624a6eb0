"""Schemas to IR, and the Python names that go with it."""

from __future__ import annotations

from dataclasses import replace

from .. import ir
from ..common import graph
from ..common.limits import guarding_depth
from ..errors import Place, SerdewireError, suggest
from ..schemas.nodes import SchemaSet
from ..settings import Settings
from .bundling import validation_bundle
from .constants import constants
from .context import Context
from .custom_reading import refuse_idle_keys
from .generics import generics
from .presence import PresenceRules
from .python_names import python_names
from .request_views import patch_warnings
from .rule_schemas import constant_rules, rule_schemas
from .serde_warnings import serde_warnings
from .shapes import Shapes


def lower(schemas: SchemaSet, settings: Settings) -> ir.Catalog:
    """Return the serde shape of every type in ``schemas``."""
    rich_types, lossless = settings.rich_types, settings.lossless
    with guarding_depth(", ".join(schemas.files)):
        shapes = Shapes(Context(schemas.definitions, rich_types, lossless))
        shapes.define_all()
        context = shapes.context
        _refuse_unknown_order(context)
        found = context.declarations
        used = graph.reachable(context.names.values(), lambda name: found[name].uses)
        drafts = {name: found[name] for name in sorted(used)}
        python = python_names(context, drafts.values())
        rules = PresenceRules(
            context,
            ir.Catalog(
                drafts,
                python,
                rich_types=rich_types,
                lossless=lossless,
                request_views=settings.request_views,
            ),
        )
        catalog = ir.Catalog(
            {n: replace(d, shape=rules.settle(d.shape)) for n, d in drafts.items()},
            replace(python, never_none=frozenset(rules.never_none)),
            fingerprints={
                name: context.fingerprints[node] for node, name in context.names.items()
            },
            files=schemas.files,
            origins=_origins(schemas),
            preserve_order=settings.preserve_order,
            rich_types=rich_types,
            lossless=lossless,
            frozen=settings.frozen,
            request_views=settings.request_views,
        )
        refuse_idle_keys(context, catalog)
        catalog.bundle.update(validation_bundle(context, catalog))
        catalog = replace(
            catalog,
            generics=generics(context, catalog),
            constants=constants(context, catalog, schemas.holders),
        )
    notices = {
        *schemas.notices,
        *context.notices,
        *patch_warnings(context, catalog),
        *serde_warnings(catalog, context.never_read),
    }
    return replace(
        catalog,
        constant_rules=constant_rules(context, catalog),
        rule_schemas=rule_schemas(context, catalog.bundle),
        notices=tuple(sorted(notices)),
    )


def _origins(schemas: SchemaSet) -> dict[Place, ir.Origin]:
    """Return what stands at each place, where the loader may have made several nodes."""
    found: dict[Place, ir.Origin] = {}
    for node in (node for d in schemas.definitions for node in d.node.walk()):
        earlier = found[node.place].annotations if node.place in found else ()
        found[node.place] = ir.Origin(frozenset({*earlier, *node.serde}), node.copies)
    return found


def _refuse_unknown_order(context: Context) -> None:
    for node, known in context.ordered.items():
        for key in node.serde["order"]:
            if key not in known:
                message = f"x-serde order lists {key!r}, which is not a property"
                raise SerdewireError(node.place, f"{message}; {suggest(key, known)}")
