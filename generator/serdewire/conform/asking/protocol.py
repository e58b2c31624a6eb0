"""The lines that a testee is given, and those that it answers with."""

from __future__ import annotations

import json
from typing import Any, NamedTuple

from ..cases import READ
from ..report import Answer


class Abilities(NamedTuple):
    """Whether a type deserialises and serialises, and how many values Rust can build."""

    reads: bool = True
    writes: bool = True
    values: int = 0


class Built(NamedTuple):
    """What Rust wrote for a value. ``unskipped`` also has the keys that it left out."""

    output: str
    unskipped: str | None


def question(name: str, **parts: object) -> str:
    return json.dumps({"type": name, **parts}, separators=(",", ":"))


# Each of these reads one parsed line, and raises ValueError if that is no answer.


def answer(data: dict[str, Any]) -> Answer:
    output, error = data.get("output"), data.get("error")
    if isinstance(output, str) and error is None:
        return Answer(output)
    if output is None and error is not None:
        return Answer(None, error if isinstance(error, str) else json.dumps(error))
    if output is None and data.get("read") is True:
        return READ
    raise ValueError


def abilities(data: dict[str, Any]) -> Abilities:
    match data:
        case {"reads": bool(reads), "writes": bool(writes), "values": int(values)}:
            return Abilities(reads, writes, values)
    raise ValueError


def built(data: dict[str, Any]) -> Built | None:
    """Return None for a value that could not be built or written."""
    output = answer(data).output
    return None if output is None else Built(output, data.get("input"))
