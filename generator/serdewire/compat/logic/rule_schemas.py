"""The schema that each rule of the IR stands for."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from ... import ir
from ...errors import Place
from ...lower.names import of_definitions
from ...lower.view import View
from ...schemas.bundle import Fingerprints
from ...schemas.nodes import Node, SchemaSet

# The keywords that ``lower`` digests together, by the keyword that the rule is named for.
# A rule that is not found through this table is never reasoned about, which is safe.
_DIGESTED: dict[str, list[tuple[str, ...]]] = {
    "not": [("not",)],
    "if": [("if", "then", "else")],
    "dependentRequired": [("dependentRequired",)],
    "dependentSchemas": [("dependentSchemas",)],
    "propertyNames": [("propertyNames",)],
    "contains": [("contains", "minContains", "maxContains")],
    "anyOf": [("anyOf",), ("anyOf", "type")],
    "oneOf": [("oneOf",), ("oneOf", "type")],
    "exclusive": [("oneOf",)],
    "enum": [("enum", "const", "oneOf", "anyOf")],
    "type": [("type",)],
    "required": [("required",)],
    "prefixItems": [("prefixItems", "items")],
    "patternProperties": [("patternProperties", "additionalProperties")],
    "additionalProperties": [("additionalProperties", "properties")],
}
_PLAIN = {
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
    *("minLength", "maxLength", "pattern", "format"),
    *("minItems", "maxItems", "uniqueItems", "minProperties", "maxProperties"),
}
_NARROWING = _PLAIN - {"format"} | {
    *("not", "if", "items", "prefixItems", "contains", "unevaluatedItems"),
    *("properties", "patternProperties", "additionalProperties", "propertyNames"),
    *("required", "dependentRequired", "dependentSchemas", "unevaluatedProperties"),
}


class RuleSchemas:
    """The IR keeps only a digest of a rule that holds schemas. This finds the rule again."""

    def __init__(self, schemas: SchemaSet, catalog: ir.Catalog) -> None:
        self._schemas, self.catalog = schemas, catalog
        self._by_keyword: dict[str, dict[str, dict[str, Any] | None]] = {}

    def of(self, rule: ir.Rule) -> dict[str, Any] | None:
        """Return a schema that says just what a rule says, or None if none is known."""
        if rule.keyword in _PLAIN:
            return {rule.keyword: rule.value}
        if rule == ("not", "anything"):
            return {"not": True}
        if rule.keyword == "properties":
            return {"properties": {rule.value.removeprefix("no "): False}}
        if rule.keyword not in self._by_keyword:
            self._by_keyword[rule.keyword] = self._by_digest(rule.keyword)
        return self._by_keyword[rule.keyword].get(rule.value)

    def whole(self, place: Place) -> ir.Rule | None:
        """Return the schema at a place as one rule, if it does more than list constants."""
        node = self._nodes.get(place)
        inner = [n for p in View((node,)).nodes for n in p.walk()] if node else []
        if not node or all(_NARROWING.isdisjoint(n.keywords) for n in inner):
            return None
        rule = ir.Rule("constants", self._fingerprints.of(node))
        self._by_keyword.setdefault(rule.keyword, {})[rule.value] = self._schema(node)
        return rule

    @cached_property
    def _nodes(self) -> dict[Place, Node]:
        nodes = [node for root in self.names for node in root.walk()]
        return {node.place: node for node in reversed(nodes)}

    def _schema(self, node: Node) -> Any:
        schema = self.catalog.bundle["$defs"][self.names[node.owner]]
        for key in node.path:
            schema = schema[key]
        return schema

    @cached_property
    def names(self) -> dict[Node, str]:
        return of_definitions(self._schemas.definitions)[0]

    @cached_property
    def _fingerprints(self) -> Fingerprints:
        return Fingerprints(self.names)

    def _by_digest(self, keyword: str) -> dict[str, dict[str, Any] | None]:
        found: dict[str, dict[str, Any] | None] = {}
        for group in _DIGESTED.get(keyword, ()):
            found[self._fingerprints.of(Node(Place()), group)] = {}
            for node in (node for root in self.names for node in root.walk()):
                if not node.keywords.keys().isdisjoint(group):
                    digest = self._fingerprints.of(node, group)
                    schema = self._in_bundle(node, group)
                    # Where one digest stands for two schemas, neither can be trusted.
                    is_unique = found.get(digest, schema) == schema
                    found[digest] = schema if is_unique else None
        return found

    def _in_bundle(self, node: Node, keywords: tuple[str, ...]) -> dict[str, Any]:
        """Return some keywords of a node, in the form that the validator runs."""
        whole = self._schema(node)
        schema = {key: whole[key] for key in keywords if key in whole}
        if "additionalProperties" in schema:  # It applies to the keys that are left.
            keys = whole.get("properties", ())
            schema.setdefault("properties", dict.fromkeys(keys, True))
        return schema
