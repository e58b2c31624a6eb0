"""The further names under which an enum's variants are read: aliases, and a catch-all."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeGuard

from .. import ir
from ..errors import SerdewireError, suggest
from ..schemas.nodes import Node


@dataclass(frozen=True)
class VariantNames:
    """``aliases`` maps each alias to its variant's name, and ``other`` names the catch-all.

    ``branches`` has the schema of each variant that has one of its own. ``tag`` is the
    key that holds the name, if any does. ``rust_names`` is as for ``ir.Enum``.
    """

    branches: Mapping[ir.Scalar, Node | None]
    aliases: Mapping[str, ir.Scalar]
    other: ir.Scalar | None
    tag: str | None = None
    rust_names: tuple[tuple[ir.Scalar, str], ...] = ()

    def aliases_of(self, name: ir.Scalar) -> tuple[str, ...]:
        return tuple(alias for alias, own in self.aliases.items() if own == name)


def variant_names(
    holders: Sequence[Node],
    branches: Mapping[ir.Scalar, Node | None],
    tag: str | None = None,
    *,
    apply: Callable[[list[Node], str], Any],
) -> VariantNames:
    """Read the annotations of the nodes that make up an enum, and of its branches."""
    given: list[tuple[Node, Any, list[str]]] = [
        (node, name, node.serde["alias"])
        for name, node in branches.items()
        if node and isinstance(node.serde.get("alias"), list)
    ]
    other = None
    for node in holders:
        if isinstance(by_name := node.serde.get("alias"), dict):
            given += [(node, name, aliases) for name, aliases in by_name.items()]
        if other is None and (other := node.serde.get("other")) is not None:
            _check_known(node, "other", other, branches)
    found: dict[str, ir.Scalar] = {}
    for node, name, aliases in given:
        _check_known(node, "alias", name, branches)
        for alias in aliases:
            if alias != name and (
                alias in branches or found.setdefault(alias, name) != name
            ):
                message = f"the alias {alias!r} also names another variant; remove it"
                raise SerdewireError(node.place, message)
    rust_names = []
    for name, branch in branches.items():
        if is_branch(branch) and (names := apply([branch], "rename")):
            if names["deserialize"] != name:
                message = f'x-serde rename must have this variant\'s name, {name!r}, as "deserialize"'
                raise SerdewireError(branch.place, message)
            rust_names.append((name, written := names["serialize"]))
            if written not in branches:
                found.setdefault(written, name)
    return VariantNames(branches, found, other, tag, tuple(rust_names))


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
