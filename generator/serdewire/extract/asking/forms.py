"""Recognising the JSON that hand-written code reads and writes, by sending it values."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ...runtime.errors import step
from ...samples import trees
from ..translate import library
from ..translate.drafts import (
    Schema,
    annotate,
    array,
    not_one_item,
    nullable,
    record,
    serde_keys,
    tuple_of,
)
from . import scalars
from .channels import ABSENT, Channel, Reply, Special, inside, member, returns, same
from .examples import Examples, NoExample
from .literals import FREE_TEXTS, Literals
from .spelling import key_order

_ANY_VALUES: tuple[Any, ...] = (None, True, 7, -0.5, "qZ", [1, "a"], {"qZ": [None]})
_NOT_NULL = (*_ANY_VALUES[1:-1], {"qZ": [[{"a": [7]}]]})
_ITEMS: tuple[Any, ...] = (1, 0.5, "a", "1", True)
_LENGTHS = (*range(18), 20, 24, 32, 48, 64)
_DEEPEST = 3
_WIDEST_TUPLE = 12


class Forms:
    """Finds the schema of what a channel leads to."""

    def __init__(self, examples: Examples, literals: Literals) -> None:
        self._examples, self._literals = examples, literals

    def recognise(
        self, channel: Channel, guesses: Sequence[Schema] = (), depth: int = 0
    ) -> Schema | None:
        """Return the schema of the values that come back unchanged, if it can be told."""
        if all(returns(channel, value) for value in _ANY_VALUES):
            return {}
        fitting = next((guess for guess in guesses if self.fits(channel, guess)), None)
        if fitting is not None and not _is_open_scalar(fitting):
            return self.narrowed(channel, fitting)
        number = scalars.number(channel, self._literals)
        is_float = number is not None and number["type"] == "number"
        keeps_integers = is_float and returns(channel, 7) and returns(channel, 7.0)
        found = [
            {"type": "boolean"} if returns(channel, True) else None,
            scalars.integer(channel, self._literals) if keeps_integers else None,
            number,
            scalars.string(channel, self._literals),
            self._array(channel, depth) if depth < _DEEPEST else None,
            self._map(channel, depth) if depth < _DEEPEST else None,
        ]
        kinds = [schema for schema in found if schema is not None]
        keyed = dict.fromkeys(self._literals.texts, 1)
        if not kinds and depth and all(channel(v) == Reply({}) for v in ({}, keyed)):
            return record({})  # What Go writes for each member of a set.
        if not kinds:
            return fitting
        schema = kinds[0] if len(kinds) == 1 else {"anyOf": kinds}
        return nullable(schema) if returns(channel, None) else schema

    def fits(self, channel: Channel, schema: Schema) -> bool:
        """Tell whether a small and a full value of a schema both come back."""
        try:
            values = [self._examples.of(schema, depth) for depth in (0, 3)]
            values += schema.get("enum", [])
            for branch in (*schema.get("oneOf", ()), *schema.get("anyOf", ())):
                values.append(self._examples.of(branch, 2))
        except NoExample:
            return False
        if not all(returns(channel, value) for value in values):
            return False
        # A guess at a struct's keys must not pass merely because Rust ignores them all.
        output = channel(values[1]).output
        if schema.get("properties") and isinstance(output, dict):
            return any(key in output for key in schema["properties"])
        return True

    def narrowed(self, channel: Channel, schema: Schema) -> Schema:
        """Add to a schema that fits what else the code's answers show."""
        kind = schema.get("type")
        for part in (schema, *schema.get("anyOf", ())):
            if serde_keys(part).get("from_str") and "examples" in part:
                taken_texts = [t for t in part["examples"] if returns(channel, t)]
                part["examples"] = taken_texts or part["examples"]
        if _is_open_scalar(schema):
            is_text = "string" in schema["type"]
            exact = (scalars.string if is_text else scalars.number)(
                channel, self._literals
            )
            if exact is not None and not _is_whole_range(channel, schema):
                return nullable(exact) if isinstance(kind, list) else exact
        elif "items" in schema and "maxItems" not in schema:
            with suppress(NoExample):
                item = self._examples.of(schema["items"])
                taken = [n for n in _LENGTHS if channel([item] * n).is_accepted]
                schema.update(_length_rules(taken) or {})
        elif "properties" in schema:
            with suppress(NoExample):
                self._compare_keys(channel, schema)
        return schema

    def _compare_keys(self, channel: Channel, schema: Schema) -> None:
        """Note the keys that a hand-written struct adds or leaves out, and their order."""
        small = channel(self._examples.of(schema)).output
        full = channel(self._examples.of(schema, 3)).output
        if not (isinstance(small, dict) and isinstance(full, dict)):
            return
        properties = schema["properties"]
        if "allOf" in schema or any(map(serde_keys, properties.values())):
            return
        for key, part in properties.items():
            if key not in full:
                annotate(part, skip_serializing=True)
            elif key not in small and key not in schema["required"]:
                annotate(part, skip_serializing_if="none")
        for key, value in full.items():
            if key not in properties:
                is_constant = isinstance(value, str) and member(small, key) == value
                fixed = {"type": "string", "const": value, "default": value}
                properties[key] = (
                    fixed if is_constant else annotate({}, skip_deserializing=True)
                )
        schema["properties"] = {key: properties[key] for key in {**full, **properties}}

    def _array(self, channel: Channel, depth: int) -> Schema | None:
        for item in _ITEMS:
            taken = [n for n in _LENGTHS if returns(channel, [item] * n)]
            if not any(taken):
                continue
            rules = _length_rules(taken) or {}
            row = [item] * next(filter(None, taken))
            places = (
                range(len(row))
                if len(taken) == 1 and len(row) <= _WIDEST_TUPLE
                else [0]
            )
            found = [
                self.recognise(_at(channel, row, n), depth=depth + 1) for n in places
            ]
            items = [schema for schema in found if schema is not None]
            if len(items) < len(found):
                return None
            is_uniform = all(schema == items[0] for schema in items)
            return {**array(items[0]), **rules} if is_uniform else tuple_of(items)
        return None

    def _map(self, channel: Channel, depth: int) -> Schema | None:
        items: tuple[Any, ...] = (*_ITEMS, [1], ["a"], {})
        for key, keys in (("qZ", {"type": "string"}), ("7", library.integer("u64"))):
            for item in items:
                if same(channel({key: item}).output, {key: item}):
                    values = self.recognise(_under(channel, key), depth=depth + 1)
                    if values is None:
                        return None
                    return annotate(
                        library.map_of(keys, values), **key_order(channel, item)
                    )
        return None

    def with_short_forms(self, channel: Channel, schema: Schema) -> Schema:
        """Add the inputs that Rust reads but writes in another form.

        An example is a lone string that stands for a list of one.
        """
        branches = []
        for value in (None, True, False, ""):
            reply = channel(value)
            output = (
                self._skipped(channel, schema)
                if reply.output is ABSENT
                else reply.output
            )
            if reply.is_accepted and not isinstance(output, Special):
                if type(output) is not type(value) and (value != "" or output is None):
                    branches.append(
                        annotate({"const": value}, deserialize_with={"into": output})
                    )
        pairs: list[tuple[Schema, Any, Any]] = [
            ({"type": "string"}, FREE_TEXTS[0], "qZ"),
            ({"type": "integer"}, 97, 113),
        ]
        with suppress(NoExample):
            if "$ref" in schema.get("items", ()):
                small, full = (self._examples.of(schema["items"], n) for n in (0, 2))
                if isinstance(small, dict) and channel(small).is_accepted:
                    small, full = (
                        member(channel([v]).output, 0) for v in (small, full)
                    )
                    pairs.append(({"type": "object"}, small, full))
        for kind, first, second in pairs:
            if (template := _template(channel, first, second)) is not None:
                branches.append(annotate(kind, deserialize_with=template))
        if not branches:
            return schema
        is_union = list(schema) == ["anyOf"]
        return {"anyOf": [*(schema["anyOf"] if is_union else [schema]), *branches]}

    def _skipped(self, channel: Channel, schema: Schema) -> Any:
        """Return the empty value of a schema if Rust leaves that out, or else ABSENT."""
        with suppress(NoExample):
            empty = type(self._examples.of(schema))()
            if channel(empty) == Reply(ABSENT):
                return empty
        return ABSENT


