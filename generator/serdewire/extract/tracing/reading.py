"""Fitting a schema to what its reader takes: limits, optional keys, and further forms."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ...probing.defaults import is_dynamic
from ...samples import trees
from ..translate.drafts import (
    Schema,
    annotate,
    branches_of,
    is_hand_written,
    serde_keys,
    set_value,
    union,
    value_of,
)
from . import limits
from .evidence import KINDS, Channel, distinct, inside, kind_of, returns, text_of
from .other_forms import other_forms, swallows
from .written import Describer

_DEEPEST = 3
_HOLDERS = 3
_MOST_TRIED = 8
_FREE_TEXT = "Zq 7/%{é} \\"


@dataclass
class Reader:
    """``kinds_of`` gives the JSON types that a schema allows."""

    describer: Describer
    kinds_of: Callable[[Schema], set[str]]

    def explore(
        self,
        schema: Schema,
        channel: Channel,
        values: Sequence[Any],
        *,
        depth: int = 0,
        kinds: Sequence[str] = KINDS,
        has_limits: bool = True,
    ) -> None:
        """Change a schema to fit its reader. ``values`` are inputs, the shortest first.

        Only those of ``kinds`` are tried as further forms. A struct's member ``has_limits``
        of its own only by chance, since what it may be often depends on the others.
        """
        if depth > _DEEPEST or (depth and is_hand_written(schema)):
            return
        branches = branches_of(value_of(schema))
        read = [b for b in branches if serde_keys(b).get("only") != "written"]
        for branch in read:
            for part in (branch, *branch.get("oneOf", ()), *branch.get("anyOf", ())):
                own = [value for value in values if self.resembles(part, value)]
                if has_limits or part.get("type") == "object":
                    self._narrow(part, channel, own, depth)
        known = set().union(*map(self.kinds_of, read))
        if any("properties" in branch or "$ref" in branch for branch in read):
            if "object" in known:  # serde reads any struct from an array too.
                known.add("array")
        if any(
            s.input and s.input.call == "enum" for s in map(channel, values[:1]) if s
        ):
            known.add("object")  # serde reads a unit variant from an object too.
        others = [kind for kind in kinds if kind not in known]
        if depth and "null" in others and channel(None) and swallows(channel):
            others.remove("null")
        if depth:  # The tracer's odd inputs would add forms that nobody sends.
            values = [
                v for v in values[:_MOST_TRIED] if others[1:] and returns(channel, v)
            ]
        found = other_forms(self.describer, channel, others, values)
        for branch in found if depth else ():
            serde_keys(branch).pop("only", None)
        set_value(schema, union([*branches, *found]))

    def resembles(self, schema: Schema, value: Any) -> bool:
        """Tell whether a value has a schema's JSON type, its needed keys and its constants."""
        if kind_of(value) not in self.kinds_of(schema):
            return False
        if "const" in schema:
            return trees.same(schema["const"], value)
        if not isinstance(value, dict):
            return True
        tags = {
            k: p["const"]
            for k, p in schema.get("properties", {}).items()
            if "const" in p
        }
        return all(
            key in value and trees.same(tags.get(key, value[key]), value[key])
            for key in schema.get("required", ())
        )

    def _narrow(
        self, schema: Schema, channel: Channel, values: list[Any], depth: int
    ) -> None:
        if depth and values[_MOST_TRIED:] and schema.get("type") in ("array", "object"):
            values = [*values[:_MOST_TRIED], values[-1]]
        taken = [value for value in values if channel(value)]
        if (
            not taken
            or {"const", "enum"} & schema.keys()
            or "with" in serde_keys(schema)
        ):
            return
        match schema.get("type"):
            case "boolean" if not channel(not taken[0]) and len(values) == 1:
                schema["const"] = taken[0]
            case "integer":
                hints = [int(t) for t in self.describer.literals if t.isdecimal()]
                schema |= limits.integer_limits(channel, schema, values, hints)
            case "number":
                schema |= limits.float_limits(channel, values)
            case "string" if taken == values and returns(channel, _FREE_TEXT):
                schema |= limits.length_limits(lambda n: channel("q" * n), "Length")
            case "array":
                self._array(schema, channel, taken, depth)
            case "object":
                self._object(schema, channel, taken, depth)

    def _array(
        self, schema: Schema, channel: Channel, values: list[Any], depth: int
    ) -> None:
        filled = [value for value in values if value]
        for index, item in enumerate(schema.get("prefixItems", ())):
            own = [value for value in filled if index < len(value)]
            members = distinct(value[index] for value in own)
            way = inside(channel, [*_spread(own), *own[-_HOLDERS:]], index)
            self.explore(item, way, members, depth=depth + 1, kinds=["null"])
        if "items" not in schema or not filled:
            return
        items = distinct(item for value in filled for item in value)
        if "maxItems" not in schema and not schema.get("uniqueItems"):
            rules = limits.length_limits(lambda n: channel(items[:1] * n), "Items")
            if all(_has_allowed_length(rules, len(value)) for value in values):
                annotate(schema, **rules.pop("x-serde", {})).update(rules)
        way = inside(channel, [_plainest(channel, filled)], 0)
        self.explore(schema["items"], way, items, depth=depth + 1)

    def _object(
        self, schema: Schema, channel: Channel, values: list[Any], depth: int
    ) -> None:
        properties = schema.get("properties", {})
        for key, member in properties.items():
            own = [value for value in values if key in value]
            if serde_keys(member).get("skip_deserializing"):
                _settle_written_key(schema, key, channel, _spread(own))
            if not own or serde_keys(member).get("skip_deserializing"):
                continue
            if key in schema.get("required", ()):
                _settle_absence(schema, key, channel, _spread(own))
            if "const" not in member:
                members = distinct(value[key] for value in own)
                way = inside(channel, _spread(own), key)
                self.explore(
                    member,
                    way,
                    members,
                    depth=depth + 1,
                    kinds=["null"],
                    has_limits=False,
                )
        rest = schema.get("additionalProperties")
        pairs = [(v, key) for v in values for key in v if key not in properties]
        if isinstance(rest, dict) and pairs:
            members = distinct(value[key] for value, key in pairs)
            holder = _plainest(channel, [value for value, _ in pairs])
            way = inside(
                channel, [holder], next(k for k in holder if k not in properties)
            )
            self.explore(rest, way, members, depth=depth + 1)


