"""Asking how hand-written code treats what lies only in the text, and not in the value."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from ...runtime.values import Repeated
from ..translate.drafts import Schema
from .channels import Channel, same
from .examples import Examples, NoExample


def key_order(channel: Channel, item: Any) -> Schema:
    """Return the ``x-serde`` keys of a map that is not written sorted."""
    given = dict.fromkeys("5918273640", item)
    output = channel(given).output
    if not same(output, given) or list(output) == sorted(given):
        return {}
    return {"collection": "IndexMap" if list(output) == list(given) else "HashMap"}


def has_own_spelling(channel: Channel, schema: Schema, examples: Examples) -> bool:
    """Tell whether the code agrees with a schema only on values, and not on their text.

    It may keep the order of any JSON, write 1.0 as 1, or forgive a repeated field.
    """
    if not schema:
        return bool(key_order(channel, 1))
    if "number" in schema.get("type", ()):
        return same(channel(1.0).output, 1)
    with suppress(NoExample):
        if isinstance(value := examples.of(schema, 1), dict) and value:
            pairs = list(value.items())
            # A map takes a repeated key in Python too.
            is_map = "additionalProperties" in schema and "properties" not in schema
            return not is_map and channel(Repeated([pairs[0], *pairs])).is_accepted
    return False
