"""Validating samples, which are many and have most of their parts in common."""

from __future__ import annotations

import json
from typing import Any

from .. import ir
from ..runtime import Validator, Violation

_MOST_REMEMBERED = 300_000


class SampleValidator:
    """Checks each part once, in whichever samples of whichever types it stands.

    The validator remembers its verdicts by the identity of a value. So equal parts are
    made one object here, which is kept for as long as the verdicts are. So are
    equal schemas, which a schema with no name for them may repeat hundreds of times.
    """

    def __init__(self, catalog: ir.Catalog) -> None:
        self._validator = Validator(lambda: self._interned(catalog.bundle))
        self._parts: dict[Any, Any] = {}
        self._verdicts: dict[Any, bool] = {}

    def violations(self, name: str, text: str) -> list[Violation]:
        """Return every way in which JSON text breaks the schema of the type ``name``."""
        if len(self._parts) + len(self._verdicts) > _MOST_REMEMBERED:
            self._parts, self._verdicts = {}, {}
        value = self._interned(json.loads(text))
        return self._validator.in_python(name, value, self._verdicts)

    def _interned(self, value: Any) -> Any:
        key: Any
        if type(value) is dict:
            value = {name: self._interned(item) for name, item in value.items()}
            key = dict, *value, *map(id, value.values())
        elif type(value) is list:
            value = list(map(self._interned, value))
            key = list, *map(id, value)
        else:
            key = type(value), value
        return self._parts.setdefault(key, value)
