"""Merging the definitions that are copies of each other.

schemars repeats shared definitions in every file, and it repeats a recursive root as
a definition. Our exports repeat shared definitions too.
"""

from __future__ import annotations

from collections import Counter
from string import digits

from ..errors import SerdewireError
from .bundle import Fingerprints
from .dialects import DOCUMENTATION
from .nodes import Definition, Node


def merge_duplicates(definitions: list[Definition]) -> list[Definition]:
    """Keep only the first of each set of copies.

    Copies have the same name and structure, and refer to types of the same names. So a
    ``Page`` of orders is no copy of a ``Page`` of invoices, whatever fields those have.
    """
    counts = Counter(definition.key for definition in definitions)
    if max(counts.values(), default=0) < 2:
        return definitions
    keys = {definition.node: definition.key for definition in definitions}
    structures = Fingerprints(keys, serde=False)
    labels = _type_names(definitions, structures)
    identities = Fingerprints(keys, serde=False, labels=labels)
    by_node = {definition.node: definition for definition in definitions}
    replacements: dict[Node, Node] = {}
    kept: dict[tuple[str, str, str, str], Definition] = {}
    seen: set[tuple[str, str, str]] = set()
    for definition in definitions:
        node = definition.node
        if _is_alias_of_same_name(definition, by_node):
            assert node.ref is not None
            by_node[node.ref].is_root |= definition.is_root
            by_node[node.ref].is_patch_body |= definition.is_patch_body
            replacements[node] = node.ref
            continue
        # ``structures[node]`` would differ for a copy that stands outside its cycle.
        signature = (definition.key, structures.of(node), node.serde.get("name", ""))
        first = kept.setdefault((*signature, identities.of(node)), definition)
        if first is definition:
            definition.is_lookalike = signature in seen
            seen.add(signature)
        else:
            first.is_root |= definition.is_root
            first.is_patch_body |= definition.is_patch_body
            first.identifier = first.identifier or definition.identifier
            _merge_into(first.node, node, replacements)
    for definition in kept.values():
        for node in definition.node.walk():
            while node.ref in replacements:
                node.ref = replacements[node.ref]
    return list(kept.values())


def _type_names(
    definitions: list[Definition], structures: Fingerprints
) -> dict[Node, str]:
    """Return the name by which each definition is recognised in other files.

    schemars calls a file's second ``Item`` ``Item2``, and another file may call the same
    type ``Item``. Such a number is left out.
    """
    by_key = {(d.node.place.file, d.key): d.node for d in definitions}
    names = {}
    for definition in definitions:
        node, stem = definition.node, definition.key.rstrip(digits)
        unnumbered = by_key.get((node.place.file, stem), node)
        is_numbered = structures[unnumbered] != structures[node]
        names[node] = node.serde.get("name", stem if is_numbered else definition.key)
    return names


def _is_alias_of_same_name(
    definition: Definition, by_node: dict[Node, Definition]
) -> bool:
    node = definition.node
    if node.ref not in by_node or node.serde or node.keywords.keys() - DOCUMENTATION:
        return False
    return by_node[node.ref].key == definition.key


def _merge_into(first: Node, duplicate: Node, replacements: dict[Node, Node]) -> None:
    """Give ``first`` the annotations of its duplicate, and any examples that it lacks."""
    by_path = {node.path: node for node in first.walk()}
    for node in duplicate.walk():
        replacements[node] = survivor = by_path[node.path]
        if node.place.file != survivor.place.file:
            survivor.copies += (node.place,)
        if "examples" in node:
            survivor.keywords.setdefault("examples", node.get("examples"))
        for key, value in node.serde.items():
            if survivor.serde.setdefault(key, value) != value:
                message = f"x-serde {key} differs from its copy at {survivor.place}"
                raise SerdewireError(node.place, f"{message}; make them agree")
