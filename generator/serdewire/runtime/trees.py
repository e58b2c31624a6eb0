"""Samples as trees: JSON values that may also repeat a key or hold raw text.

Trees share their parts, so they are never changed in place.
"""

from __future__ import annotations

import json
from typing import Any, NamedTuple, TypeAlias

from .base import quote
from .values import Repeated, from_pairs, pairs_of

Path: TypeAlias = tuple[str | int, ...]

GONE: Any = object()
"""Put this at a path to remove what is there."""

_CONSTANTS = {None: "null", True: "true", False: "false"}


class Twice(NamedTuple):
    """Put this at a key to write that key twice, both times with ``value``."""

    value: Any


class Raw(NamedTuple):
    """Text that goes into a sample as it is, such as ``1e2`` or ``-0``."""

    text: str


def to_text(tree: Any, known: dict[int, tuple[Any, str]] | None = None) -> str:
    """Return a tree as compact JSON text.

    ``known`` collects each object with its text, so that a shared one is written once.
    """
    if isinstance(tree, str):
        return quote(tree)
    if isinstance(tree, dict):
        known = {} if known is None else known
        if id(tree) not in known:
            members = [
                f"{quote(key)}:{quote(item) if type(item) is str else to_text(item, known)}"
                for key, item in pairs_of(tree)
            ]
            known[id(tree)] = tree, "{" + ",".join(members) + "}"
        return known[id(tree)][1]
    if isinstance(tree, list):
        return "[" + ",".join([to_text(item, known) for item in tree]) + "]"
    if type(tree) is int or type(tree) is float:
        return repr(tree)
    if tree is None or tree is True or tree is False:
        return _CONSTANTS[tree]
    return tree.text if isinstance(tree, Raw) else json.dumps(tree)


def put(tree: Any, path: Path, value: Any) -> Any:
    """Return a copy of ``tree`` with ``value`` at ``path``."""
    if not path:
        return value
    key = path[0]
    inner = put(tree[key], path[1:], value) if path[1:] else value
    if isinstance(key, int):
        return [*tree[:key], *([] if inner is GONE else [inner]), *tree[key + 1 :]]
    if isinstance(inner, Twice):
        return Repeated([*put(tree, (key,), inner.value).items(), (key, inner.value)])
    pairs = [(k, inner if k == key else item) for k, item in pairs_of(tree)]
    pairs += [] if key in tree else [(key, inner)]
    return from_pairs([pair for pair in pairs if pair[1] is not GONE])
