"""serde's attributes on the variants of an enum: their names, skips and catch-all."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeGuard

from .. import ir
from ..errors import SerdewireError, suggest
from ..schemas.nodes import Node

_Apply = Callable[[list[Node], str], Any]
"""Returns the first value that some nodes give an ``x-serde`` key, and notes its use."""


@dataclass(frozen=True)
class VariantNames:
    """``names`` has each variant's names by the one that Rust reads, as ``other`` is given.

    ``branches`` has the schema of each variant that has one of its own. ``tag`` is the
    key that holds the name, if any does.
    """

    branches: Mapping[ir.Scalar, Node | None]
    names: Mapping[ir.Scalar, ir.Name[ir.Scalar]]
    other: ir.Scalar | None
    tag: str | None = None

    @cached_property
    def aliases(self) -> dict[str, ir.Scalar]:
        return ir.aliases_of(self.names.values())


def variant_names(
    holders: Sequence[Node],
    branches: Mapping[ir.Scalar, Node | None],
    tag: str | None = None,
    *,
    apply: _Apply,
) -> VariantNames:
    """Read the annotations of the nodes that make up an enum, and of its branches."""
    other = None
    for node in holders:
        if other is None and (other := node.serde.get("other")) is not None:
            _check_known(node, "other", other, branches)
    aliases: dict[ir.Scalar, list[str]] = {name: [] for name in branches}
    for alias, name in _aliases(holders, branches).items():
        aliases[name].append(alias)
    names = {
        name: ir.Name(_written_name(name, branch, apply), name, tuple(aliases[name]))
        for name, branch in branches.items()
    }
    return VariantNames(branches, names, other, tag)


def _aliases(
    holders: Sequence[Node], branches: Mapping[ir.Scalar, Node | None]
) -> dict[str, ir.Scalar]:
    """Return each alias with its variant's name."""
    given: list[tuple[Node, Any, list[str]]] = [
        (node, name, node.serde["alias"])
        for name, node in branches.items()
        if node and isinstance(node.serde.get("alias"), list)
    ]
    for node in holders:
        if isinstance(by_name := node.serde.get("alias"), dict):
            given += [(node, name, aliases) for name, aliases in by_name.items()]
    found: dict[str, ir.Scalar] = {}
    for node, name, aliases in given:
        _check_known(node, "alias", name, branches)
        for alias in aliases:
            if alias != name and (
                alias in branches or found.setdefault(alias, name) != name
            ):
                message = f"the alias {alias!r} also names another variant; remove it"
                raise SerdewireError(node.place, message)
    return found


def _written_name(name: ir.Scalar, branch: Node | None, apply: _Apply) -> ir.Scalar:
    if not is_branch(branch) or not (names := apply([branch], "rename")):
        return name
    if names["deserialize"] != name:
        message = (
            f'x-serde rename must have this variant\'s name, {name!r}, as "deserialize"'
        )
        raise SerdewireError(branch.place, message)
    return str(names["serialize"])


def with_skips(variant: ir.Variant, nodes: list[Node], apply: _Apply) -> ir.Variant:
    """Return a variant with the skips that its own schemas give it."""
    return replace(
        variant,
        skip_serializing=bool(apply(nodes, "skip_serializing")),
        skip_deserializing=bool(apply(nodes, "skip_deserializing")),
    )


def is_branch(node: Node | None) -> TypeGuard[Node]:
    """Tell a variant's own schema from that of a property whose enum has one value."""
    return node is not None and node.path[-2:-1] != ("properties",)


def _check_known(
    node: Node, key: str, name: Any, known: Mapping[ir.Scalar, Any]
) -> None:
    if name not in known:
        hint = suggest(str(name), map(str, known))
        message = f"x-serde {key} names {name!r}, which is not a variant; {hint}"
        raise SerdewireError(node.place, message)
