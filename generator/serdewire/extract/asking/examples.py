"""Small values of schemas that are still drafts.

The toolkit's own samples need a finished schema, which is what the questions work towards.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from ..rust.model import Type
from ..translate.drafts import Schema, references, serde_keys, walk
from .channels import ABSENT, member


class NoExample(Exception):
    """No value of a schema is known."""


class Route(NamedTuple):
    """``wrap`` puts a value at a place in an input; ``keys`` lead there in the output."""

    wrap: Callable[[Any], Any]
    keys: tuple[str | int, ...] = ()

    def unwrap(self, output: Any) -> Any:
        for key in self.keys:
            output = member(output, key)
        return output


class Examples:
    """``stand_in`` gives a list of one value for a schema whose form is not yet known,
    and an empty list for any other. If the value is ABSENT, the member is left out.
    """

    def __init__(
        self,
        definitions: Mapping[Type, Schema],
        stand_in: Callable[[Schema], list[Any]],
    ) -> None:
        self._definitions, self._stand_in = definitions, stand_in

    def of(self, schema: Schema, depth: int = 0, inside: tuple[Type, ...] = ()) -> Any:
        """Return a value that has the optional parts too, down to ``depth`` levels."""
        if given := self._stand_in(schema):
            return given[0]
        if "const" in schema:
            return schema["const"]
        if values := schema.get("enum") or schema.get("examples"):
            return values[0]
        if schema.get("not") == {} or serde_keys(schema).get("from_str"):
            raise NoExample
        found = [self._own(schema, depth, inside)] if _has_own_form(schema) else []
        found += [self._part(part, depth, inside) for part in _merged_parts(schema)]
        return _merge(found) if found else {}

    def _part(
        self, part: Type | list[Schema], depth: int, inside: tuple[Type, ...]
    ) -> Any:
        if isinstance(part, Type):
            if inside.count(part) > 1:
                raise NoExample
            depth = 0 if part in inside else depth
            return self.of(self._definitions[part], depth, (*inside, part))
        for branch in (
            part if depth else sorted(part, key=lambda b: b != {"type": "null"})
        ):
            with suppress(NoExample):
                return self.of(branch, depth, inside)
        raise NoExample

    def _own(self, schema: Schema, depth: int, inside: tuple[Type, ...]) -> Any:
        kind = schema.get("type", "object")
        if isinstance(kind, list):
            kind = kind[0] if depth else "null"
        deeper = max(depth - 1, 0)
        match kind:
            case "integer":
                return min(
                    max(1, schema.get("minimum", 1)), schema.get("maximum", 2**128)
                )
            case "number":
                return min(
                    max(0.5, schema.get("minimum", 0.5)), schema.get("maximum", 1e300)
                )
            case "array" if "prefixItems" in schema:
                return [self.of(item, deeper, inside) for item in schema["prefixItems"]]
            case "array":
                count = max(
                    schema.get("minItems", 0), min(depth, schema.get("maxItems", 1), 1)
                )
                check = serde_keys(schema).get("try_from", {})
                count += -count % check.get("chunks", 1)
                return [self.of(schema["items"], deeper, inside) for _ in range(count)]
            case "object":
                return self._object(schema, depth, inside)
        return {"null": None, "boolean": True, "string": "a"}[kind]

    def _object(
        self, schema: Schema, depth: int, inside: tuple[Type, ...], without: Any = None
    ) -> dict[str, Any]:
        found, deeper = {}, max(depth - 1, 0)
        for key, part in schema.get("properties", {}).items():
            if key == without or serde_keys(part).get("skip_deserializing"):
                continue
            if key in schema["required"]:
                found[key] = self.of(part, deeper, inside)
            elif depth and not serde_keys(part).get("skip_serializing"):
                with suppress(NoExample):
                    found[key] = self.of(part, deeper or 1, inside + inside)
        values = schema.get("additionalProperties")
        if depth and "properties" not in schema and isinstance(values, dict):
            found[self.key(schema)] = self.of(values, deeper, inside)
        return {key: value for key, value in found.items() if value is not ABSENT}

    def key(self, schema: Schema) -> str:
        """Return a key of a map."""
        key = self.of(schema.get("propertyNames", {"type": "string"}))
        return str(key).lower() if isinstance(key, bool) else str(key)

    def route(
        self, schema: Schema, target: Schema, via: Collection[Type]
    ) -> Route | None:
        """Return the way from a schema to one inside it, through the types ``via``."""
        if schema is target:
            return Route(lambda value: value)
        if not any(t in via for t in references(schema)):
            if not any(part is target for part in walk(schema)):
                return None
        others = _merged_parts(schema)
        if found := self._own_route(schema, target, via):
            return self._beside(found, [self._part(part, 0, ()) for part in others])
        for part in others:
            if isinstance(part, Type):
                rest = [other for other in via if other != part]
                options = [self._definitions[part]] if part in via else []
            else:
                rest, options = list(via), part
            for option in options:
                if found := self.route(option, target, rest):
                    own = [self._own(schema, 0, ())] if "properties" in schema else []
                    own += [self._part(o, 0, ()) for o in others if o is not part]
                    return self._beside(found, own) if found.keys or not own else None
        return None

    def _beside(self, route: Route, siblings: list[Any]) -> Route:
        return Route(lambda value: _merge([route.wrap(value), *siblings]), route.keys)

    def _own_route(
        self, schema: Schema, target: Schema, via: Collection[Type]
    ) -> Route | None:
        for key, part in schema.get("properties", {}).items():
            if inner := self.route(part, target, via):
                written = serde_keys(part).get("rename", {}).get("serialize", key)
                rest = self._object(schema, 0, (), without=key)
                for group in serde_keys(schema).get("flatten_option", ()):
                    for other in (
                        group["required"] if key in group["properties"] else ()
                    ):
                        if other != key and other in schema["properties"]:
                            rest[other] = self.of(schema["properties"][other])
                return _in_object(inner, key, written, rest)
        items = schema.get("prefixItems", [])
        for index, part in enumerate(items):
            if inner := self.route(part, target, via):
                row = [None if item is part else self.of(item) for item in items]
                return _in_array(inner, index, row)
        if "items" in schema and (inner := self.route(schema["items"], target, via)):
            count, wrap = max(schema.get("minItems", 1), 1), inner.wrap
            return Route(lambda value: [wrap(value)] * count, (0, *inner.keys))
        values = schema.get("additionalProperties")
        if isinstance(values, dict) and (inner := self.route(values, target, via)):
            key = self.key(schema)
            return _in_object(inner, key, key, self._object(schema, 0, ()))
        return None


def _in_object(inner: Route, key: str, written: str, rest: dict[str, Any]) -> Route:
    def wrap(value: Any) -> Any:
        held = inner.wrap(value)
        return rest if held is ABSENT else {key: held, **rest}

    return Route(wrap, (written, *inner.keys))


def _in_array(inner: Route, index: int, row: list[Any]) -> Route:
    def wrap(value: Any) -> Any:
        held = inner.wrap(value)
        return row[:index] + ([] if held is ABSENT else [held, *row[index + 1 :]])

    return Route(wrap, (index, *inner.keys))


def _has_own_form(schema: Schema) -> bool:
    return "type" in schema or "properties" in schema


def _merged_parts(schema: Schema) -> list[Type | list[Schema]]:
    """Return what else a value must meet: types, and lists of alternatives."""
    found: list[Type | list[Schema]] = [schema["$ref"]] if "$ref" in schema else []
    found += [[part] for part in schema.get("allOf", ())]
    return found + [schema[word] for word in ("oneOf", "anyOf") if word in schema]


def _merge(values: list[Any]) -> Any:
    if len(values) == 1:
        return values[0]
    merged: dict[str, Any] = {}
    for value in values:
        for key, item in value.items() if isinstance(value, dict) else ():
            merged.setdefault(key, item)
    return merged