def json_without_null(channel: Channel, itself: Schema) -> Schema | None:
    """Return the schema of a type that holds any JSON but null, as TOML's values do."""
    if channel(None).is_accepted or not all(returns(channel, v) for v in _NOT_NULL):
        return None
    leaves = [{"type": "boolean"}, library.integer("i64"), {"type": "number"}]
    members = annotate(
        library.map_of({"type": "string"}, {**itself}), **key_order(channel, 1)
    )
    return {"anyOf": [*leaves, {"type": "string"}, array(itself), members]}


def _template(channel: Channel, first: Any, second: Any) -> dict[str, Any] | None:
    """Return the value that Rust puts an input into, if it does so with both of these."""
    if isinstance(first, Special) or isinstance(second, Special):
        return None
    output = channel(first).output
    if isinstance(output, Special):
        return None
    places = [path for path, value in trees.nodes(output) if same(value, first)]
    if len(places) != 1 or not places[0]:
        return None
    if not same(
        channel(second).output, trees.put(copy.deepcopy(output), places[0], second)
    ):
        return None
    return {
        "into": trees.put(output, places[0], None),
        "at": "".join(map(step, places[0])),
    }


def _at(channel: Channel, row: list[Any], index: int) -> Channel:
    return inside(channel, lambda v: [*row[:index], v, *row[index + 1 :]], index)


def _under(channel: Channel, key: str) -> Channel:
    return inside(channel, lambda value: {key: value}, key)


def _is_open_scalar(schema: Schema) -> bool:
    """Tell whether this is a plain string or number, which code is likely to restrict."""
    kinds = schema.get("type")
    kind = kinds[0] if isinstance(kinds, list) else kinds
    is_plain = set(schema) <= {"type", "format", "minimum", "maximum"}
    return kind in ("string", "integer", "number") and is_plain


def _is_whole_range(channel: Channel, schema: Schema) -> bool:
    return "string" in schema["type"] and all(returns(channel, t) for t in FREE_TEXTS)


def _length_rules(taken: list[int]) -> Schema | None:
    """Return the keywords that allow just these of the lengths that were tried."""
    if not taken:
        return None
    rules: Schema = {"minItems": taken[0]} if taken[0] else {}
    if taken == [n for n in _LENGTHS if taken[0] <= n <= taken[-1]]:
        return rules | ({"maxItems": taken[-1]} if taken[-1] < _LENGTHS[-1] else {})
    if taken == [n for n in _LENGTHS if n != 1]:
        return not_one_item()
    size = taken[1] - taken[0]
    if taken == [n for n in _LENGTHS if n >= taken[0] and n % size == 0]:
        return annotate(rules, try_from={"chunks": size})
    return None
