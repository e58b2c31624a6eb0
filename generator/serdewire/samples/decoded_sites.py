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
        self._chosen = lru_cache(maxsize=2048)(self._choose)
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
        if isinstance(value, dict) and self._keeps_most(shape):
            if found := self._chosen(shape, trees.to_text(value)):
                return found
        return super().nearest_variant(shape, value)

    def _choose(self, union: ir.Shape, text: str) -> ir.Shape | None:
        """Return the variant that the codec of a union takes for an object."""
        try:
            name = type(self._reader(union)(parse(text))).__name__
        except DecodeError:
            return None
        options = self.alternatives(union)
        own = (o for o in options if isinstance(o, ir.Record) and o.name == name)
        maps = tuple(o for o in options if isinstance(o, ir.Map | ir.Json))
        return next(own, None) or self._decode(maps, text)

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
