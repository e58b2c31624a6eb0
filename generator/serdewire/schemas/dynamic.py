"""Turning ``$dynamicRef`` and ``$recursiveRef`` into plain references.

Their target depends on the route by which they are reached. Where a route changes a
target inside some schema, the reference to that schema is pointed at a copy that has the
changed target. This is like instantiating a generic type. All later steps then see only
plain references.
"""

from __future__ import annotations

from functools import partial
from typing import Any
from urllib.parse import unquote

from ..errors import Place, SerdewireError
from .dialects import map_subschemas
from .nodes import Definition, Node

_RECURSIVE = ""  # The name that we give to the anchor of ``$recursiveAnchor``.
_MAX_COPIES = 500

_Scope = frozenset[tuple[str, Node]]
"""The outermost dynamic anchor of each name among the resources entered so far."""


class DynamicReferences:
    """Collects anchors and references while files load, and then resolves them."""

    def __init__(self) -> None:
        self._resources: dict[Node, str] = {}
        self._anchors: dict[str, dict[str, Node]] = {}
        self._anchor_names: dict[Node, str] = {}  # By the node that refers to one.
        self._own_scopes: dict[Node, _Scope] = {}
        self._copies: dict[tuple[Node, _Scope], Definition] = {}
        self._links: list[tuple[Node, Node, _Scope, Definition]] = []
        self._definitions: dict[Node, Definition] = {}

    def add_node(self, node: Node, raw: dict[str, Any], resource: str) -> None:
        self._resources[node] = resource
        if isinstance(name := raw.get("$dynamicAnchor"), str):
            self._anchors.setdefault(resource, {})[name] = node
        is_resource = "$id" in raw or not node.place.pointer
        if raw.get("$recursiveAnchor") is True and is_resource:
            self._anchors.setdefault(resource, {})[_RECURSIVE] = node

    def add_reference(self, node: Node, keyword: str, text: str) -> None:
        """Note a reference, which is dynamic if its first target is such an anchor."""
        if keyword != "$ref" and node.ref in self._resources:
            is_recursive = keyword == "$recursiveRef"
            name = _RECURSIVE if is_recursive else unquote(text.partition("#")[2])
            if self._anchors.get(self._resources[node.ref], {}).get(name) is node.ref:
                self._anchor_names[node] = name

    def resolve(self, definitions: list[Definition]) -> list[Definition]:
        """Point each reference at its real target, and return the copies made."""
        if not self._anchor_names:
            return []
        self._definitions = {definition.node: definition for definition in definitions}
        for definition in definitions:
            self._visit(definition.node, frozenset(), definition)
        # Making a copy adds links and reads the original targets. So all targets are
        # worked out first, and only then assigned.
        targets = [
            (holder, self._target(node, scope, user))
            for holder, node, scope, user in self._links
        ]
        for node, target in targets:
            node.ref = target
        return list(self._copies.values())

    def _visit(self, node: Node, outer: _Scope, definition: Definition) -> None:
        self._own_scopes[node] = scope = self._enter(node, outer)
        if node.ref:
            self._links.append((node, node, scope, definition))
        for child in node.children():
            self._visit(child, scope, definition)

    def _enter(self, node: Node, scope: _Scope) -> _Scope:
        anchors = self._anchors.get(self._resources.get(node, ""), {})
        return frozenset((anchors | dict(scope)).items())

    def _follow(self, node: Node, scope: _Scope) -> Node:
        assert node.ref is not None
        if node in self._anchor_names:
            return dict(scope).get(self._anchor_names[node], node.ref)
        return node.ref

    def _differs(self, start: Node, scope: _Scope) -> bool:
        """Tell whether ``scope`` changes any target that is reached from ``start``."""
        pending, seen = [(start, scope, self._own_scopes[start])], set()
        while pending:
            node, ours, usual = pending.pop()
            ours, usual = self._enter(node, ours), self._enter(node, usual)
            if ours == usual or (node, ours, usual) in seen:
                continue
            seen.add((node, ours, usual))
            if node.ref:
                if self._follow(node, ours) is not self._follow(node, usual):
                    return True
                pending.append((self._follow(node, ours), ours, usual))
            pending += [(child, ours, usual) for child in node.children()]
        return False

    def _target(self, node: Node, scope: _Scope, user: Definition) -> Node:
        target = self._follow(node, scope)
        scope = self._enter(target, scope)
        if not self._differs(target, scope):
            return target
        if (target, scope) not in self._copies:
            if len(self._copies) == _MAX_COPIES:
                message = (
                    f"dynamic references need over {_MAX_COPIES} copies of schemas"
                )
                message += ", the limit; use fewer anchors"
                raise SerdewireError(node.place, message)
            copy = self._new_definition(target, node.place, user)
            self._copies[target, scope] = copy
            self._fill(copy.node, target, scope, user)
        return self._copies[target, scope].node

    def _new_definition(
        self, target: Node, place: Place, user: Definition
    ) -> Definition:
        """Name a copy after its first user, and place it at that user's reference."""
        others = [*self._definitions.values(), *self._copies.values()]
        key = base_key = f"{user.key} {self._definitions[target.owner].key}"
        place, number = place.child("$ref"), 1
        while any(other.key == key for other in others):
            number += 1
            key = f"{base_key} {number}"
        while any(other.node.place == place for other in others):
            place = place.child("$ref")
        node = Node(place)
        node.owner = node
        return Definition(key, node, user.stem)

    def _fill(self, copy: Node, node: Node, outer: _Scope, user: Definition) -> None:
        scope = self._enter(node, outer)
        copy.literal = node.literal
        copy.serde = dict(node.serde)
        if not copy.path:
            copy.serde.pop("name", None)  # That stays the name of the original.
        if node.ref:
            self._links.append((copy, node, scope, user))

        def child(keyword: str, inner: Node, *steps: str | int) -> Node:
            new = Node(inner.place, (*copy.path, keyword, *steps))
            new.owner = copy.owner
            if keyword == "properties" and not self._differs(inner, scope):
                # Sharing the property's schema keeps the names of its inline types.
                new.ref, new.serde = inner, dict(inner.serde)
                new.keywords = {k: inner.get(k) for k in ("default",) if k in inner}
            else:
                self._fill(new, inner, scope, user)
            return new

        for keyword, value in node.keywords.items():
            copy.keywords[keyword] = map_subschemas(
                keyword, value, partial(child, keyword)
            )
