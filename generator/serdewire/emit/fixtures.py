"""``_fixtures.json``: each type's recipe, in the form that ``runtime.bundled`` reads.

A part that is long enough is stored once, under a digest of its text. So the file grows
with the schema and not with the number of cases, and an edit changes only a few lines.
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from ..common.graph import digest
from ..common.writing import MARKER
from ..runtime.probes import Recipe
from ..runtime.trees import GONE

_LONGEST_INLINE = 48
_KEY_LENGTH = 12
_scalar = lru_cache(maxsize=2**14, typed=True)(json.dumps)


def document(recipes: Mapping[str, Recipe]) -> str:
    writer = _Writer()
    types = [f'"{name}": {writer.text(recipe)}' for name, recipe in recipes.items()]
    shared = [f'"{key}": {text}' for text, key in writer.shared.items()]
    sections = [",\n".join(lines) for lines in (types, sorted(shared))]
    return (
        f'{{"$comment": "{MARKER}",\n'
        f'"types": {{\n{sections[0]}\n}},\n"shared": {{\n{sections[1]}\n}}}}\n'
    )


class _Writer:
    def __init__(self) -> None:
        self.shared: dict[str, str] = {}
        self._texts: dict[int, str] = (
            {}
        )  # By identity, since recipes share their parts.

    def text(self, part: Any) -> str:
        if not isinstance(part, (dict, list, tuple)):
            if type(part) is float:  # The cache would take -0.0 for 0.0.
                return repr(part)
            return '["gone"]' if part is GONE else _scalar(part)
        if id(part) not in self._texts:
            text = self._whole(part)
            if len(text) > _LONGEST_INLINE:
                key = self.shared.get(text) or digest(text)[:_KEY_LENGTH]
                self.shared[text], text = key, f'["see","{key}"]'
            self._texts[id(part)] = text
        return self._texts[id(part)]

    def _whole(self, part: Any) -> str:
        if isinstance(part, dict):
            members = (f"{_scalar(k)}:{self.text(v)}" for k, v in part.items())
            return f"{{{','.join(members)}}}"
        items = list(part)
        defaults = list(getattr(part, "_field_defaults", {}).values())
        while defaults and items[-1] == defaults.pop():
            items.pop()
        return f'["{type(part).__name__}"{"".join("," + self.text(i) for i in items)}]'
