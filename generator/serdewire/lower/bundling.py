"""The one document that validators run on, which ``runtime.validation`` reads."""

from __future__ import annotations

from typing import Any

from .. import ir
from ..schemas import regex
from ..schemas.bundle import to_json
from ..schemas.dialects import LATEST
from .context import Context
from .request_views import RequestViews
from .widening import widen


def validation_bundle(context: Context, catalog: ir.Catalog) -> dict[str, Any]:
    """Return a 2020-12 schema that defines every named type, with notes for the runtime."""
    named = sorted(context.names.items(), key=lambda entry: entry[1])
    inline = [d for d in catalog.declarations.values() if not d.is_named]
    recursive_unions = {
        n for n in catalog.recursive if isinstance(catalog[n].shape.plain, ir.Enum)
    }
    patterns = {p for root, _ in named for node in root.walk() for p in node.patterns()}
    definitions = {name: to_json(node, context.reference) for node, name in named}
    widen(context, definitions)
    RequestViews(context, catalog).widen(definitions)
    return {
        "$schema": LATEST,
        "$defs": definitions,
        "x-classes": {d.name: list(d.schemas) for d in inline},
        # jsonschema-rs can take exponential time on these, so it is not asked.
        "x-backtracking": sorted(catalog.users_of(recursive_unions)),
        "x-patterns": {
            pattern: regex.translate(pattern) for pattern in sorted(patterns)
        },
    }
