"""A ``discriminator`` on a parent, which its children extend with ``allOf``.

As a value, the parent ``Tool`` stands for the union of its descendants. So it is split:
``Tool`` becomes that union, and ``ToolBase`` keeps the properties that the children
inherit. ``ToolPlain`` is the variant for the parent's own tag. Any other tag is refused,
unless there is a ``defaultMapping``, since the properties that come with it would be lost.
"""

from __future__ import annotations

from typing import Any

from ...common import graph
from ..nodes import Definition, Node
from .nullable import NULLABLE
from .tags import (
    DISCRIMINATOR,
    UNIONS,
    Discriminator,
    Rewriter,
    allowed_tags,
    applied_nodes,
    branches_of,
    exclude_tags,
    own_parts,
    require_tag,
)
from .unions import single_tags_first

_UNION_ANNOTATIONS = ("name", "tagging", "other", "alias", "patch_body")


def split_parents(rewriter: Rewriter) -> None:
    _Parents(rewriter).split_all()


class _Parents:
    def __init__(self, rewriter: Rewriter) -> None:
        self._rewriter = rewriter
        self._children: dict[Node, list[Node]] = {}
        self._unions: dict[Node, Node] = {}  # By the parent that each stands for.
        self._on_base: set[Node] = set()  # References that are not moved to a union.
        self._discriminators: list[Discriminator] = [
            node.get(DISCRIMINATOR)
            for node in rewriter.nodes()
            if DISCRIMINATOR in node
        ]
        mapped = {
            rewriter.resolved(node)
            for discriminator in self._discriminators
            for node in discriminator.mapping.values()
        }
        for definition in rewriter.definitions:
            node = definition.node
            for part in own_parts(node)[1:]:
                if DISCRIMINATOR in part and not branches_of(part):
                    node.keywords[DISCRIMINATOR] = part.keywords.pop(DISCRIMINATOR)
            if node in mapped or self._may_be_child(definition):
                for parent in self._parents_of(node):
                    self._children.setdefault(parent, []).append(node)

    def _may_be_child(self, definition: Definition) -> bool:
        """Tell a child from an operation's body, and from another name for the parent."""
        node = definition.node
        if self._rewriter.target(node) is None:
            return not definition.is_body
        return not (definition.is_root or node.ref or NULLABLE in node)

    def _parents_of(self, node: Node) -> list[Node]:
        return [self._rewriter.resolved(n.ref) for n in own_parts(node) if n.ref]

    def split_all(self) -> None:
        rewriter = self._rewriter
        parents = [d.node for d in rewriter.definitions if DISCRIMINATOR in d.node]
        # An ancestor applies fewer nodes than its descendants, and so comes first.
        for node in sorted(parents, key=lambda node: len(applied_nodes(node))):
            if DISCRIMINATOR in node and branches_of(node):
                self._split_union(node)
            elif DISCRIMINATOR in node:
                self._split_hierarchy(node)
        for node in rewriter.nodes():
            if node.ref and node not in self._on_base:
                node.ref = self._unions.get(node.ref, node.ref)

    def _split(self, parent: Node) -> Node:
        """Give a parent's name to a new node, which is to be its union."""
        base = self._rewriter.by_node[parent]
        place = parent.place.child(DISCRIMINATOR)
        union = self._rewriter.define(base.key, place, base)
        union.is_root, union.identifier = base.is_root, base.identifier
        union.is_patch_body, base.is_patch_body = base.is_patch_body, False
        base.key = f"{parent.serde.get('name', base.key)} Base"
        base.is_root, base.identifier = False, ""
        for key in parent.serde.keys() & _UNION_ANNOTATIONS:
            union.node.serde[key] = parent.serde.pop(key)
        for keyword in ("title", "examples", "default", NULLABLE):
            if keyword in parent:
                union.node.keywords[keyword] = parent.keywords.pop(keyword)
        if "description" in parent:
            union.node.keywords["description"] = parent.get("description")
        self._unions[parent] = union.node
        return union.node

    def _keep_on_base(self, node: Node, parent: Node) -> None:
        """Mark the references by which ``node`` extends ``parent``, so that they stay there.

        Every other reference to the parent is later pointed at its union.
        """
        for part in own_parts(node):
            if part.ref and self._rewriter.resolved(part.ref) is parent:
                part.ref = parent
                self._on_base.add(part)

    def _add_base(self, branch: Node, parent: Node) -> None:
        """Give a branch the parent's properties, unless it extends the parent already."""
        if parent not in applied_nodes(branch) and any(
            "properties" in n or "required" in n for n in applied_nodes(parent)
        ):
            base = Node(branch.place, ref=parent)
            branch.keywords["allOf"] = [base, *branch.under("allOf")]
            self._on_base.add(base)

    def _split_union(self, parent: Node) -> None:
        """Split a parent that lists its children, which as written is a circular $ref."""
        branches = branches_of(parent)
        back_references = {
            node
            for branch in branches
            for node in applied_nodes(branch)
            if node.ref and self._rewriter.resolved(node.ref) is parent
        }
        if not back_references:
            return
        for node in back_references:
            self._keep_on_base(node, parent)
        union = self._split(parent)
        for keyword in (*UNIONS, DISCRIMINATOR):
            if keyword == DISCRIMINATOR or parent.under(keyword) == branches:
                union.keywords[keyword] = parent.keywords.pop(keyword)
        for branch in branches:
            self._add_base(branch, parent)

    def _split_hierarchy(self, top: Node) -> None:
        """Split a parent, and each of its descendants that has children of its own."""
        rewriter, key = self._rewriter, top.get(DISCRIMINATOR).key

        def children(node: Node) -> list[Node]:
            # A child that discriminates by another property heads its own hierarchy.
            own = node.get(DISCRIMINATOR)
            is_head = own is not None and (own.key != key or branches_of(node))
            return [] if is_head else self._children.get(node, [])

        hierarchy = graph.reachable([top], children)
        mapping = {
            tag: node
            for discriminator in self._discriminators
            for tag, node in discriminator.mapping.items()
            if discriminator.key == key and rewriter.resolved(node) in hierarchy
        } | top.get(DISCRIMINATOR).mapping
        mapped = dict.fromkeys(map(rewriter.resolved, mapping.values()))
        unrelated = [node for node in mapped if node not in hierarchy]
        default = top.get(DISCRIMINATOR).default
        default = default and rewriter.resolved(default)
        if not (hierarchy[1:] or unrelated):
            return
        tags = self._tags([*hierarchy, *unrelated], key, mapping)
        if default:
            tags[default] = []
        below = {n: graph.reachable([n], children) for n in hierarchy if children(n)}
        below[top] = [*hierarchy, *unrelated]
        variants = {
            node: self._variant(node, key, tags[node], node in below)
            for node in hierarchy
        }
        for parent, members in below.items():
            for child in children(parent):
                self._keep_on_base(child, parent)
            self._keep_inline_children_on_base(parent, key)
            union, by_branch = self._split(parent), {}
            for member in filter(tags.__getitem__, members):
                place = union.place.child("mapping", str(tags[member][0]))
                branch = rewriter.new_node(place, variants.get(member, member))
                if member in unrelated:
                    self._add_base(branch, top)
                    require_tag(branch, key, tags[member])
                by_branch[branch] = tags[member]
            if default and parent is top:
                by_branch[self._default_branch(default, union, key, by_branch)] = []
            union.keywords |= (
                {"oneOf": single_tags_first(by_branch)} if by_branch else {"enum": []}
            )
        self._retire_discriminators(hierarchy, key, variants)

    def _default_branch(
        self, default: Node, union: Node, key: str, others: dict[Node, list[Any]]
    ) -> Node:
        """Return the branch for the tags that the other branches do not take."""
        branch = self._rewriter.new_node(union.place.child("defaultMapping"), default)
        self._on_base.add(branch)
        taken = [tag for tags in others.values() for tag in tags]
        exclude_tags(branch if default in self._children else default, key, taken)
        return branch

    def _retire_discriminators(
        self, hierarchy: list[Node], key: str, variants: dict[Node, Node]
    ) -> None:
        """Remove a hierarchy's discriminators, and point other mappings at its variants."""
        rewriter = self._rewriter
        for node in hierarchy:
            own = node.get(DISCRIMINATOR)
            if own and own.key == key and not branches_of(node):
                del node.keywords[DISCRIMINATOR]
        for discriminator in self._discriminators:
            for tag, node in discriminator.mapping.items():
                if discriminator.key == key:
                    discriminator.mapping[tag] = variants.get(
                        rewriter.resolved(node), node
                    )

    def _tags(
        self, members: list[Node], key: str, mapping: dict[str, Node]
    ) -> dict[Node, list[Any]]:
        """Return each member's tags. The first member is the top of the hierarchy."""
        top, rewriter = members[0], self._rewriter
        allowed = {node: allowed_tags(node, key) for node in members}
        all_tags = [tag for node in members[1:] for tag in allowed[node] or ()]
        shared = [tag for tag in all_tags if all_tags.count(tag) > 1]
        tags = {}
        for node in members[1:]:
            inherited = (allowed[top] or []) if allowed[node] == allowed[top] else []
            tags[node] = rewriter.tags_of(node, key, mapping, shared + inherited)
            if not tags[node] and node not in self._children:
                message = (
                    f"no value of {key!r} selects this child of {rewriter.name(top)}"
                )
                rewriter.warn(node.place, f"{message}; add one to the mapping")
        taken = [tag for some in tags.values() for tag in some]
        own = allowed[top] or rewriter.tags_of(top, key, mapping, ())
        return {top: [tag for tag in own if tag not in taken]} | tags

    def _variant(self, node: Node, key: str, tags: list[Any], is_parent: bool) -> Node:
        """Return the definition of the values that have a member's own tags."""
        if tags and is_parent:
            base = self._rewriter.by_node[node]
            name = f"{node.serde.get('name', base.key)} Plain"
            place = node.place.child(DISCRIMINATOR, "propertyName")
            plain = self._rewriter.define(name, place, base).node
            plain.ref, node = node, plain
            self._on_base.add(plain)
        if tags:
            require_tag(node, key, tags)
        return node

    def _keep_inline_children_on_base(self, parent: Node, key: str) -> None:
        """Treat a schema that extends the parent and sets its own tag as a child."""
        for node in self._rewriter.nodes():
            if parent in self._parents_of(node) and any(
                key in part.get("properties", ()) for part in own_parts(node)
            ):
                self._keep_on_base(node, parent)
