"""Running many experiments on a testee at once, in a few large batches."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Generator, Iterable
from random import Random
from typing import Any, NamedTuple, TypeAlias, TypeVar

from .. import ir
from ..conform.asking.testee import Testee
from ..conform.judging.claims import written_path
from ..conform.report import Answer
from ..errors import Place
from ..runtime.cases import Case
from ..samples import trees
from ..samples.routes import Route, routes
from ..samples.sites import Site, Sites
from ..samples.trees import GONE
from ..samples.values import Values
from .observations import Observations

T = TypeVar("T")

_ROUTES_FOUND, _ROUTES_TRIED = 8, 3
_WRONG_TYPES: tuple[Any, ...] = (True, 1.5, "text", [], {})
_UNKNOWN_NAME = re.compile(r"unknown (variant|field) `[^`]*`, expected (.*)")


class Reply(NamedTuple):
    """The testee's answer, and what it wrote at the end of the route, or else GONE."""

    value: Any
    answer: Answer

    @property
    def is_read(self) -> bool:
        return self.answer.output is not None

    def expected(self, noun: str) -> list[str]:
        """Return the names that serde's error lists for an unknown variant or field."""
        match = _UNKNOWN_NAME.match(self.answer.error)
        return re.findall("`([^`]*)`", match[2]) if match and match[1] == noun else []


Experiment: TypeAlias = Generator[list[tuple[Route, Any]], list[Reply], T]
"""A generator that yields values to try, each on a route, and is sent the replies."""


def ask(route: Route, values: Iterable[Any]) -> Experiment[list[Reply]]:
    return (yield [(route, value) for value in values])


class Context:
    """What experiments work with: the types as they are known so far, and the results."""

    def __init__(
        self, catalog: ir.Catalog, names: list[str], observations: Observations
    ) -> None:
        self.catalog, self.observations = catalog, observations
        self.values, self.sites = Values(catalog), Sites(catalog)
        self._paths: dict[int, tuple[Route, trees.Path]] = {}
        self.shapes_at: defaultdict[Place, list[ir.Shape]] = defaultdict(list)
        for declaration in catalog.declarations.values():
            for part in declaration.shape.walk():
                self.shapes_at[part.place].append(part.plain)
        self.routes: dict[ir.Shape, list[Route]] = {}
        """For each shape, the best ways to send the testee a value of it."""
        for shape, found in routes(self.values, names, _ROUTES_FOUND).items():
            if found := [r for r in found if not self.is_unread(r)]:
                found.sort(key=lambda r: (self.is_unwritten(r), self.is_ambiguous(r)))
                self.routes[shape] = found[:_ROUTES_TRIED]

    def along(self, route: Route) -> list[Site]:
        """Return the sites from the top of a route's message down to its end."""
        shape = self.catalog[route.name].shape
        return self.sites.along(shape, route.around(None), route.path)

    def is_unread(self, route: Route) -> bool:
        """Tell whether a route leads through a field that Rust does not read."""
        return any(s.field and s.field.skip_deserializing for s in self.along(route))

    def is_unwritten(self, route: Route) -> bool:
        """Tell whether a route leads through a field that Rust does not write."""
        return any(s.field and s.field.skip_serializing for s in self.along(route))

    def is_annotated(self, part: ir.Field | ir.Shape, key: str) -> bool:
        origin = self.catalog.origins.get(part.place)
        return origin is not None and key in origin.annotations

    def is_ambiguous(self, route: Route) -> bool:
        """Tell whether another variant of an untagged enum might read what is sent."""
        return any(
            isinstance(shape, ir.Enum) and shape.is_untagged
            for site in self.along(route)
            for shape in self.sites.alternatives(site.declared)
        )

    def varied(self, shape: ir.Shape, count: int = 3) -> list[Any]:
        """Return values of which one at least should be written, whatever the skip rule."""
        shape, rng = self.catalog.with_custom_rules(shape), Random(0)
        full = [self.values.full(shape, levels=levels) for levels in (0, 2)]
        return full + [self.values.random(shape, rng) for _ in range(count)]

    def mistyped(self, shape: ir.Shape) -> list[Any]:
        """Return one value of a JSON type that a shape refuses, if there is such a type."""
        return [v for v in _WRONG_TYPES if not self.sites.takes_json_type(shape, v)][:1]

    def run(self, experiments: Iterable[Experiment[None]], testee: Testee) -> None:
        """Run experiments to their ends."""
        replies: dict[Experiment[None], Any] = dict.fromkeys(experiments)
        while replies:
            asked = {}
            for experiment, reply in replies.items():
                try:
                    asked[experiment] = experiment.send(reply)
                except StopIteration:
                    continue
            cases = [
                Case(route.name, "probe", trees.to_text(route.around(value)))
                for questions in asked.values()
                for route, value in questions
            ]
            answers = testee.ask(cases)
            self.observations.asked_count += len(answers)
            self.observations.read_count += sum(a.output is not None for a in answers)
            remaining = iter(answers)
            replies = {
                experiment: [self._reply(r, next(remaining)) for r, _ in questions]
                for experiment, questions in asked.items()
            }

    def _reply(self, route: Route, answer: Answer) -> Reply:
        if id(route) not in self._paths:
            known = written_path(self.along(route))
            self._paths[id(route)] = route, known + route.path[len(known) :]
        try:
            written = json.loads(answer.output or "")
        except (ValueError, RecursionError):
            return Reply(GONE, answer)
        return Reply(trees.get(written, self._paths[id(route)][1]), answer)
