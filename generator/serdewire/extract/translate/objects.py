"""Building one object's schema from its own keys and from what is flattened into it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .drafts import Schema, annotate, serde_keys


class ObjectBuilder:
    """Collects an object's members in the order in which serde writes them.

    A flattened struct's fields become the object's own. A flattened enum is a part under
    ``allOf``, and so are the fields that follow it. ``rest`` is the schema of the
    flattened map that takes all other keys, if there is one.
    """

    def __init__(self) -> None:
        self.schema: Schema = {"type": "object", "properties": {}, "required": []}
        self.rest: Schema | None = None
        self._parts: list[Schema] = [self.schema]
        self._holder: Schema | None = self.schema
        self._keys: list[str] = []

    def has(self, key: str) -> bool:
        return key in self._keys

    def add(self, key: str, schema: Schema, *, is_required: bool) -> Schema:
        """Add a property, and return the schema that holds it."""
        if self._holder is None:
            self._holder = {"properties": {}, "required": []}
            self._parts.append(self._holder)
        if self.rest is not None and "flatten" not in serde_keys(self.schema):
            annotate(self.schema, flatten={"before": key})
        self._keys.append(key)
        self._holder["properties"][key] = schema
        if is_required:
            self._holder["required"].append(key)
        return self._holder

    def add_part(self, schema: Schema) -> None:
        if self.rest is not None and "flatten" not in serde_keys(self.schema):
            annotate(
                self.schema, flatten={"after": self._keys[-1] if self._keys else ""}
            )
        self._parts.append(schema)
        self._holder = None

    @contextmanager
    def optional(self) -> Iterator[None]:
        """Let what is added meanwhile be missing, all of it together."""
        known_keys, known_parts = len(self._keys), len(self._parts)
        yield
        keys, required = self._keys[known_keys:], []
        for position, part in enumerate(self._parts):
            if "properties" in part:
                required += [key for key in part["required"] if key in keys]
                part["required"] = [key for key in part["required"] if key not in keys]
            elif position >= known_parts:
                self._parts[position] = {"anyOf": [part, {}]}
        if keys:
            # A group inside this one would share its keys, so the outer one stands alone.
            groups = serde_keys(self.schema).get("flatten_option", [])
            groups = [group for group in groups if group["properties"][0] not in keys]
            group = {"properties": keys, "required": required}
            annotate(self.schema, flatten_option=[*groups, group])

    def _spellings(self) -> list[str]:
        """Return every name that the object's own fields are read or written under."""
        found = []
        for key, schema in self.schema["properties"].items():
            keys = serde_keys(schema)
            found += [key, *keys.get("alias", ()), *keys.get("rename", {}).values()]
        return list(dict.fromkeys(found))

    def finish(self, *, is_closed: bool) -> Schema:
        top = self.schema
        rest: Any = False if is_closed else None
        if self._parts[1:]:
            top["allOf"] = self._parts[1:]
        if self.rest is not None:
            rest = self.rest["additionalProperties"]
            annotate(top, **serde_keys(self.rest))
            if "propertyNames" in self.rest and "allOf" not in top:
                keys, own = self.rest["propertyNames"], self._spellings()
                top["propertyNames"] = {"anyOf": [{"enum": own}, keys]} if own else keys
        if rest is None and not top["properties"] and "allOf" not in top:
            annotate(top, unknown_keys="ignore")  # It could be taken for any object.
        if rest is not None:
            keyword = "unevaluated" if "allOf" in top else "additional"
            top[f"{keyword}Properties"] = rest
        return top
