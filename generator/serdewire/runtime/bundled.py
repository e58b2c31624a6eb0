"""The data files of a generated package, read when first needed."""

from __future__ import annotations

import json
import pkgutil
from collections.abc import Collection
from functools import cache
from typing import Any

from .cases import Case

_PACKAGE = __name__.rsplit(".", 2)[0]


def _read(name: str) -> bytes:
    return pkgutil.get_data(_PACKAGE, name) or b""


def schema() -> dict[str, Any]:
    bundle: dict[str, Any] = json.loads(_read("_schema.json"))
    return bundle


@cache
def _cases() -> dict[str, list[Case]]:
    found: dict[str, list[Case]] = {}
    for line in _read("_fixtures.jsonl").splitlines()[1:]:  # After the marker.
        case = Case.from_dict(json.loads(line))
        found.setdefault(case.type, []).append(case)
    return found


def cases(name: str, names: Collection[str]) -> list[Case]:
    if name not in names:
        raise KeyError(f"no type is called {name!r}; codecs.NAMES lists them")
    return _cases().get(name, [])
