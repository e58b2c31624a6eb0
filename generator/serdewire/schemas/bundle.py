"""Nodes back to JSON: as a self-contained bundle, or as a fingerprint."""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Iterable, Mapping
from operator import itemgetter
from typing import Any
from urllib.parse import quote

from ..common import graph
from ..runtime.errors import step
from .dialects import DOCUMENTATION, map_subschemas
from .nodes import Node
from .xserde import KEYWORD, ON_DEFINITIONS

WIDTHS = {
    **{f"int{n}": (-(2 ** (n - 1)), 2 ** (n - 1) - 1) for n in (8, 16, 32, 64, 128)},
    **{f"uint{n}": (0, 2**n - 1) for n in (8, 16, 32, 64, 128)},
    "int": (-(2**63), 2**63 - 1),
    "uint": (0, 2**64 - 1),
}


def to_json(
    node: Node,
    reference: Callable[[Node], str],
    *,
    docs: bool = True,
    serde: bool = True,
    only: Iterable[str] | None = None,
) -> Any:
    """Return a node as a 2020-12 schema in JSON.

    ``reference`` gives the text of a ``$ref`` from its target. ``docs`` and ``serde`` say
    whether documentation and ``x-serde`` are kept. With ``only``, the result has just
    those keywords of the node.
    """

    def convert(node: Node, keywords: Iterable[str], whole: bool = True) -> Any:
        if node.literal is False or (node.literal and not (serde and node.serde)):
            return node.literal
        out: dict[str, Any] = (
            {"$ref": reference(node.ref)} if whole and node.ref else {}
        )
        for keyword in keywords:
            if docs or keyword not in DOCUMENTATION:
                out[keyword] = map_subschemas(
                    keyword, node.keywords[keyword], whole_node
                )
        _add_width_bounds(out)
        kept = {k: v for k, v in node.serde.items() if docs or k not in ON_DEFINITIONS}
        if whole and serde and kept:
            out[KEYWORD] = kept
        return out

    def whole_node(node: Node, *_: object) -> Any:
        return convert(node, node.keywords)

    if only is None:
        return whole_node(node)
    return convert(node, [key for key in only if key in node], whole=False)


def _add_width_bounds(schema: dict[str, Any]) -> None:
    """Write an integer format's range as bounds, which every validator understands."""
    if schema.get("format") in WIDTHS and "integer" in schema.get("type", ()):
        low, high = WIDTHS[schema["format"]]
        schema["minimum"] = max(low, math.ceil(schema.get("minimum", low)))
        schema["maximum"] = min(high, math.floor(schema.get("maximum", high)))


def fragment(node: Node) -> str:
    """Return the part of a reference that leads from a node's owner to it."""
    return quote("".join(map(step, node.path)), safe="/~$")


def reference_in(names: Mapping[Node, str]) -> Callable[[Node], str]:
    """Return the function that spells a ``$ref`` into definitions with these names."""
    return lambda node: f"#/$defs/{quote(names[node.owner])}{fragment(node)}"


def targets(definition: Node) -> list[Node]:
    """Return the definitions that one refers to."""
    return list(dict.fromkeys(n.ref.owner for n in definition.walk() if n.ref))


def canonical(value: Any) -> str:
    """Return a schema as text in which keywords are sorted, but properties are not."""

    def ordered(value: Any, keeps_order: bool = False) -> Any:
        if isinstance(value, dict):
            pairs = [
                [key, ordered(item, key == "properties" and not keeps_order)]
                for key, item in value.items()
            ]
            return {"": pairs if keeps_order else sorted(pairs, key=itemgetter(0))}
        return [ordered(item) for item in value] if isinstance(value, list) else value

    return json.dumps(ordered(value))


class Fingerprints:
    """Digests of schemas, which follow references and leave documentation out.

    Recordings store these, so the way they are computed is part of that format.
    With ``labels``, a reference counts by its target's label as well as its content.
    """

    def __init__(
        self,
        keys: Mapping[Node, str],
        *,
        serde: bool = True,
        labels: Mapping[Node, str] | None = None,
    ) -> None:
        self._serde, self._labels = serde, labels or {}
        self._digests: dict[Node, str] = {}
        for group in graph.components(keys, targets):
            # The members of a cycle have no digests yet, so their names are used.
            self._digests.update({node: keys[node] for node in group})
            own = {node: self.of(node) for node in group}
            whole = graph.digest(*sorted(own.values()))
            self._digests.update({n: graph.digest(own[n], whole) for n in group})

    def __getitem__(self, definition: Node) -> str:
        return self._digests[definition]

    def of(self, node: Node, only: Iterable[str] | None = None) -> str:
        """Return the digest of any node, or of some of its keywords."""
        value = to_json(node, self._reference, docs=False, serde=self._serde, only=only)
        return graph.digest(canonical(value))

    def _reference(self, target: Node) -> str:
        label = self._labels.get(target.owner, "")
        return label + self._digests[target.owner] + fragment(target)
