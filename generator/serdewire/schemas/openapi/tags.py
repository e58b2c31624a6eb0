"""The helpers that rewrite a ``discriminator``, on a union or on a parent.

A tag is a value of the property that a discriminator names.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ...common import graph
from ...errors import Notice, Place
from ..dialects import DOCUMENTATION
from ..nodes import Definition, Node
from .nullable import NULLABLE

DISCRIMINATOR = "discriminator"
UNIONS = ("oneOf", "anyOf")

AnnotationsAt = Callable[[Place], dict[str, Any]]
"""Removes and returns an overlay's annotations for a schema that the rewriting adds."""


@dataclass
class Discriminator:
    """``mapping`` has each tag's schema, and ``default`` the one for any other tag or none.

    Both are filled in as references are resolved.
    """

    key: str
    place: Place
    mapping: dict[str, Node] = field(default_factory=dict)
    default: Node | None = None


def applied_nodes(node: Node) -> list[Node]:
    """Return a node and all that it includes through ``$ref`` and ``allOf``."""
    return graph.reachable(
        [node], lambda n: [*([n.ref] if n.ref else []), *n.under("allOf")]
    )


def own_parts(node: Node) -> list[Node]:
    """Return a node and the parts of its ``allOf``, without following references."""
    return graph.reachable([node], lambda n: n.under("allOf"))


def branches_of(node: Node) -> list[Node]:
    """Return the branches of a union. One that only lists conditions has none."""
    for keyword in UNIONS:
        branches = node.under(keyword)
        if any(n.ref or "properties" in n for b in branches for n in own_parts(b)):
            return branches
    return []


def has_only(node: Node, *keywords: str) -> bool:
    """Tell whether ``keywords`` and a ``$ref`` are all that constrain a node's values."""
    return node.keywords.keys() <= {*keywords, *DOCUMENTATION, "default"}


def properties_named(node: Node, key: str) -> list[Node]:
    return [
        n.get("properties")[key]
        for n in applied_nodes(node)
        if key in n.get("properties", ())
    ]


def allowed_tags(node: Node, key: str) -> list[Any] | None:
    """Return the tags that a schema allows by itself, or None if it does not list them."""
    return _intersection([_constants(p, ()) for p in properties_named(node, key)])


def _constants(node: Node, outer: tuple[Node, ...]) -> list[Any] | None:
    lists: list[list[Any] | None] = []
    for part in applied_nodes(node) if node not in outer else ():
        lists += [part.get("enum"), [part.get("const")] if "const" in part else None]
        for keyword in UNIONS:
            inner = [_constants(b, (*outer, node)) for b in part.under(keyword)]
            if inner and None not in inner:
                lists.append([value for values in inner for value in values or ()])
    return _intersection(lists)


def _intersection(lists: list[list[Any] | None]) -> list[Any] | None:
    given = [values for values in lists if values is not None]
    return [v for v in given[0] if all(v in g for g in given)] if given else None


def _as_key(tag: Any) -> str:
    """Spell a tag as a mapping must, whose keys are strings."""
    return tag if isinstance(tag, str) else json.dumps(tag)


def _letters(tag: Any) -> str:
    return re.sub(r"[\W_]", "", _as_key(tag)).casefold()


def is_required(node: Node, key: str) -> bool:
    return any(key in part.get("required", ()) for part in applied_nodes(node))


def require_tag(node: Node, key: str, tags: list[Any]) -> None:
    """Make a node accept only objects that have one of ``tags``."""
    own = allowed_tags(node, key)
    if own is None or any(tag not in tags for tag in own) or not is_required(node, key):
        rule = {"enum": tags} if tags[1:] else {"const": tags[0]}
        tag = Node(node.place, keywords=rule)
        part = Node(node.place, keywords={"properties": {key: tag}, "required": [key]})
        node.keywords["allOf"] = [*node.under("allOf"), part]


def exclude_tags(node: Node, key: str, tags: list[Any]) -> None:
    """Make a node refuse objects that have one of ``tags``."""
    own = allowed_tags(node, key)
    if not tags or (own is not None and not any(tag in own for tag in tags)):
        return
    tag = Node(node.place, keywords={"not": Node(node.place, keywords={"enum": tags})})
    if own is None and all(isinstance(value, str) for value in tags):
        # Decoding must refuse them too, or a faulty variant would be read as this one.
        tag.serde["try_from"] = {"except": tags}
        if not any(p.ref or "type" in p for p in properties_named(node, key)):
            tag.keywords["type"] = "string"
    part = Node(node.place, keywords={"properties": {key: tag}})
    node.keywords["allOf"] = [*node.under("allOf"), part]


