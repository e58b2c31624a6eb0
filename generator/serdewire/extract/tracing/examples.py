"""Choosing the values that the gate and the fixtures use at a hand-written place."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from ...probing.defaults import holds_now
from ...samples import trees
from ..translate.drafts import Schema, branches_of, choices_of, serde_keys
from .evidence import Node, Place, Seen, distinct, kind_of, returns, text_of

_LONGEST = 2000
_MOST_SCALARS = 4


def choose(
    place: Place, schema: Schema, resembles: Callable[[Schema, Any], bool]
) -> list[Any]:
    """Return values that Rust writes back as they are, and one of each form that it only reads.

    They are the same in every run: none holds the time, or a list that may be in any order.
    """
    steady = place.written_afresh()
    # What the tracer found is odd, so it stands in only where Rust built nothing.
    groups = _kept(place, place.accepted, steady) | _kept(place, place.built, steady)
    found = [value for nodes in groups.values() for value in few(_ordered(nodes))]
    for branch in branches_of(schema):
        edges = (branch[key] for key in ("minimum", "maximum") if key in branch)
        found += [n for n in edges if place.is_read and _is_kept(place, n)]
        if serde_keys(branch).get("only") == "read":
            taken = (value for value in place.taken() if resembles(branch, value))
            found += distinct(value for value in taken if value)[:1]
        elif "deserialize_with" in serde_keys(branch):
            taken = (v for v in place.taken() if kind_of(v) == branch.get("type"))
            found += distinct(value for value in taken if value)[:1]
    constants = [
        part.get("enum", [part.get("const", ...)]) for part in choices_of(schema)
    ]
    listed = [value for values in constants for value in values]
    return [
        json.loads(text_of(value))
        for value in distinct(found)
        if not any(trees.same(value, constant) for constant in listed)
    ]


def _kept(place: Place, values: list[Seen], steady: set[str]) -> dict[Any, list[Node]]:
    """Return those values that can be examples, by their variant and their JSON type."""
    groups: dict[Any, list[Node]] = defaultdict(list)
    for seen in values:
        node = seen.output or seen.input
        if node is None or seen.is_skipped or holds_now(node.value):
            continue
        if seen.output is None or text_of(node.value) in steady:
            if not place.is_read or _is_kept(place, node.value):
                groups[seen.variant, node.kind].append(node)
    return groups


def _is_kept(place: Place, value: Any) -> bool:
    seen = place.send(value)
    return seen is not None and not seen.is_skipped and returns(place.send, value)


def _ordered(nodes: list[Node]) -> list[Any]:
    """Return the values, without those whose order may be a hash set's if there are others."""

    def has_order(node: Node) -> bool:
        return all(p.call != "seq" or len(distinct(p.value)) < 2 for p in node.walk())

    return [node.value for node in list(filter(has_order, nodes)) or nodes]


def few(values: Iterable[Any]) -> list[Any]:
    """Return the shortest of some values, and the longest that is not too long.

    Scalars are short, so some that lie between those come too.
    """
    found = distinct(values)
    found = found[:1] + [
        value for value in found[1:] if len(text_of(value)) <= _LONGEST
    ]
    if not found or kind_of(found[0]) in ("array", "object"):
        return found[:1] + found[1:][-1:]
    return found[: _MOST_SCALARS - 1] + found[_MOST_SCALARS - 1 :][-1:]
