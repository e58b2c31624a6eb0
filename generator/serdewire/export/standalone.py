"""The 2020-12 schemas of an export: a whole one for each root, a small one for each type."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import quote, urlsplit

from .. import ir
from ..common import graph
from ..schemas.bundle import fragment, targets, to_json
from ..schemas.dialects import LATEST
from ..schemas.nodes import Definition, Node, SchemaSet
from ..schemas.xserde import KEYWORD
from .filenames import definition_paths
from .json_text import json_text
from .plain import plain_document


class RootSchema(NamedTuple):
    """The texts of a schema file and its overlay, and the named types under ``$defs``."""

    text: str
    overlay: str | None
    definitions: list[str]


def holding_roots(roots: dict[str, RootSchema]) -> dict[str, str]:
    """Return, for each named type, the root with the shortest schema that holds it."""
    longest_first = sorted(roots, key=lambda root: -len(roots[root].text))
    found = {name: root for root in longest_first for name in roots[root].definitions}
    return dict(sorted((found | {root: root for root in roots}).items()))


def _names(schemas: SchemaSet, catalog: ir.Catalog) -> dict[Node, str]:
    by_place = {catalog[name].place: name for name in catalog.names}
    return {d.node: by_place[d.node.place] for d in schemas.definitions}


def definition_files(schemas: SchemaSet, catalog: ir.Catalog) -> dict[str, str]:
    """Return a file for each named type. It refers to the others, so none is repeated."""
    names = _names(schemas, catalog)
    paths = definition_paths(names.values())

    def reference(target: Node) -> str:
        file = quote(PurePosixPath(paths[names[target.owner]]).name)
        return f"{file}#{fragment(target)}" if target.path else file

    def text(node: Node) -> str:
        head = {"$schema": LATEST, "$id": reference(node)}
        return _text(head | _titled(node, names[node], reference))

    return {paths[name]: text(node) for node, name in names.items()}


def _titled(node: Node, name: str, reference: Callable[[Node], str]) -> dict[str, Any]:
    """Return a definition with its type's name as its title, which stands first."""
    schema: dict[str, Any] | bool = to_json(node, reference)
    if isinstance(schema, bool):
        schema = {} if schema else {"not": {}}
    title: dict[str, Any] = {"title": name}
    return title | schema | title


def root_schemas(schemas: SchemaSet, catalog: ir.Catalog) -> dict[str, RootSchema]:
    """Return each root's schema by name. A type that no root holds counts as a root."""
    names = _names(schemas, catalog)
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
    document = head | _titled(root.node, names[root.node], reference)
    if others := sorted(used[1:], key=names.__getitem__):
        document["$defs"] = {names[node]: to_json(node, reference) for node in others}
    plain, overlay = plain_document(document)
    definitions = [names[node] for node in others]
    return RootSchema(_text(plain), _text(overlay) if overlay else None, definitions)


def constants_file(catalog: ir.Catalog) -> str | None:
    """Return a schema that defines no type, and has the constants that belong to none."""
    constants: dict[str, Any] = {}
    for name, value, doc, is_deprecated in catalog.constants.free:
        constants[name] = {"const": value}
        if doc:
            constants[name]["description"] = doc
        if is_deprecated:
            constants[name]["deprecated"] = True
    document = {"$schema": LATEST, KEYWORD: {"constants": constants}, "$defs": {}}
    return _text(document) if constants else None


def _text(document: dict[str, Any]) -> str:
    return json_text(document, indent=2) + "\n"
