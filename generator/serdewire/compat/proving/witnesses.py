"""Turning a suspicion into proof, by running both sides' real codecs."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from ... import ir
from ...runtime import DecodeError, EncodeError
from ...runtime.errors import steps_of
from ...runtime.probes import written
from ...samples import trees
from ...samples.probes import Probes
from ...samples.repair import Repairer
from ...samples.routes import Route
from ...samples.sites import Site, Sites
from ...table import Codecs
from ..findings import Suspicion
from ..suspecting.shadowing import lost_parts
from ..suspecting.suspected import SuspectedPlaces

_REPAIR_TRIES, _REPAIR_EFFORT = 120, 2_000_000
_MOST_PROBES, _RANDOM_SAMPLES = 150, 30


class Witness(NamedTuple):
    value: Any
    refusal: str = ""


class Witnesses:
    """Searches for witnesses. ``names`` maps the writer's type names to the reader's."""

    def __init__(self, writer: Codecs, reader: Codecs, names: dict[str, str]) -> None:
        self._writer, self._reader, self._names = writer, reader, names
        self._probes = Probes(writer.catalog)
        self._readers_sites = Sites(reader.catalog)

    def _emitted(self, route: Route, values: Iterable[Any]) -> Iterator[str]:
        """Yield what the writer makes of each value, where that meets its own schema."""
        repairer = Repairer(
            self._probes,
            route.name,
            self._writer[route.name],
            _REPAIR_TRIES,
            _REPAIR_EFFORT,
        )
        seen = set()
        for value in values:
            message = repairer.repair(route.around(value), route.path)
            text = None if message is trees.GONE else repairer.written(message)
            if text and text not in seen and repairer.written(trees.Raw(text)) == text:
                seen.add(text)
                yield text

    def refused(
        self, route: Route, values: Iterable[Any], path: trees.Path
    ) -> Witness | None:
        """Return a message with one of ``values`` that the reader refuses at ``path``."""
        texts, pointer = self._emitted(route, values), trees.pointer(path)
        return self._first_refused(
            route.name, texts, lambda _, at: _overlap(at, pointer)
        )

    def any_refused(self, name: str, suspected: SuspectedPlaces) -> Witness | None:
        """Return a sample that the reader refuses at a place that is not ``suspected``."""
        values, shape = self._probes.values, self._writer.catalog[name].shape
        if not values.sizes.has_value(shape):
            return None
        rng = Random(0)
        probes = (p.value for p in self._probes.of(name) if not p.is_fault)
        samples = [
            *islice(probes, _MOST_PROBES),
            *(values.random(shape, rng) for _ in range(_RANDOM_SAMPLES)),
        ]
        texts = sorted(self._emitted(Route(name), samples), key=len)

        def is_unexplained(value: Any, at: str) -> bool:
            at = self._outside_untagged(self._names[name], value, at)
            return not any(_overlap(at, p) for p in suspected.pointers(name, value))

        return self._first_refused(name, texts, is_unexplained)

    def _outside_untagged(self, name: str, value: Any, pointer: str) -> str:
        """Cut a refusal's pointer at the reader's first untagged union.

        Past that it is only a guess, since every variant has refused the value.
        """
        sites, shape = self._readers_sites, self._reader.catalog[name].shape
        for site in sites.along(shape, value, trees.path_of(value, pointer)):
            options = sites.alternatives(site.declared)
            if any(isinstance(o, ir.Enum) and o.is_untagged for o in options):
                return trees.pointer(site.path)
        return pointer

    def _as_written(self, name: str, value: Any, pointer: str) -> str:
        """Return a decoder's pointer with each field under the alias that ``value`` uses."""
        sites, shape = self._readers_sites, self._reader.catalog[name].shape
        site = Site((), value, shape, sites.nearest_variant(shape, value))
        steps = steps_of(pointer)
        for index, key in enumerate(steps):
            for inner in sites.inside(site):
                if key in (str(inner.path[-1]), inner.field and inner.field.key):
                    site = inner
                    break
            else:
                return trees.pointer((*site.path, *steps[index:]))
        return trees.pointer(site.path)

    def _first_refused(
        self, name: str, texts: Iterable[str], is_sought: Callable[[Any, str], bool]
    ) -> Witness | None:
        """Return the first text that the reader refuses at a pointer that ``is_sought``."""
        codec, fallback = self._reader[self._names[name]], None
        for text in texts:
            value = json.loads(text)
            for violation in codec.validate(value):
                if is_sought(value, violation.path):
                    return Witness(value, f"{violation.path}: {violation.message}")
            try:
                codec.from_json(text)
            except DecodeError as error:
                # A witness that any JSON Schema validator confirms is better, so the
                # search goes on.
                at = self._as_written(self._names[name], value, error.path)
                if fallback is None and is_sought(value, at):
                    fallback = Witness(value, f"{error.path}: {error.message}")
        return fallback

    def lost(self, route: Route, suspicion: Suspicion) -> Witness | None:
        """Return a message that the reader reads, but with a part missing or changed."""
        writer, reader = self._writer[route.name], self._reader[self._names[route.name]]

        def loses(text: str | None) -> bool:
            if text is None:
                return False
            value = trees.get(json.loads(text), route.path)
            confirms = suspicion.confirms
            if value is trees.GONE or (confirms and not confirms(value)):
                return False
            try:
                kept = reader.to_dict(reader.from_json(text))
            except (DecodeError, EncodeError):
                return False
            return bool(lost_parts(value, trees.get(kept, route.path)))

        # Validating is slow, so only the values that look like witnesses get that far.
        likely = (
            value
            for value in suspicion.values()
            if loses(written(writer, trees.to_text(route.around(value))))
        )
        text = next(filter(loses, self._emitted(route, likely)), None)
        return None if text is None else Witness(json.loads(text))


def _overlap(a: str, b: str) -> bool:
    """Tell whether one of two JSON pointers is the other, or leads into it."""
    return f"{a}/".startswith(f"{b}/") or f"{b}/".startswith(f"{a}/")
