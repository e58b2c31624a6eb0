"""The validators' schema for one direction, which goes with a view of the catalog."""

from __future__ import annotations

import copy
import json
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from ..runtime.errors import step


def with_optional_write_only(bundle: dict[str, Any]) -> dict[str, Any]:
    """Return a validators' bundle that requires no key with ``writeOnly``."""
    bundle = copy.deepcopy(bundle)
    for _, schema, key in list(_properties(bundle["$defs"], "#/$defs")):
        if schema["properties"][key].get("writeOnly") is True:
            _stop_requiring(schema, key)
    return bundle


def without_rules_of_ignored_keys(bundle: dict[str, Any]) -> dict[str, Any]:
    """Return a validators' bundle that allows any value for a key that Rust ignores."""
    text = json.dumps(bundle["$defs"])
    definitions = json.loads(text)
    for pointer, schema, key in list(_properties(definitions, "#/$defs")):
        member = schema["properties"][key]
        serde = member.get("x-serde", {})
        is_renamed = serde.get("rename", {}).get("deserialize", key) != key
        is_read_only = member.get("readOnly") is True
        if is_renamed or is_read_only or serde.get("skip_deserializing"):
            _stop_requiring(schema, key)
            if pointer not in text:  # Otherwise a reference leads into it.
                schema["properties"][key] = {}
    return bundle | {"$defs": definitions}


def _properties(value: Any, pointer: str) -> Iterator[tuple[str, Any, str]]:
    """Yield the reference to each property in a bundle, its object's schema and its key."""
    if isinstance(value, dict) and isinstance(value.get("properties"), dict):
        for key, member in value["properties"].items():
            if isinstance(member, dict):
                yield f"{pointer}/properties{quote(step(key))}", value, key
    if isinstance(value, dict | list):
        for name, item in (
            value.items() if isinstance(value, dict) else enumerate(value)
        ):
            yield from _properties(item, pointer + quote(step(name), safe="/$"))


def _stop_requiring(schema: dict[str, Any], key: str) -> None:
    if isinstance(schema.get("required"), list):
        schema["required"] = [name for name in schema["required"] if name != key]
