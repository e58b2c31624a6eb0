"""``#[serde(flatten)]`` on an ``Option``, as utoipa writes it.

That is a union with null, as one part of an object's ``allOf``. No object is null, so the
null branch is rewritten to say what Rust does for None: it writes none of the keys.
"""

from __future__ import annotations

from ...common import graph
from ..nodes import Node
from .tags import UNIONS, applied_nodes, is_null

_NONE = "The flattened Option is None."


def is_flattened_none(branch: Node) -> bool:
    return bool(branch.get("$comment") == _NONE)


def rewrite_flattened_options(node: Node) -> None:
    parts = node.under("allOf")
    outer = applied_nodes(node) if parts else []
    if not any(part.get("type") == "object" for part in outer):
        return
    own_keys = {key for part in outer for key in part.get("properties", ())}
    for part in parts:
        for keyword in UNIONS:
            match sorted(part.under(keyword), key=is_null):
                case [some, none] if is_null(none) and not is_null(some):
                    if keys := sorted(_required_keys(some) - own_keys):
                        part.keywords[keyword] = [some, _without(keys, none)]


def _required_keys(node: Node) -> set[str]:
    """Return the keys that a struct requires, or that any variant of an enum does."""

    def inner(node: Node) -> list[Node]:
        parts = [part for key in ("allOf", *UNIONS) for part in node.under(key)]
        return [node.ref, *parts] if node.ref else parts

    nodes = graph.reachable([node], inner)
    return {key for part in nodes for key in part.get("required", ())}


def _without(keys: list[str], null: Node) -> Node:
    present = [Node(null.place, keywords={"required": [key]}) for key in keys]
    any_present = Node(null.place, keywords={"anyOf": present})
    return Node(null.place, keywords={"$comment": _NONE, "not": any_present})
