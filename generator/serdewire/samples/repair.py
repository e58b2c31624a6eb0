"""Changing a sample until it meets the rules that tie its parts together."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Any

from .. import ir
from ..runtime import Codec, Violation
from ..runtime.probes import written
from . import trees
from .probes import Probes
from .sites import Site
from .sizes import is_needed
from .trees import GONE, Path

_TRIES_PER_STEP = 60
_VALIDATION_COST = 16


class Repairer:
    """A local search for one type.

    It gives up for good after ``tries`` edits, or once it has worked through
    ``effort`` characters. Neither depends on the clock, so results repeat.
    """

    def __init__(
        self, probes: Probes, name: str, codec: Codec[Any], tries: int, effort: int
    ) -> None:
        self._probes, self._name, self._codec = probes, name, codec
        self._tries, self._effort = tries, effort
        self._shape = probes.catalog[name].shape
        self._texts: dict[int, tuple[Any, str]] = {}

    @property
    def is_spent(self) -> bool:
        return self._effort < 0

    def text(self, value: Any) -> str:
        """Return a value as JSON text. The values of one search share most of theirs."""
        return trees.to_text(value, self._texts)

    def written(self, value: Any) -> str | None:
        """Return a value as encoding writes it, or None if decoding refuses it."""
        text = written(self._codec, self.text(value))
        self._effort -= len(text or "")
        return text

    def violations(self, value: Any) -> list[Violation] | None:
        """Return the rules that a value breaks as it is written, if it can be."""
        if (text := self.written(value)) is None:
            return None
        self._effort -= len(text) * _VALIDATION_COST
        return self._probes.validator.violations(self._name, text)

    def repair(self, value: Any, pinned: Path = ()) -> Any:
        """Return a valid value near ``value`` that is the same at ``pinned``, or GONE."""
        broken = self.violations(value)
        while broken:
            edits = self._edits(value, trees.path_of(value, broken[0].path), pinned)
            for candidate in islice(edits, min(_TRIES_PER_STEP, self._tries)):
                if self.is_spent:
                    return GONE
                self._tries -= 1
                left = self.violations(candidate)
                if left is not None and len(left) < len(broken):
                    value, broken = candidate, left
                    break
            else:
                return GONE
        return GONE if broken is None else value

    def _edits(self, value: Any, fault: Path, pinned: Path) -> Iterator[Any]:
        sites = self._probes.sites
        along = sites.along(self._shape, value, fault)
        last = next(
            (n for n, s in enumerate(along) if self._has_examples(s)), len(along)
        )
        for site in reversed(along[: last + 1]):
            blamed = fault[len(site.path) : len(site.path) + 1]
            for steps, item in self._changes(site, blamed):
                path = (*site.path, *steps)
                if not pinned or path != pinned[: len(path)]:
                    yield trees.put(value, path, item)

    def _has_examples(self, site: Site) -> bool:
        """Tell whether a site holds a known value, which can only be replaced as a whole."""
        rule = self._probes.sites.hand_written(site)
        return bool(rule and rule.known)

    def _changes(self, site: Site, blamed: Path) -> Iterator[tuple[Path, Any]]:
        shape, value = site.shape, site.value
        if (
            isinstance(shape, ir.Record)
            and isinstance(value, dict)
            and not self._has_examples(site)
        ):
            needed = {field.key for field in shape.fields if is_needed(field)}
            for key in sorted(value, key=lambda key: (key,) != blamed):
                if key not in needed:
                    yield (key,), GONE
            for field in sorted(shape.fields, key=lambda field: (field.key,) != blamed):
                yield from (((field.key,), item) for item in self._others(field.shape))
        yield from (((), item) for item in self._others(site.declared))

    def _others(self, shape: ir.Shape) -> Iterator[Any]:
        values, sites = self._probes.values, self._probes.sites
        for option in sites.alternatives(shape):
            rule = sites.hand_written(Site((), None, shape, option))
            if rule and rule.known:
                yield from rule.known
            elif isinstance(option, ir.Constant):
                yield from option.values[:8]
            elif isinstance(option, ir.Json):
                yield from ({}, "text", 1, True, [])
            elif not isinstance(option, ir.Enum) and values.sizes.has_value(option):
                whole = values.catalog.with_custom_rules(option)
                yield values.full(whole, levels=0)
                yield values.smallest(whole)
