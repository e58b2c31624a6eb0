"""Running many experiments on a testee at once, in a few large batches."""

from __future__ import annotations

import json
from collections.abc import Generator
from typing import Any, TypeAlias, TypeVar

from ...runtime.cases import Case
from ...samples import trees
from ...samples.routes import Route
from ..testee import Testee

T = TypeVar("T")

REFUSED: Any = object()

Experiment: TypeAlias = Generator[list[tuple[Route, Any]], list[Any], T]
"""A generator that yields values to try, and is sent what the testee wrote for each."""


def run_all(experiments: list[Experiment[None]], testee: Testee) -> bool:
    """Run experiments to their ends, and tell whether the testee read anything at all."""
    has_read = False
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
        outputs = [answer.output for answer in testee.ask(cases)]
        has_read = has_read or any(outputs)
        remaining = iter(outputs)
        replies = {
            experiment: [_written_at(route, next(remaining)) for route, _ in questions]
            for experiment, questions in asked.items()
        }
    return has_read


def _written_at(route: Route, output: str | None) -> Any:
    """Return the object that stands at the end of a route, or REFUSED."""
    try:
        found = trees.get(json.loads(output or ""), route.path)
    except (ValueError, RecursionError):
        return REFUSED
    return found if isinstance(found, dict) else REFUSED
