"""Reading a crate's source as the compiler prints it after macros and ``cfg``.

It has every attribute, and exactly the fields and variants that a build has.
Types inside functions are passed over, since nothing outside can name them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from tree_sitter import Node, Query, QueryCursor

from .attributes import Meta
from .model import OPAQUE, Type
from .scopes import RustPath, Scope
from .syntax import (
    RUST,
    expressions_of,
    metas_of,
    name_of,
    parse,
    parts_of,
    path_of,
    text_of,
    type_of,
)

_TYPES = ("struct_item", "enum_item", "type_item")
_OTHER_NAMES = ("const_item", "mod_item", "union_item", "trait_item")
_CHECKERS = ("validate", "garde", "schemars")
_SKIP_TESTS = Query(
    RUST, '(unary_expression "!" (call_expression arguments: (_) @arguments))'
)


@dataclass(kw_only=True)
class Declaration:
    """A type, a variant or a field. ``members`` are its variants or its fields.

    ``type`` is that of a field or an alias, as written. ``value`` is a discriminant.
    """

    name: str
    serde: tuple[Meta, ...]
    checks: tuple[Meta, ...]
    non_exhaustive: bool
    is_public: bool
    style: Literal["unit", "tuple", "struct"] = "unit"
    members: list[Declaration] = field(default_factory=list)
    type: Type = OPAQUE
    value: str = ""


class Expanded:
    """The types and modules of a crate, by their paths.

    ``derived`` has the impls that serde's derives wrote for each type, by their trait.
    ``has_errors`` tells that the parser stumbled somewhere, and ``types`` may lack some.
    """

    def __init__(self, crate: str, text: str) -> None:
        self.types: dict[RustPath, Declaration] = {}
        self.modules: dict[RustPath, Scope] = {}
        self.derived: dict[RustPath, dict[str, Node]] = {}
        file = parse(text)
        self.has_errors = file.has_error
        self._read_module((crate,), file)

    def skip_tests(self, path: RustPath) -> set[tuple[str, str]] | None:
        """Return the fields that a derived ``Serialize`` tests before it writes them.

        Each comes after the name of its variant, or "". None means that there is no such impl.
        """
        impl = self.derived.get(path, {}).get("Serialize")
        if impl is None:
            return None
        calls = QueryCursor(_SKIP_TESTS).captures(impl).get("arguments", [])
        return {
            (_variant_around(arguments), word.removeprefix("__field"))
            for arguments in calls
            for word in re.findall(r"\w+", text_of(arguments))[-1:]
        }

    def _read_module(self, module: RustPath, body: Node | None) -> None:
        scope = self.modules[module] = Scope()
        for node, attributes in _with_attributes(body):
            part = node.child_by_field_name
            name = name_of(part("name"))
            if node.type in (*_TYPES, *_OTHER_NAMES):
                scope.definitions.add(name)
            if node.type in _TYPES and _is_whole(node, attributes):
                self.types[*module, name] = _declaration(name, node, attributes)
            elif node.type == "mod_item":
                self._read_module((*module, name), part("body"))
            elif node.type == "const_item":
                self._read_derive(module, part("value"))
            elif node.type == "extern_crate_declaration":
                path = ("crate",) if name == "self" else ("", name)
                scope.imports[name_of(part("alias")) or name] = path
            elif node.type == "use_declaration":
                if "prelude_import" not in map(_attribute_name, attributes):
                    _read_import(scope, (), part("argument"))

    def _read_derive(self, module: RustPath, block: Node | None) -> None:
        """serde's derives put each impl into a constant, and call their crate ``_serde``."""
        for node in parts_of(block):
            trait = path_of(node.child_by_field_name("trait"))
            if node.type == "impl_item" and trait[0] == "_serde":
                name = path_of(node.child_by_field_name("type"))[-1]
                self.derived.setdefault((*module, name), {})[trait[-1]] = node


def _with_attributes(body: Node | None) -> Iterator[tuple[Node, list[Node]]]:
    """Yield each thing in a list, with its attributes and whatever else stands before it."""
    before: list[Node] = []
    for node in body.named_children if body else ():
        if node.type in ("attribute_item", "visibility_modifier", "ERROR"):
            before.append(node)
        elif not node.is_extra:
            yield node, before
            before = []


def _is_whole(node: Node, attributes: list[Node]) -> bool:
    return not any(part.has_error for part in (node, *attributes))


def _attribute_name(item: Node) -> str:
    if item.type != "attribute_item":
        return ""
    return text_of(parts_of(parts_of(item)[0])[0])


def _declaration(name: str, node: Node, before: list[Node]) -> Declaration:
    part = node.child_by_field_name
    attributes = [
        (kind, parts_of(item)[0].child_by_field_name("arguments"))
        for item in before
        if (kind := _attribute_name(item))
    ]
    serde = (tree for kind, tree in attributes if kind == "serde")
    marks = [
        p for p in (*before, *node.children[:1]) if p.type == "visibility_modifier"
    ]
    found = Declaration(
        name=name,
        serde=tuple(meta for tree in serde for meta in metas_of(tree)),
        checks=tuple(
            Meta(kind, nested=expressions_of(tree))
            for kind, tree in attributes
            if kind in _CHECKERS
        ),
        non_exhaustive="non_exhaustive" in map(_attribute_name, before),
        is_public="pub" in map(text_of, marks),
        value=text_of(part("value")),
    )
    if node.type in ("field_declaration", "type_item"):
        found.type = type_of(part("type"))
    elif node.type not in (*_TYPES, "enum_variant"):  # A tuple's field is a bare type.
        found.type = type_of(node)
    elif body := part("body"):
        is_tuple = body.type == "ordered_field_declaration_list"
        found.style = "tuple" if is_tuple else "struct"
        for position, (member, its_own) in enumerate(_with_attributes(body)):
            own = position if is_tuple else name_of(member.child_by_field_name("name"))
            found.members.append(_declaration(str(own), member, its_own))
    return found


def _read_import(scope: Scope, prefix: RustPath, node: Node | None) -> None:
    if node is None:
        return
    part = node.child_by_field_name
    if node.type == "use_list":
        for inner in parts_of(node):
            _read_import(scope, prefix, inner)
    elif node.type == "scoped_use_list":
        _read_import(scope, prefix + path_of(part("path")), part("list"))
    elif node.type == "use_wildcard":
        path = prefix + tuple(name for p in parts_of(node) for name in path_of(p))
        scope.globs.append(path or ("crate",))
    else:
        is_renamed = node.type == "use_as_clause"
        path = prefix + path_of(part("path") if is_renamed else node)
        if path[-1] == "self" and prefix:
            path = path[:-1]
        scope.imports[name_of(part("alias")) or path[-1]] = path


def _variant_around(node: Node) -> str:
    """Return the variant whose arm of ``match *self`` holds a node, or "" if none does."""
    arm = node
    while (arms := arm.parent) and (match := arms.parent):
        if arm.type == "match_arm":
            if text_of(match.child_by_field_name("value")) == "*self":
                pattern = parts_of(arm.child_by_field_name("pattern"))[0]
                return path_of(pattern.child_by_field_name("type"))[-1]
        arm = arms
    return ""
