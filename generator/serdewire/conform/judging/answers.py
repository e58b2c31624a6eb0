"""Python's answer to a case, and answers as trees that can be walked."""

from __future__ import annotations

from typing import Any

from ... import ir
from ...runtime import DecodeError, EncodeError
from ...runtime.cases import Case
from ...runtime.custom_reading import UNSENT
from ...runtime.values import pairs_of
from ...samples import trees
from ...samples.sites import Sites
from ...table import Codecs
from ..report import Answer

_DEEPEST_TREE = 400


class Unsendable(Answer):
    """Python read the input, but Rust could not: it needs a field or lacks a variant."""

    __slots__ = ()


def python_answer(codecs: Codecs, sites: Sites, case: Case) -> Answer:
    codec = codecs[case.type]
    try:
        return Answer(codec.to_json(codec.from_json(case.input)))
    except DecodeError as error:
        return Answer(None, error.message, error.path)
    except EncodeError as error:
        is_unsendable = error.message == UNSENT or any(
            field.skip_serializing and field.key not in site.value
            for site in sites.of(codecs.catalog[case.type].shape, read_tree(case.input))
            if isinstance(site.shape, ir.Struct) and isinstance(site.value, dict)
            for field in site.shape.fields
            if error.path.endswith(trees.pointer((field.key,)))
        )
        return (Unsendable if is_unsendable else Answer)(
            None, error.message, error.path
        )


def read_tree(text: str | bytes) -> Any:
    """Return the tree of JSON text, or GONE if it has none that we can walk."""
    tree = trees.read(text)
    level = [tree] if _brackets(text) >= _DEEPEST_TREE - 1 else []
    for _ in range(_DEEPEST_TREE):
        if not level:
            return tree
        level = [item for value in level for item in _items(value)]
    return trees.GONE


def _brackets(text: str | bytes) -> int:
    return text.count("[") + text.count("{") if isinstance(text, str) else 0


def _items(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return [item for _, item in pairs_of(value)]
    return value if isinstance(value, list) else []
