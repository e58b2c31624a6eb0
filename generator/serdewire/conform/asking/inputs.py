"""The inputs that the gate sends."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from random import Random
from typing import Any

from ...runtime import Codec
from ...runtime.cases import Case
from ...samples import trees
from ...samples.fixtures import Fixtures
from ...samples.mutations import mutate, mutate_text
from ...samples.routes import Route, routes

_TEXT_MUTATIONS = 0.06


def nested(fixtures: Fixtures, mapped: list[str]) -> dict[str, list[tuple[str, Route]]]:
    """For each mapped type, list the unmapped types that are probed through it."""
    catalog, found = fixtures.probes.catalog, defaultdict(list)
    all_routes = routes(fixtures.probes.values, mapped, most=1)
    for name in catalog.names:
        for route in (
            all_routes.get(catalog[name].shape, ()) if name not in mapped else ()
        ):
            found[route.name].append((name, route))
    return found


def inputs(
    fixtures: Fixtures,
    name: str,
    codec: Codec[Any],
    inner: list[tuple[str, Route]],
    count: int,
    seed: int,
) -> Iterator[Case]:
    """Yield the fixtures and probes, then ``count`` random inputs, half of them mutated.

    Each type has its own random generator, so ``--type`` gives it the same inputs.
    """
    probes = fixtures.probes
    fixed = {case.input: case.kind for case in fixtures.of(name, codec)}
    for other, route in [(name, Route(name)), *inner]:
        for probe in probes.of(other):
            fixed.setdefault(trees.to_text(route.around(probe.value)), probe.kind)
    yield from (Case(name, kind, text) for text, kind in fixed.items())
    shape, rng = probes.catalog[name].shape, Random(f"{seed} {name}")
    for index in range(count if probes.values.sizes.has_value(shape) else 0):
        value = probes.values.random(shape, rng)
        if index % 2 == 0:
            yield Case(name, "random", trees.to_text(value))
        elif rng.random() < _TEXT_MUTATIONS:
            yield Case(name, *mutate_text(trees.to_text(value), rng))
        else:
            kind, value = mutate(probes.sites, shape, value, rng)
            yield Case(name, kind, trees.to_text(value))
