"""A ``discriminator`` beside ``oneOf`` or ``anyOf``: each branch gets its tag."""

from __future__ import annotations

from collections import Counter
from typing import Any, NamedTuple

from ...common import graph
from ..nodes import Node
from .tags import (
    DISCRIMINATOR,
    UNIONS,
    Discriminator,
    Rewriter,
    allowed_tags,
    branches_of,
    exclude_tags,
    has_only,
    is_null,
    is_required,
    own_parts,
    require_tag,
)


class _Tag(NamedTuple):
    """A discriminator's property, and the values of it that select one branch.

    The default branch is selected by anything but ``values``.
    """

    key: str
    values: list[Any]
    is_default: bool = False


def tag_unions(rewriter: Rewriter) -> None:
    """Rewrite the discriminators that are left once the parents are done."""
    found = {n: n.get(DISCRIMINATOR) for n in rewriter.nodes() if DISCRIMINATOR in n}
    wanted: dict[Node, _Tag] = {}
    for node, discriminator in found.items():
        if union := next(filter(branches_of, own_parts(node)), None):
            wanted |= _tags_by_branch(rewriter, union, discriminator)
        elif (target := _referred_union(rewriter, node)) is not None:
            # The union may have other users, so this node gets a union of its own.
            own = Node(node.place, keywords={"oneOf": [Node(node.place, ref=target)]})
            if by_branch := _tags_by_branch(rewriter, own, discriminator):
                node.ref, wanted = None, wanted | by_branch
                node.keywords.pop("allOf", None)
                node.keywords |= own.keywords
        else:
            _warn_if_it_selects(rewriter, node, discriminator)
    for node in found:
        del node.keywords[DISCRIMINATOR]
    _add_tags(rewriter, wanted)


def _add_tags(rewriter: Rewriter, wanted: dict[Node, _Tag]) -> None:
    users: dict[Node, list[Node]] = {}
    holders = {part: branch for branch in wanted for part in own_parts(branch)}
    for node in rewriter.nodes():
        if node.ref and not rewriter.is_alias(node):
            users.setdefault(rewriter.resolved(node.ref), []).append(
                holders.get(node, node)
            )
    tagged_node = {}
    for branch, tag in wanted.items():
        # The tag is added to the type itself, which so becomes the variant's class. If
        # that would change what it accepts elsewhere, the tag is added to the branch.
        target = rewriter.target(branch)
        tags_the_type = target in rewriter.by_node and all(
            wanted.get(user) == tag for user in users[target]
        )
        if target and tags_the_type and rewriter.by_node[target].is_named_by_body:
            tags_the_type = is_required(target, tag.key)
        tagged_node[branch] = target if target and tags_the_type else branch
    for branch, tag in wanted.items():
        restrict = exclude_tags if tag.is_default else require_tag
        restrict(tagged_node[branch], tag.key, tag.values)


def _referred_union(rewriter: Rewriter, node: Node) -> Node | None:
    """Return the union that a node refers to, if it adds only a discriminator."""
    rest = {key: value for key, value in node.keywords.items() if key != DISCRIMINATOR}
    target = rewriter.target(Node(node.place, keywords=rest, ref=node.ref))
    return target if target and branches_of(target) else None


def _warn_if_it_selects(
    rewriter: Rewriter, node: Node, discriminator: Discriminator
) -> None:
    if any(rewriter.resolved(t) is not node for t in discriminator.mapping.values()):
        message = "is ignored; it belongs beside oneOf or anyOf, or on a named schema"
        rewriter.warn(discriminator.place, message)


def _tags_by_branch(
    rewriter: Rewriter, union: Node, discriminator: Discriminator
) -> dict[Node, _Tag]:
    """Return the tags that a union's branches must get, and put the branches in order."""
    key, mapping = discriminator.key, discriminator.mapping
    written = branches_of(union)
    members = _members(rewriter, written, discriminator)
    default = discriminator.default and rewriter.resolved(discriminator.default)
    default_branch = default and (
        members.pop(default, None) or Node(union.place, ref=default)
    )
    allowed = [allowed_tags(member, key) for member in members]
    counts = Counter(repr(tag) for tags in allowed for tag in tags or ())
    if not default and None not in allowed and set(counts.values()) <= {1}:
        return {}  # Each branch has tags of its own already.
    shared = [t for tags in allowed for t in tags or () if counts[repr(t)] > 1]
    tags_by_branch = {}
    for member, branch in members.items():
        if branch is None:
            branch = Node(union.place, ref=member)
        # A branch that extends a named schema has that schema's tags.
        named = [rewriter.resolved(n.ref) for n in own_parts(member) if n.ref]
        is_unnamed = (
            member not in rewriter.by_node and allowed_tags(member, key) is None
        )
        schema = named[0] if is_unnamed and len(named) == 1 else member
        tags_by_branch[branch] = rewriter.tags_of(schema, key, mapping, shared)
        if not tags_by_branch[branch]:
            message = f"no value of {key!r} selects this branch; add one to the mapping"
            rewriter.warn(branch.place, message)
    selected = {str(tag).lower() for tags in tags_by_branch.values() for tag in tags}
    for tag, node in mapping.items():
        if tag.lower() not in selected and rewriter.resolved(node) is not default:
            message = "no branch of the union takes this tag, so it selects nothing"
            rewriter.warn(discriminator.place.child("mapping", tag), message)
    keyword = next(k for k in UNIONS if union.under(k) == written)
    union.keywords[keyword] = [
        *single_tags_first(tags_by_branch),
        *filter(None, [default_branch]),
        *filter(is_null, written),
    ]
    wanted = {b: _Tag(key, tags) for b, tags in tags_by_branch.items() if tags}
    if default_branch:
        taken = [tag for tags in tags_by_branch.values() for tag in tags]
        wanted[default_branch] = _Tag(key, taken, is_default=True)
    return wanted


def single_tags_first(tags_by_branch: dict[Node, list[Any]]) -> list[Node]:
    """Put the branches with exactly one tag first, where they form a tagged enum."""
    return sorted(
        tags_by_branch,
        key=lambda branch: (
            len(tags_by_branch[branch]) != 1,
            not tags_by_branch[branch],
        ),
    )


def _members(
    rewriter: Rewriter, branches: list[Node], discriminator: Discriminator
) -> dict[Node, Node | None]:
    """Return the schemas that a tag chooses between, each with its branch.

    A branch that is a plain union, and has no tag of its own, stands for its members.
    Those have no branch in the outer union yet.
    """
    mapped = {rewriter.resolved(node) for node in discriminator.mapping.values()}

    def inner(member: Node) -> list[Node]:
        own = member.get(DISCRIMINATOR, discriminator)
        is_plain = has_only(member, *UNIONS, "type", DISCRIMINATOR)
        if member in mapped or not is_plain or own.key != discriminator.key:
            return []
        return [rewriter.target(b) or b for b in branches_of(member) if not is_null(b)]

    found: dict[Node, Node | None] = {}
    for branch in branches:
        first = rewriter.target(branch) or branch
        for member in graph.reachable([first], inner) if not is_null(branch) else ():
            if not inner(member) and found.get(member) is None:
                is_inline = member in branch.walk() and member is not branch
                own = member if is_inline else None
                found[member] = branch if member is first else own
    return found