def _plainest(channel: Channel, values: list[Any]) -> Any:
    """Return the first value that Rust writes back as it is, or else the first."""
    return next((value for value in values if returns(channel, value)), values[0])


def _spread(values: list[Any]) -> list[Any]:
    """Return a few values that differ, from the shorter half."""
    return values[: len(values) // 2 + 1 : len(values) // (2 * _HOLDERS) + 1][:_HOLDERS]


def _has_allowed_length(rules: Schema, length: int) -> bool:
    return bool(rules.get("minItems", 0) <= length <= rules.get("maxItems", length))


def _settle_written_key(
    schema: Schema, key: str, channel: Channel, holders: list[Any]
) -> None:
    """Require a key that only the writer's layout has, if the reader needs it too."""
    if holders and not any(channel(trees.put(h, (key,), trees.GONE)) for h in holders):
        member = schema["properties"][key]
        del serde_keys(member)["skip_deserializing"]
        member.pop("default", None)
        schema.setdefault("required", []).append(key)


def _settle_absence(
    schema: Schema, key: str, channel: Channel, holders: list[Any]
) -> None:
    """Let a key be missing if the reader forgives that. It gets the default that Rust gives."""
    member, filled = schema["properties"][key], []
    for holder in holders:
        whole, less = channel(holder), channel(trees.put(holder, (key,), trees.GONE))
        if whole and less:
            is_object = isinstance(less.written, dict)
            if less.variant == whole.variant or not is_object:
                filled.append(trees.get(less.written, (key,)))
    if not filled:
        return
    schema["required"].remove(key)
    serde_keys(member).pop("refuse_missing", None)
    is_fixed = filled[1:] or "const" in member
    if is_fixed and trees.GONE not in filled and not is_dynamic(filled):
        if filled[0] is not None:
            member["default"] = json.loads(text_of(filled[0]))
    elif "const" not in member:
        annotate(
            member,
            skip_serializing_if=serde_keys(member).get("skip_serializing_if", "none"),
        )
