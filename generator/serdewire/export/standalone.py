"""One self-contained 2020-12 schema for each root type."""

from __future__ import annotations

import json
import re
from typing import Any, NamedTuple
from urllib.parse import quote, urlsplit

from .. import ir
from ..common import graph
from ..runtime.errors import printable
from ..schemas.bundle import fragment, targets, to_json
from ..schemas.dialects import LATEST
from ..schemas.nodes import Definition, Node, SchemaSet
from .plain import plain_document


class RootSchema(NamedTuple):
    """The texts of a schema file and its overlay, and the named types under ``$defs``."""

    text: str
    overlay: str | None
    holds: list[str]


def homes(roots: dict[str, RootSchema]) -> dict[str, str]:
    """Return, for each named type, the root with the shortest schema that holds it."""
    longest_first = sorted(roots, key=lambda root: -len(roots[root].text))
    found = {name: root for root in longest_first for name in roots[root].holds}
    return dict(sorted((found | {root: root for root in roots}).items()))


def root_schemas(schemas: SchemaSet, catalog: ir.Catalog) -> dict[str, RootSchema]:
    """Return each root's schema by name. A type that no root holds counts as a root."""
    by_place = {catalog[name].place: name for name in catalog.names}
    names = {d.node: by_place[d.node.place] for d in schemas.definitions}
    uses = {node: targets(node) for node in names}
    roots = [d.node for d in schemas.definitions if d.is_root]
    held = set(graph.reachable(roots, uses.__getitem__))
    for group in reversed(graph.components(names, uses.__getitem__)):
        if group[0] not in held:
            roots.append(min(group, key=names.__getitem__))
            held.update(graph.reachable(group, uses.__getitem__))
    return {
        names[d.node]: _root_schema(
            d, graph.reachable([d.node], uses.__getitem__), names
        )
        for d in sorted(schemas.definitions, key=lambda d: names[d.node])
        if d.node in roots
    }


def _root_schema(
    root: Definition, used: list[Node], names: dict[Node, str]
) -> RootSchema:
    def reference(target: Node) -> str:
        home = (
            "" if target.owner is root.node else f"/$defs/{quote(names[target.owner])}"
        )
        return f"#{home}{fragment(target)}"

    head = {"$schema": LATEST}
    if urlsplit(root.identifier).scheme:
        head["$id"] = root.identifier.rstrip("#")
    title = {"title": names[root.node]}
    document = head | title | to_json(root.node, reference) | title
    if others := sorted(used[1:], key=names.__getitem__):
        document["$defs"] = {names[node]: to_json(node, reference) for node in others}
    plain, overlay = plain_document(document)
    holds = [names[node] for node in others]
    return RootSchema(_text(plain), _text(overlay) if overlay else None, holds)


def _text(document: dict[str, Any]) -> str:
    text = json.dumps(document, indent=2, ensure_ascii=False)
    return re.sub(r"[^\n -~]", _escaped_if_hidden, text) + "\n"


def _escaped_if_hidden(found: re.Match[str]) -> str:
    character = found[0]
    is_visible = printable(character) == character
    return character if is_visible else json.dumps(character)[1:-1]
