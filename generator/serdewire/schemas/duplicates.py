"""Making one type of definitions that stand twice.

schemars repeats shared definitions in every file, and a recursive root as a
definition of its own; so do our exports.
"""

from __future__ import annotations

from collections import Counter

from ..errors import SerdewireError
from .bundle import Fingerprints
from .dialects import DOCUMENTATION
from .nodes import Definition, Node


def merge_duplicates(definitions: list[Definition]) -> list[Definition]:
    """Keep the first of the definitions that have one name and say the same."""
    counts = Counter(definition.key for definition in definitions)
    if max(counts.values(), default=0) < 2:
        return definitions
    prints = Fingerprints({d.node: d.key for d in definitions}, serde=False)
    by_node = {definition.node: definition for definition in definitions}
    moved: dict[Node, Node] = {}
    kept: dict[tuple[str, str, str], Definition] = {}
    for definition in definitions:
        node = definition.node
        if _only_points_at_namesake(definition, by_node):
            assert node.ref is not None
            by_node[node.ref].is_root |= definition.is_root
            moved[node] = node.ref
            continue
        # Not prints[node], which differs for a copy that stands outside its cycle.
        key = (definition.key, prints.of(node), node.serde.get("name", ""))
        first = kept.setdefault(key, definition)
        if first is not definition:
            first.is_root |= definition.is_root
            first.identifier = first.identifier or definition.identifier
            _absorb(first.node, node, moved)
    for definition in kept.values():
        for node in definition.node.walk():
            while node.ref in moved:
                node.ref = moved[node.ref]
    return list(kept.values())


def _only_points_at_namesake(
    definition: Definition, all: dict[Node, Definition]
) -> bool:
    node = definition.node
    says_nothing = node.keywords.keys() <= DOCUMENTATION and not node.serde
    return says_nothing and node.ref in all and all[node.ref].key == definition.key


def _absorb(first: Node, twin: Node, moved: dict[Node, Node]) -> None:
    by_path = {node.path: node for node in first.walk()}
    for node in twin.walk():
        moved[node] = survivor = by_path[node.path]
        if node.place.file != survivor.place.file:
            survivor.copies += (node.place,)
        for key, value in node.serde.items():
            if survivor.serde.setdefault(key, value) != value:
                message = f"x-serde {key} differs from its copy at {survivor.place}"
                raise SerdewireError(node.place, f"{message}; make them agree")
