"""The data files of a generated package, read when first needed."""

from __future__ import annotations

import json
import pkgutil
from collections.abc import Callable
from functools import cache
from typing import Any

from .cases import Case
from .codec import Codec
from .probes import Edit, Probe, Recipe, make_cases
from .trees import GONE, Raw, Twice

_PACKAGE = __name__.rsplit(".", 2)[0]


def _read(name: str) -> dict[str, Any]:
    document: dict[str, Any] = json.loads(pkgutil.get_data(_PACKAGE, name) or b"")
    return document


def schema() -> dict[str, Any]:
    return _read("_schema.json")


@cache
def _fixtures() -> dict[str, Any]:
    return _read("_fixtures.json")


def has_fixtures(name: str) -> bool:
    return name in _fixtures()["types"]


@cache
def _shared(key: str) -> Any:
    return _restored(_fixtures()["shared"][key])


_CONSTRUCTORS: dict[str, Callable[..., Any]] = {
    "list": lambda *items: list(items),
    "gone": lambda: GONE,
    "see": _shared,
    **{cls.__name__: cls for cls in (Edit, Probe, Raw, Recipe, Twice)},
}


def _restored(stored: Any) -> Any:
    """In ``_fixtures.json``, an array is the name of a constructor and its arguments."""
    if isinstance(stored, dict):
        return {key: _restored(item) for key, item in stored.items()}
    if isinstance(stored, list):
        return _CONSTRUCTORS[stored[0]](*map(_restored, stored[1:]))
    return stored


@cache
def cases(name: str, codec: Codec[Any]) -> list[Case]:
    return make_cases(name, codec, _restored(_fixtures()["types"][name]))
