"""The line of a schema file on which a JSON pointer's value starts."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..common.textfiles import read_text
from ..common.yaml_text import Located, is_yaml
from ..errors import Place, SerdewireError
from ..runtime.errors import steps_of
from .files import parse_yaml

_PUNCTUATION = re.compile(r"\s*[,:]?\s*")
_read_value = json.JSONDecoder(parse_int=str).raw_decode


class Lines:
    """Finds lines in ``files``, which are keyed by the name that they have in a Place."""

    def __init__(self, files: Mapping[str, Path]) -> None:
        self._files = files
        self._texts: dict[str, str] = {}
        self._member_offsets: dict[tuple[str, int], dict[str, int]] = {}
        self._yaml: dict[str, Located] = {}

    def added_to(self, place: Place) -> Place:
        """Return a place with its line if it is in YAML, where pointers are hard to follow."""
        if place.pointer and is_yaml(self._files.get(place.file, Path())):
            return replace(place, line=self.of(place.file, place.pointer))
        return place

    def explain(self, error: SerdewireError) -> SerdewireError:
        """Return an error with a line added to its place."""
        place, message = error.args[:2]
        if not isinstance(place, Place):
            return error
        return SerdewireError(self.added_to(place), message, error.detail)

    def of(self, file: str, pointer: str) -> int:
        """Return the line, or that of the nearest value on the way to it."""
        if is_yaml(self._files.get(file, Path())):
            if file not in self._yaml:
                self._yaml[file] = Located(None, 1)
                with suppress(SerdewireError):
                    self._yaml[file] = parse_yaml(read_text(self._files[file]), file)
            return self._yaml[file].line_of(pointer)
        if file not in self._texts:
            self._texts[file] = ""
            with suppress(KeyError, SerdewireError):
                self._texts[file] = read_text(self._files[file])
        text = self._texts[file]
        offset = _past_punctuation(text, 0)
        for key in steps_of(pointer):
            if (file, offset) not in self._member_offsets:
                self._member_offsets[file, offset] = _member_offsets(text, offset)
            if key not in self._member_offsets[file, offset]:
                break
            offset = self._member_offsets[file, offset][key]
        return text.count("\n", 0, offset) + 1


def _past_punctuation(text: str, offset: int) -> int:
    match = _PUNCTUATION.match(text, offset)
    return match.end() if match else offset


def _member_offsets(text: str, start: int) -> dict[str, int]:
    found: dict[str, int] = {}
    opening, offset = text[start : start + 1], start + 1
    with suppress(ValueError):  # The closing bracket is no value, and so ends the loop.
        while opening in ("{", "["):
            key = str(len(found))
            if opening == "{":
                key, offset = _read_value(text, _past_punctuation(text, offset))
            found[key] = offset = _past_punctuation(text, offset)
            offset = _read_value(text, offset)[1]
    return found
