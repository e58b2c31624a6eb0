"""``nullable: true``, as ordinary keywords that allow null."""

from __future__ import annotations

from ..dialects import DOCUMENTATION, type_names
from ..nodes import Node
from ..xserde import ON_PROPERTIES

NULLABLE = "nullable"

_ENUM_NAMES = ("x-enumNames", "x-enum-varnames")
# These may refuse null whatever ``type`` says.
_APPLICATORS = ("allOf", "anyOf", "oneOf", "not", "if", "const")
# These describe the place where a value stands, so they stay outside the union with null.
_OUTER_KEYWORDS = DOCUMENTATION - {"contentEncoding", *_ENUM_NAMES} | {"default"}


def allow_null(definition: Node) -> None:
    nodes = list(definition.walk())
    for node in nodes:
        if any(map(_says_only_nullable, node.under("allOf"))):
            node.keywords[NULLABLE] = True
        for branch in (*node.under("anyOf"), *node.under("oneOf")):
            # OpenAPI 3.0 has no type for null, and schemars writes this in its place.
            if _says_only_nullable(branch):
                branch.keywords["type"] = "null"
    for node in nodes:
        if not node.keywords.pop(NULLABLE, False):
            continue
        if node.ref or any(keyword in node for keyword in _APPLICATORS):
            _put_in_union_with_null(node)
        else:
            _add_null(node)


def _says_only_nullable(node: Node) -> bool:
    return not node.ref and node.keywords.keys() - _OUTER_KEYWORDS == {NULLABLE}


def _add_null(node: Node) -> None:
    types = type_names(node.get("type", "null"))
    if "null" not in types:
        node.keywords["type"] = [*types, "null"]
    elif "type" not in node and (implied := _implied_type(node)):
        node.keywords["type"] = [implied, "null"]
    if None not in (values := node.get("enum", [None])):
        node.keywords["enum"] = [*values, None]
        for keyword in _ENUM_NAMES:
            if isinstance(names := node.get(keyword), list):
                node.keywords[keyword] = [*names, ""]


def _implied_type(node: Node) -> str | None:
    """Return the type that is meant where ``type`` is left out, as OpenAPI often does."""
    if "properties" in node or "additionalProperties" in node:
        return "object"
    return "array" if "items" in node or "prefixItems" in node else None


def _put_in_union_with_null(node: Node) -> None:
    """Move what a node says into the first branch of an ``anyOf``, at the same place."""
    if node.get("const", False) is None:
        return
    inner = Node(node.place, ref=node.ref)
    for keyword in [k for k in node.keywords if k not in _OUTER_KEYWORDS]:
        inner.keywords[keyword] = node.keywords.pop(keyword)
    if "description" in node:
        inner.keywords["description"] = node.get("description")
    for key, value in list(node.serde.items()):
        is_own_alias = key == "alias" and isinstance(value, list)
        if not (is_own_alias or key in (*ON_PROPERTIES, "name")):
            inner.serde[key] = node.serde.pop(key)
    node.ref = None
    node.keywords["anyOf"] = [inner, Node(node.place, keywords={"type": "null"})]
