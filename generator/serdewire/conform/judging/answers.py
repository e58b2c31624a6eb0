"""Python's answer to a case, and answers as trees that can be walked."""

from __future__ import annotations

from typing import Any

from ... import ir
from ...runtime import DecodeError, EncodeError
from ...runtime.cases import Case
from ...runtime.custom_reading import UNSENT
from ...runtime.values import pairs_of
from ...samples import trees
from ...samples.sites import Site, Sites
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
        shape, tree = codecs.catalog[case.type].shape, read_tree(case.input)
        is_unsendable = any(
            _cannot_be_sent(sites, site, error) for site in sites.of(shape, tree)
        )
        return (Unsendable if is_unsendable else Answer)(
            None, error.message, error.path
        )


def _cannot_be_sent(sites: Sites, site: Site, error: EncodeError) -> bool:
    """Tell whether an error comes from a variant or a field that goes one way at a site."""
    if error.message.endswith(UNSENT):
        return True
    if isinstance(site.shape, ir.Struct) and isinstance(site.value, dict):
        lacking = (f for f in site.shape.fields if f.key not in site.value)
        keys = (trees.pointer((f.key,)) for f in lacking if f.skip_serializing)
        if error.path.endswith(tuple(keys)):
            return True
    # An untagged enum reports only that no variant would write the value.
    variants = (variant for enum in sites.enums(site) for variant in enum.variants)
    return error.path == trees.pointer(site.path) and any(
        variant.skip_deserializing and variant.key is None for variant in variants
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
