"""Finding the JSON types that a reader takes beside those that Rust writes."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

from ...samples import trees
from ..translate.drafts import Schema, annotate
from .evidence import UNSEEN, Channel, Seen, distinct, kind_of, text_of
from .written import Describer

_OFFERS: dict[str, list[Any]] = {
    "null": [None],
    "boolean": [True, False],
    "integer": [7, 97, 0, -1],
    "number": [0.5, 7.5],
    "string": ["qZ", "zQ é", "7", "97", "7.5", ""],
    "array": [["qZ"], ["zQ"], [7], [97]],
    "object": [{"qz": "qZ"}, {"qz": "zQ"}, {"qz": 7}, {"qz": 97}],
}
_MOST_CONSTANTS = 4


def other_forms(
    describer: Describer, channel: Channel, kinds: Iterable[str], known: Sequence[Any]
) -> list[Schema]:
    """Return a branch for each of ``kinds`` that the reader makes something of.

    ``known`` are inputs that it takes. An item of one may be read alone, or one in a list.
    """
    offers = [*known, *([value] for value in known[:2])]
    offers += distinct(i for value in known if isinstance(value, list) for i in value)[
        :3
    ]
    found: list[Schema] = []
    for kind in kinds:
        own = [*_OFFERS[kind], *(value for value in offers if kind_of(value) == kind)]
        taken = list(filter(None, map(channel, {text_of(v): v for v in own}.values())))
        if taken:
            found += _branches(describer, channel, kind, taken)
    return found


def swallows(channel: Channel) -> bool:
    """Tell whether a reader takes whatever it is given, which then shows no form."""
    return bool(channel([[{"qz": [0.5]}]]) and channel(0.5))


def _branches(
    describer: Describer, channel: Channel, kind: str, taken: list[Seen]
) -> list[Schema]:
    nodes = [seen.input for seen in taken if seen.input]
    outputs = distinct(seen.written for seen in taken)
    if kind == "null" and outputs[0] in (None, UNSEEN):
        return [{"type": "null"}]
    if outputs == [UNSEEN]:
        return describer.branches(nodes)
    if kind == "null":
        return [_short_form(None, outputs[0])]
    if len(outputs) == 1 and swallows(channel):
        return []
    are_named = all(node.value in ("", *describer.literals) for node in nodes)
    if kind == "boolean" or (are_named and len(nodes) <= _MOST_CONSTANTS):
        pairs = zip(nodes, taken, strict=True)
        return [_short_form(node.value, seen.written) for node, seen in pairs]
    if kind in ("string", "integer", "object") and (template := _template(taken)):
        return [annotate({"type": kind}, deserialize_with=template)]
    if len(outputs) == 1:
        return []
    return [annotate(branch, only="read") for branch in describer.branches(nodes)]


def _short_form(given: Any, output: Any) -> Schema:
    into = json.loads(text_of(output))
    return annotate({"const": given}, deserialize_with={"into": into})


def _is_digits_of(given: Any, output: Any) -> bool:
    """Tell whether Rust only changed the JSON type. It may take a sign or zeros in front."""
    is_integer = re.fullmatch(r"[+-]?[0-9]+", str(given)) is not None
    return is_integer and output == type(output)(given)


def _template(taken: list[Seen]) -> dict[str, Any] | None:
    """Return the value that Rust puts an input into, if it does so with each of these."""
    pairs = [(seen.input.value, seen.written) for seen in taken if seen.input]
    pairs = [pair for pair in pairs if pair[0]]
    if len(pairs) < 2:
        return None
    given, output = pairs[0]
    if all({type(a), type(b)} == {int, str} and _is_digits_of(a, b) for a, b in pairs):
        return {"into": output, "at": ""}
    places = [path for path, part in trees.nodes(output) if trees.same(part, given)]
    if len(places) != 1 or not places[0]:
        return None
    if not all(trees.same(b, trees.put(output, places[0], a)) for a, b in pairs):
        return None
    into = json.loads(text_of(trees.put(output, places[0], None)))
    return {"into": into, "at": trees.pointer(places[0])}