class Rewriter:
    """The definitions that are being rewritten, and the questions asked about them."""

    def __init__(
        self,
        definitions: list[Definition],
        annotations_at: AnnotationsAt,
        notices: list[Notice],
    ) -> None:
        self.definitions, self.notices = definitions, notices
        self._annotations_at = annotations_at
        self.by_node = {definition.node: definition for definition in definitions}
        # OpenAPI names a schema in another file with a component that only refers to it.
        self._aliases = {
            d.node: d.node.ref
            for d in definitions
            if d.node.ref in self.by_node
            and has_only(d.node)
            and d.node.place.file != d.node.ref.place.file
        }
        self._names = {
            node: self.by_node[alias].key for alias, node in self._aliases.items()
        }

    def nodes(self) -> Iterator[Node]:
        for definition in list(self.definitions):
            yield from definition.node.walk()

    def is_alias(self, node: Node) -> bool:
        return node in self._aliases

    def resolved(self, node: Node) -> Node:
        """Return the schema that an alias stands for, or any other node itself."""
        chain = graph.reachable(
            [node], lambda n: [self._aliases[n]] if n in self._aliases else []
        )
        return chain[-1]

    def target(self, node: Node) -> Node | None:
        """Return what a node refers to, if it adds nothing to that."""
        parts = own_parts(node)
        targets = [part.ref for part in parts if part.ref]
        is_plain = all(has_only(part, "allOf", "type", NULLABLE) for part in parts)
        return self.resolved(targets[0]) if is_plain and len(targets) == 1 else None

    def name(self, node: Node) -> str | None:
        definition = self.by_node.get(node)
        return self._names.get(node, definition.key if definition else None)

    def new_node(self, place: Place, ref: Node | None = None) -> Node:
        return Node(place, ref=ref, serde=self._annotations_at(place))

    def define(self, key: str, place: Place, beside: Definition) -> Definition:
        node = self.new_node(place)
        self.by_node[node] = definition = Definition(key, node, beside.stem)
        self.definitions.insert(self.definitions.index(beside), definition)
        return definition

    def warn(self, place: Place, message: str) -> None:
        self.notices.append(Notice(place, message))

    def tags_of(
        self,
        member: Node,
        key: str,
        mapping: Mapping[str, Node],
        shared: Collection[Any],
        name: str | None = None,
    ) -> list[Any]:
        """Return the tags that select a member of a union, or nothing if none does.

        The mapping counts first, then tags that only this member allows, then its name.
        ``shared`` are the tags that other members allow too.
        """
        allowed = allowed_tags(member, key)
        mapped = [tag for tag, node in mapping.items() if self.resolved(node) is member]
        name = name or self.name(member)
        if allowed is None:
            if mapped:
                return [_typed(tag, member, key) for tag in mapped]
            return [name] if name and name not in mapping else []
        if tags := [tag for tag in allowed if _as_key(tag) in mapped]:
            return tags + [
                t for t in allowed if t not in shared and _as_key(t) not in mapping
            ]
        free = [tag for tag in allowed if _as_key(tag) not in mapping]
        if len(allowed) == 1 or all(tag not in shared for tag in free):
            return free
        if name in free:
            return [name]
        return [tag for tag in free if name and _letters(tag) == _letters(name)]


def _typed(tag: str, member: Node, key: str) -> Any:
    """Return a key of a mapping as the integer or boolean that its property holds."""
    types = [
        n.get("type") for p in properties_named(member, key) for n in applied_nodes(p)
    ]
    if "integer" in types and re.fullmatch(r"-?[0-9]{1,39}", tag):
        return int(tag)
    return tag == "true" if "boolean" in types and tag in ("true", "false") else tag


def is_null(branch: Node) -> bool:
    """Tell whether a branch of a union stands for null alone."""
    if branch.get("type") in ("null", ["null"]) or branch.get("enum") == [None]:
        return True
    return not branch.ref and "nullable" in branch and has_only(branch, "nullable")
