"""Many small conversations with a testee, held in a few large batches."""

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

Inquiry: TypeAlias = Generator[list[tuple[Route, Any]], list[Any], T]
"""Yields values to try, each on a route, and is sent what the testee wrote for each."""


def run_all(inquiries: list[Inquiry[None]], testee: Testee) -> bool:
    """Run inquiries to their ends, and tell whether the testee read anything at all."""
    has_read = False
    replies: dict[Inquiry[None], Any] = dict.fromkeys(inquiries)
    while replies:
        asked = {}
        for inquiry, reply in replies.items():
            try:
                asked[inquiry] = inquiry.send(reply)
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
            inquiry: [_at_end(route, next(remaining)) for route, _ in questions]
            for inquiry, questions in asked.items()
        }
    return has_read


def _at_end(route: Route, output: str | None) -> Any:
    """Return the object that stands at the end of a route, or REFUSED."""
    try:
        found = trees.get(json.loads(output or ""), route.path)
    except (ValueError, RecursionError):
        return REFUSED
    return found if isinstance(found, dict) else REFUSED
