"""Which records are checked, and against which type."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from typing import Any

from .. import ir
from ..runtime import DecodeError
from ..samples import trees
from ..samples.sites import Sites
from ..table import Codecs


def selector(where: Mapping[str, str]) -> Callable[[Any], bool]:
    """Return the test for ``--where``. A key is a name, ``a.b``, or a JSON pointer."""

    def member(data: Any, key: str) -> Any:
        if isinstance(data, dict) and key in data:
            return data[key]
        pointer = key if key.startswith("/") else "/" + key.replace(".", "/")
        return trees.get(data, trees.path_of(data, pointer))

    def selects(data: Any) -> bool:
        for key, wanted in where.items():
            value = member(data, key)
            if value != wanted:
                is_scalar = value is None or isinstance(value, int | float)
                if not is_scalar or json.dumps(value) != wanted:
                    return False
        return True

    return selects


def candidates(catalog: ir.Catalog) -> list[str]:
    """Return the types that a record may be, if none is named."""
    return [n for n in catalog.names if catalog[n].is_root] or list(catalog.names)


def by_tags(
    catalog: ir.Catalog, names: list[str], where: Mapping[str, str]
) -> list[str]:
    """Return the types whose tag ``--where`` asks for."""
    return [
        name
        for name in names
        for field in catalog[name].fields
        if field.is_tag and where.get(field.key) == str(field.tag_value)
    ]


def best_fit(codecs: Codecs, names: list[str], data: Any, *, exact: bool) -> str | None:
    """Return the type that knows most of a record's keys. If ``exact``, it must decode it."""
    sites, scores = Sites(codecs.catalog), {}
    for name in names:
        known = sites.count_fields(codecs.catalog[name].shape, data)
        if known or not isinstance(data, dict):
            try:
                codecs.shape(name).decode(data)
                scores[name] = known, True
            except DecodeError:
                if not exact and known > 1:
                    scores[name] = known, False
    return max(scores, key=scores.__getitem__, default=None)
