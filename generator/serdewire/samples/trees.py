"""Reading, walking and comparing the trees that ``runtime.trees`` builds."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from ..runtime.errors import step, steps_of
from ..runtime.trees import GONE as GONE
from ..runtime.trees import Path as Path
from ..runtime.trees import Raw as Raw
from ..runtime.trees import put as put
from ..runtime.trees import to_text as to_text
from ..runtime.values import from_pairs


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
