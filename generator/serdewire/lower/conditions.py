"""Finding the properties that a schema's conditions may refuse when they are merely there.

serde writes null or a default for a key that was never set. That can break a condition
such as ``"not": {"required": ["a", "b"]}``, so such a key must be left out instead.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias

from ..common import graph
from ..schemas.nodes import Node
from .context import Context
from .rules import only_narrows, shaping_unions
from .view import UNIONS, Union, View

_CONDITIONS = frozenset(
    {"not", "if", "dependentRequired", "dependentSchemas", "maxProperties", "oneOf"}
)
_Properties: TypeAlias = frozenset[tuple[str, Node]]
"""The keys that the schemas of one object declare, each with its schema."""


class Conditions:
    """Tells whether writing a key that was never set may break the schema.

    A condition is visited with ``must_hold`` on, or off where the value must fail it.
    Under ``if`` and ``oneOf`` either outcome matters, so it is visited in both ways.
    """

    def __init__(self, context: Context) -> None:
        self._context = context
        self._unwelcome: set[Node] = set()
        self._needed: set[Node] = set()
        self._never_null: set[Node] = set()
        self._visited: set[tuple[Node, _Properties, bool]] = set()
        nodes = (node for root in context.names for node in root.walk())
        views = [View((node,)) for node in nodes if _may_have_conditions(node)]
        views += [view for view in context.field_views.values() if view.parts[1:]]
        for view in views:
            self._visit_schema(view)

    def may_refuse_null(self, member: View) -> bool:
        return _refuses_null(member) or any(
            node in self._unwelcome or node in self._never_null for node in member.parts
        )

    def may_refuse_default(self, member: View) -> bool:
        """A key that another condition needs is written even so."""
        parts = member.parts
        return self._needed.isdisjoint(parts) and not self._unwelcome.isdisjoint(parts)

    def _with_variants(self, nodes: Iterable[Node]) -> list[Node]:
        """Return the nodes that may declare the properties of a value."""

        def inner(node: Node) -> list[Node]:
            unions = [Union(node, keyword) for keyword in UNIONS if keyword in node]
            shaping = [u for u in unions if not only_narrows(self._context, u)]
            variants = [branch for union in shaping for branch in union.branches]
            return [*filter(None, [node.ref]), *node.under("allOf"), *variants]

        return graph.reachable(nodes, inner)

    def _visit_schema(self, view: View) -> None:
        nodes = self._with_variants(view.parts)
        for node in nodes:
            if _CONDITIONS.isdisjoint(node.keywords) and "anyOf" not in node:
                continue
            # A variant's conditions say nothing of the other variants' properties.
            is_shared = node in view.nodes
            scope = nodes if is_shared else view.nodes + self._with_variants([node])
            self._visit_conditions(node, _properties(scope), must_hold=True)
        for union in shaping_unions(self._context, view):
            variants = [View((branch,)) for branch in union.branches]
            if union.keyword == "oneOf" and not all(v.tags for v in variants):
                # A shared key that one variant requires could make a value meet two.
                keys = {key for variant in variants for key in variant.required}
                self._note_required(keys, _properties(view.nodes), must_hold=False)

    def _visit_conditions(self, node: Node, own: _Properties, must_hold: bool) -> None:
        """Visit the keywords that never decide a shape."""
        for trigger, keys in node.get("dependentRequired", {}).items():
            self._note_required([trigger], own, not must_hold)
            self._note_required(keys, own, must_hold)
        self._note_required(node.get("dependentSchemas", ()), own, not must_hold)
        if ("maxProperties" if must_hold else "minProperties") in node:
            self._unwelcome.update(member for _, member in own)
        narrowing = [
            keyword
            for keyword in UNIONS
            if keyword in node and only_narrows(self._context, Union(node, keyword))
        ]
        self._visit_under(node, ["then", "else", "dependentSchemas"], own, must_hold)
        self._visit_under(node, ["if", *narrowing], own, must_hold)
        negating = ["not", "if", *(k for k in narrowing if k == "oneOf")]
        self._visit_under(node, negating, own, not must_hold)

    def _visit_under(
        self, node: Node, keywords: list[str], own: _Properties, must_hold: bool
    ) -> None:
        for keyword in keywords:
            for inner in node.under(keyword):
                self._visit(inner, own, must_hold)

    def _visit(self, condition: Node, own: _Properties, must_hold: bool) -> None:
        if not own or (condition, own, must_hold) in self._visited:
            return
        self._visited.add((condition, own, must_hold))
        for node in View((condition,)).nodes:
            self._visit_conditions(node, own, must_hold)
            self._visit_under(node, list(UNIONS), own, must_hold)
            self._note_required(node.get("required", ()), own, must_hold)
            for key, member in own:
                rule = node.get("properties", {}).get(key)
                if rule := rule or node.get("additionalProperties"):
                    self._visit_property(rule, member, must_hold)

    def _visit_property(self, rule: Node, member: Node, must_hold: bool) -> None:
        view = View((rule,))
        if must_hold and view.kinds == []:
            self._unwelcome.add(member)
        elif must_hold and (_refuses_null(view) or view.open_unions):
            self._never_null.add(member)
        self._visit(rule, _properties(self._with_variants([member])), must_hold)

    def _note_required(
        self, keys: Iterable[str], own: _Properties, must_hold: bool
    ) -> None:
        found, keys = self._needed if must_hold else self._unwelcome, set(keys)
        found.update(member for key, member in own if key in keys)


def _may_have_conditions(node: Node) -> bool:
    is_composed = "allOf" in node or "anyOf" in node
    extends = bool(node.ref) and "properties" in node
    return is_composed or extends or not _CONDITIONS.isdisjoint(node.keywords)


def _properties(nodes: Iterable[Node]) -> _Properties:
    return frozenset(p for node in nodes for p in node.get("properties", {}).items())


def _refuses_null(view: View) -> bool:
    if view.values is not None or view.declared_kinds is not None:
        if "null" not in (view.kinds or ()):
            return True
    return any("null" in (View((node,)).kinds or ()) for node in view.all("not"))
