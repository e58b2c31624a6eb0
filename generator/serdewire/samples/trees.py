"""Samples as trees: JSON values that may also repeat a key or hold raw text.

Trees are shared, so they are never changed in place.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

from ..runtime.errors import step, steps_of
from ..runtime.values import from_pairs, pairs_of

Path: TypeAlias = tuple[str | int, ...]

GONE: Any = object()
"""Put this at a path to remove what is there."""

_spell_scalar = json.JSONEncoder(ensure_ascii=False).encode


class Raw(NamedTuple):
    """Text that goes into a sample as it is, such as ``1e2`` or ``-0``."""

    text: str


def spell(tree: Any) -> str:
    """Return a tree as compact JSON text."""
    if isinstance(tree, dict):
        members = [
            f"{_spell_scalar(key)}:{spell(item)}" for key, item in pairs_of(tree)
        ]
        return "{" + ",".join(members) + "}"
    if isinstance(tree, list):
        return "[" + ",".join([spell(item) for item in tree]) + "]"
    if type(tree) is int or type(tree) is float:
        return repr(tree)
    return tree.text if isinstance(tree, Raw) else _spell_scalar(tree)


def pointer(path: Path) -> str:
    return "".join(map(step, path))


def get(tree: Any, path: Path) -> Any:
    """Return what stands at ``path``, or GONE."""
    for key in path:
        try:
            tree = tree[key] if isinstance(tree, dict | list) else GONE  # type: ignore[index]
        except (LookupError, TypeError):
            return GONE
    return tree


def put(tree: Any, path: Path, value: Any) -> Any:
    """Return a copy of ``tree`` with ``value`` at ``path``."""
    if not path:
        return value
    key = path[0]
    inner = put(tree[key], path[1:], value) if path[1:] else value
    if isinstance(key, int):
        return [*tree[:key], *([] if inner is GONE else [inner]), *tree[key + 1 :]]
    pairs = [(k, inner if k == key else item) for k, item in pairs_of(tree)]
    pairs += [] if key in tree else [(key, inner)]
    return from_pairs([pair for pair in pairs if pair[1] is not GONE])


def members(tree: Any) -> list[tuple[Any, Any]]:
    """Return the keys or indices of a container, each with its value."""
    if isinstance(tree, dict):
        return list(tree.items())
    return list(enumerate(tree)) if isinstance(tree, list) else []


def nodes(tree: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Yield every value of a tree, each before those inside it."""
    yield path, tree
    for key, item in members(tree):
        yield from nodes(item, (*path, key))


def path_of(tree: Any, text: str) -> Path:
    """Return the path that a JSON pointer spells, as far as ``tree`` can tell."""
    path: Path = ()
    for key in steps_of(text):
        is_index = isinstance(get(tree, path), list) and key.isdecimal()
        path = (*path, int(key) if is_index else key)
    return path


def _integer(text: str) -> int | Raw:
    return Raw(text) if text == "-0" or len(text) > 100 else int(text)


_read = json.JSONDecoder(
    object_pairs_hook=from_pairs,
    parse_int=_integer,
    parse_float=Raw,
    parse_constant=Raw,
).decode


def read(text: str | bytes) -> Any:
    """Return the tree of JSON text, with each float as it is spelled, or GONE."""
    try:
        return _read(text) if isinstance(text, str) else GONE
    except (ValueError, RecursionError):
        return GONE


def same(a: Any, b: Any) -> bool:
    """Tell whether two trees are one value, whatever their spelling and key order."""
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(same(a[key], b[key]) for key in a)
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(same, a, b))
    a, b = (float(v.text) if isinstance(v, Raw) else v for v in (a, b))
    return (type(a) is bool) == (type(b) is bool) and bool(a == b)
