"""The inputs that the gate makes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from random import Random

from ...runtime.cases import Case
from ...samples import trees
from ...samples.mutations import mutate, mutate_text
from ...samples.routes import Route, routes
from ...samples.small_values import SmallValueProbes
from ..judging.answers import read_tree
from ..judging.judge import Judge

_TEXT_MUTATIONS = 0.06


class Inputs:
    """``readable`` are the mapped types that the testee can be given."""

    def __init__(self, judge: Judge, readable: list[str]) -> None:
        self._judge, self._readable = judge, set(readable)
        self._catalog = catalog = judge.codecs.catalog
        self._probes = SmallValueProbes(catalog)
        # Every other type is probed once, inside one that holds it.
        self._inner: dict[str, list[tuple[str, Route]]] = defaultdict(list)
        all_routes = routes(self._probes.values, readable, most=1)
        for name in catalog.names:
            if name not in self._readable:
                for route in all_routes.get(catalog[name].shape, ()):
                    self._inner[route.name].append((name, route))

    def of(self, name: str, count: int, seed: int = 0) -> Iterator[Case]:
        """Yield the fixtures and probes, then ``count`` random inputs, half of them mutated.

        Each type has its own random generator, so ``--type`` gives it the same inputs.
        """
        if name in self._readable:
            rng = Random(f"{seed} {name}")
            cases = chain(self._fixed(name), self._random(name, count, rng))
            yield from filter(self._can_be_judged, cases)
        else:
            # This is never sent. Its answer tells the report and a recording why not.
            yield Case(name, "null", "null")

    def _can_be_judged(self, case: Case) -> bool:
        """At a hand-written place, only Rust could say what it should make of a guess."""
        places = self._judge.comparer.places
        if case.type not in places.holders:
            return True
        return not places.has_untried(self._catalog[case.type], read_tree(case.input))

    def _fixed(self, name: str) -> Iterator[Case]:
        fixtures = self._judge.fixtures.of(name, self._judge.codecs[name])
        fixed = {case.input: case.kind for case in fixtures}
        for other, route in [(name, Route(name)), *self._inner[name]]:
            for probe in self._probes.of(other):
                fixed.setdefault(trees.to_text(route.around(probe.value)), probe.kind)
        return (Case(name, kind, text) for text, kind in fixed.items())

    def _random(self, name: str, count: int, rng: Random) -> Iterator[Case]:
        shape, values = self._catalog[name].shape, self._probes.values
        for index in range(count if values.sizes.has_value(shape) else 0):
            value = values.random(shape, rng)
            if index % 2 == 0:
                yield Case(name, "random", trees.to_text(value))
            elif rng.random() < _TEXT_MUTATIONS:
                yield Case(name, *mutate_text(trees.to_text(value), rng))
            else:
                kind, value = mutate(self._probes.sites, shape, value, rng)
                yield Case(name, kind, trees.to_text(value))
