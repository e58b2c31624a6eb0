"""Sending a value to one place in a Rust type, and seeing what comes back from there."""

from __future__ import annotations

import enum
import json
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias


class Special(enum.Enum):
    ABSENT = "The key is left out."
    UNSEEN = "The type cannot be written, so what it read does not show."


ABSENT, UNSEEN = Special.ABSENT, Special.UNSEEN


class Reply(NamedTuple):
    """What Rust wrote back, or else why it refused."""

    output: Any = UNSEEN
    error: str | None = None

    @property
    def is_accepted(self) -> bool:
        return self.error is None


Channel: TypeAlias = Callable[[Any], Reply]


def reply_of(answer: dict[str, str]) -> Reply:
    if "output" not in answer:
        return Reply(error=answer.get("error", "the snippet did not compile"))
    return Reply(json.loads(answer["output"]) if answer["output"] else UNSEEN)


def member(tree: Any, key: str | int) -> Any:
    """Return a member of an output, which may itself be absent or unseen."""
    if isinstance(tree, dict):
        return tree.get(key, ABSENT)
    if isinstance(tree, list) and isinstance(key, int) and key < len(tree):
        return tree[key]
    return UNSEEN if tree is UNSEEN else ABSENT


def inside(channel: Channel, wrap: Callable[[Any], Any], key: str | int) -> Channel:
    """Return the channel to one member of the values that ``wrap`` builds."""

    def send(value: Any) -> Reply:
        reply = channel(wrap(value))
        return reply._replace(output=member(reply.output, key))

    return send


def same(a: Any, b: Any) -> bool:
    """Compare two JSON values, in which true is not 1, nor 1 the same as 1.0."""
    if isinstance(a, Special) or isinstance(b, Special):
        return a is b
    return json.dumps(a, sort_keys=True) == json.dumps(b, sort_keys=True)


def returns(channel: Channel, value: Any) -> bool:
    """Tell whether Rust reads a value and, as far as shows, writes it back."""
    reply = channel(value)
    return reply.is_accepted and _holds(reply.output, value)


def _holds(output: Any, value: Any) -> bool:
    """Tell whether an output is a value, but for defaults that were added or left out."""
    if output is UNSEEN or (output is ABSENT and not value):
        return True
    if isinstance(value, dict) and isinstance(output, dict):
        return all(_holds(member(output, key), item) for key, item in value.items())
    if isinstance(value, list) and isinstance(output, list):
        return len(value) == len(output) and all(map(_holds, output, value))
    return same(output, value)
