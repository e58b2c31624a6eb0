"""Seeded changes to a valid sample, most of which make it invalid."""

from __future__ import annotations

import json
from random import Random
from typing import Any

from .. import ir
from ..runtime.values import Repeated, from_pairs, pairs_of
from . import trees
from .sites import Site, Sites
from .trees import GONE, Raw
from .values import UNKNOWN_KEY, UNKNOWN_VALUE
from .walks import random_json

_SPELLINGS = (
    "1.0",
    "1e2",
    "1E+2",
    "0.10",
    "-0",
    "-0.0",
    "1e-400",
    "1.5",
    "-1",
    "9" * 25,
)
_MALFORMED = (
    "1e400",
    "NaN",
    "Infinity",
    "01",
    "1.",
    "+1",
    '"\\ud800"',
    '"\x01"',
    '"\\x"',
)
_EDGES = [
    edge + step
    for n in (7, 8, 15, 16, 31, 32, 63, 64)
    for edge in (2**n, -(2**n))
    for step in (-1, 0)
]


def mutate(sites: Sites, shape: ir.Shape, value: Any, rng: Random) -> tuple[str, Any]:
    """Return the kind of change, and the tree with one part changed."""
    site = rng.choice(list(sites.outside_hand_written(shape, value)))
    if sites.is_for_rust_alone(site):  # Only its key is ours to change.
        return (
            ("missing", trees.put(value, site.path, GONE))
            if site.field
            else ("random", value)
        )
    kind, item = rng.choice(_changes(site, rng))
    return kind, trees.put(value, site.path, item)


def _changes(site: Site, rng: Random) -> list[tuple[str, Any]]:
    value = site.value
    found: list[tuple[str, Any]] = [("null", None), ("mistyped", random_json(rng, 1))]
    if site.path:
        found.append(("missing", GONE))
    if rng.random() < 0.3:
        found.append(("malformed", Raw(rng.choice(_MALFORMED))))
    if isinstance(value, dict):
        pairs = list(pairs_of(value))
        at = rng.randint(0, len(pairs))
        added = [*pairs[:at], (UNKNOWN_KEY, random_json(rng)), *pairs[at:]]
        found += [("unknown-key", from_pairs(added))] * 2
        if pairs:
            key, item = rng.choice(pairs)
            found.append(("repeated", Repeated([*pairs, (key, item)])))
            found.append(("reordered", from_pairs(rng.sample(pairs, len(pairs)))))
            renamed = [(key.swapcase() if k == key else k, v) for k, v in pairs]
            found.append(("renamed", from_pairs(renamed)))
    elif isinstance(value, list):
        found.append(("too-long", [*value, value[0] if value else 0]))
    elif isinstance(value, str):
        found.append(
            ("unknown-value", rng.choice((UNKNOWN_VALUE, value.swapcase(), "")))
        )
        found.append(("escaped", Raw(json.dumps(value).replace("/", "\\/"))))
    elif type(value) in (int, float):
        found.append(("number-spelling", Raw(rng.choice(_SPELLINGS))))
        found += [("edge", rng.choice(_EDGES)), ("mistyped", str(value))]
    return found


def mutate_text(text: str, rng: Random) -> tuple[str, str | bytes]:
    """Return the kind of change, and the text with a change outside its values."""
    changes: list[tuple[str, str | bytes]] = [
        ("spaces", f" \t{text}\r\n"),
        ("cut-off", text[: rng.randrange(len(text))]),
        ("trailing", text + rng.choice((" x", ",", " {}", "\0", "\u00a0"))),
        ("byte-order-mark", "\ufeff" + text),
        ("not-utf-8", text.encode() + b"\xff"),
    ]
    return rng.choice(changes)
