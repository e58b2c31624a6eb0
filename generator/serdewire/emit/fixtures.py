"""``_fixtures.json``: each type's recipe, in the form that ``runtime.bundled`` reads.

A part that is long enough is stored once, under a digest of its text. So the file grows
with the schema and not with the number of cases, and an edit changes only a few lines.
"""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from ..common.graph import digest, reachable
from ..common.writing import MARKER
from ..runtime.trees import GONE

_LONGEST_INLINE = 48
_KEY_LENGTH = 12
_PLAIN = frozenset({str, int, bool, type(None)})
# Users' text cannot look like this, since the quotes in it are escaped.
_REFERENCE = re.compile(r'\["see","(\w+)"\]')
_scalar = lru_cache(maxsize=2**14, typed=True)(json.dumps)


class Writer:
    """Writes recipes. ``parts`` are the shared parts of texts that were written earlier."""

    def __init__(self, parts: Mapping[str, str]) -> None:
        self._keys = {text: key for key, text in parts.items()}
        # Recipes share their parts, so these are found by identity, and kept alive.
        self._written: dict[int, tuple[Any, str]] = {}

    def document(self, texts: Mapping[str, str]) -> tuple[str, dict[str, str]]:
        """Return the file that holds each type's text, and the shared parts that it uses."""
        known = {key: text for text, key in self._keys.items()}
        types = ",\n".join(f'"{name}": {text}' for name, text in texts.items())
        used = reachable(
            _REFERENCE.findall(types), lambda key: _REFERENCE.findall(known[key])
        )
        parts = {key: known[key] for key in sorted(used)}
        shared = ",\n".join(f'"{key}": {text}' for key, text in parts.items())
        document = (
            f'{{"$comment": "{MARKER}",\n'
            f'"types": {{\n{types}\n}},\n"shared": {{\n{shared}\n}}}}\n'
        )
        return document, parts

    def text(self, part: Any) -> str:
        """Return the text of a recipe, or of any part of one."""
        if not isinstance(part, (dict, list, tuple)):
            if type(part) is float:  # The cache would take -0.0 for 0.0.
                return repr(part)
            return '["gone"]' if part is GONE else _scalar(part)
        if written := self._written.get(id(part)):
            return written[1]
        text = self._object(part) if isinstance(part, dict) else self._call(part)
        if len(text) > _LONGEST_INLINE:
            key = self._keys.get(text) or digest(text)[:_KEY_LENGTH]
            self._keys[text], text = key, f'["see","{key}"]'
        self._written[id(part)] = part, text
        return text

    def _object(self, part: dict[str, Any]) -> str:
        members = [
            (
                _member(key, item)
                if type(item) in _PLAIN
                else f"{_scalar(key)}:{self.text(item)}"
            )
            for key, item in part.items()
        ]
        return f"{{{','.join(members)}}}"

    def _call(self, part: Any) -> str:
        """Write a list or a named tuple, without the arguments that have their default."""
        end = len(part)
        for default in reversed(getattr(part, "_field_defaults", {}).values()):
            if part[end - 1] != default:
                break
            end -= 1
        texts = [
            _scalar(item) if type(item) in _PLAIN else self.text(item)
            for item in (type(part).__name__, *part[:end])
        ]
        return f"[{','.join(texts)}]"


@lru_cache(maxsize=2**14, typed=True)
def _member(key: str, item: Any) -> str:
    return f"{_scalar(key)}:{_scalar(item)}"
