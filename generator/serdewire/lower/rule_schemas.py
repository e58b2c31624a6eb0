"""The schema that each rule of the IR stands for, where the rule itself is only a digest."""

from __future__ import annotations

from typing import Any

from .. import ir
from ..errors import Place
from ..schemas.nodes import Node
from .context import Context
from .view import View

_NARROWING = ir.PLAIN_RULES - {"format"} | {
    *("not", "if", "items", "prefixItems", "contains", "unevaluatedItems"),
    *("properties", "patternProperties", "additionalProperties", "propertyNames"),
    *("required", "dependentRequired", "dependentSchemas", "unevaluatedProperties"),
}


def constant_rules(context: Context, catalog: ir.Catalog) -> dict[Place, ir.Rule]:
    """Return, as one rule, each schema that lists constants and also narrows them."""
    places = {
        shape.place
        for declaration in catalog.declarations.values()
        for shape in declaration.shape.walk()
        if isinstance(shape, ir.Constant) or shape.rule("enum")
    }
    found: dict[Place, ir.Rule] = {}
    for node in (node for root in context.names for node in root.walk()):
        if node.place in places:
            places.remove(node.place)
            inner = (n for part in View((node,)).nodes for n in part.walk())
            if not all(_NARROWING.isdisjoint(n.keywords) for n in inner):
                found[node.place] = context.rule("constants", node, None)
    return found


def rule_schemas(context: Context, bundle: dict[str, Any]) -> dict[str, Any]:
    """Return the schemas by digest, in the form that the validator runs."""

    def schema_of(node: Node, keywords: tuple[str, ...] | None) -> Any:
        if keywords and node.keywords.keys().isdisjoint(keywords):
            return {}
        whole = context.schema_in(bundle["$defs"], node)
        if keywords is None:
            return whole
        schema = {key: whole[key] for key in keywords if key in whole}
        if "additionalProperties" in schema:  # It applies to the keys that are left.
            keys = whole.get("properties", ())
            schema.setdefault("properties", dict.fromkeys(keys, True))
        return schema

    found: dict[str, Any] = {}
    for digest, node, keywords in context.rule_sources:
        # What is left unevaluated depends on more keywords than the rule has.
        stands_alone = keywords is None or "unevaluatedItems" not in keywords
        schema = schema_of(node, keywords) if stands_alone else None
        # Where one digest stands for two schemas, neither can be trusted.
        is_unique = keywords is None or found.get(digest, schema) == schema
        found[digest] = schema if is_unique else None
    return found
