"""Finding the shape of each part of a value, with the codecs to choose among variants."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

from .. import ir
from ..runtime import DecodeError
from ..runtime.parsing import parse
from ..table import Codecs
from . import trees
from .sites import Site, Sites


class DecodedSites(Sites):
    """Where a value looks like several variants, these find the one that reads it."""

    def __init__(self, codecs: Codecs) -> None:
        super().__init__(codecs.catalog)
        self._reader = cache(codecs.reader)
        # The same part is looked at many times while an input is judged and shrunk.
        self._first_to_read = lru_cache(maxsize=2048)(self._decode)
        self._keeps_most = cache(self.keeps_most)
        self._fullest = lru_cache(maxsize=2048)(self._with_most_fields)
        self._last: tuple[ir.Shape, Any, list[Site]] | None = None

    def of(self, shape: ir.Shape, value: Any) -> Iterator[Site]:
        """Several checks walk one value in turn, so the last walk is kept."""
        if (
            self._last is None
            or self._last[0] is not shape
            or self._last[1] is not value
        ):
            self._last = shape, value, list(super().of(shape, value))
        return iter(self._last[2])

    def nearest_variant(self, shape: ir.Shape, value: Any) -> ir.Shape:
        found = super().nearest_variant(shape, value)
        if isinstance(value, dict | list) and self._keeps_most(shape):
            return self._fullest(shape, trees.to_text(value)) or found
        return found

    def _with_most_fields(self, union: ir.Shape, text: str) -> ir.Shape | None:
        """Return the variant that reads a container, and has a field for most of its keys."""
        value = trees.read(text)
        options = [
            option
            for option in self.alternatives(union)
            if self.takes_json_type(option, value)
            and not isinstance(option, ir.Enum | ir.Option)
            and self._first_to_read((option,), text)
        ]
        return max(options, key=lambda o: self.count_fields(o, value), default=None)

    def nearest(self, options: list[ir.Shape], value: Any) -> ir.Shape:
        if options[1:] and isinstance(value, dict | list):
            if found := self._first_to_read(tuple(options), trees.to_text(value)):
                return found
        return super().nearest(options, value)

    def _decode(self, options: tuple[ir.Shape, ...], text: str) -> ir.Shape | None:
        with suppress(DecodeError):
            data = parse(text)
            for option in options:
                with suppress(DecodeError):
                    self._reader(self._catalog.with_custom_rules(option))(data)
                    return option
        return None
