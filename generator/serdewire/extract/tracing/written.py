"""The schema that describes some values, given how serde wrote or read each part of them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from ...samples import trees
from ..rust.model import Field
from ..translate import library
from ..translate.drafts import (
    Schema,
    annotate,
    array,
    described,
    nullable,
    record,
    tuple_of,
    union,
)
from .evidence import KINDS, Node, Seen, distinct

_DEEPEST = 6
_MOST_KINDS = 4
"""A value that has more JSON types than this is taken to be any JSON."""
_MADE_UP_KEY = re.compile("qz|zq", re.IGNORECASE)
_INTEGER_CALL = re.compile(r"[iu]\d+")


def match_fields(seen: Seen) -> None:
    """Note on each part of an output which fields of the value it is equal to."""
    for node in seen.output.walk() if seen.output else ():
        node.fields = [
            name
            for name, value in seen.fields.items()
            if type(value) is type(node.value) and value == node.value
        ]


@dataclass
class Describer:
    """``of_type`` and ``of_field`` give a schema that the source states, if there is one.

    ``own`` is the id of the place, which can describe only values inside itself. A string
    that never varies is a constant if it is among ``literals``.
    """

    of_type: Callable[[str], Schema | None]
    of_field: Callable[[Field], Schema | None]
    own: str
    literals: Sequence[str]
    fields: Mapping[str, Field]

    def schema(self, nodes: Sequence[Node], depth: int = 0) -> Schema:
        """Return the one schema of all these nodes."""
        if depth > _DEEPEST or not nodes or any(node.call == "raw" for node in nodes):
            return {}
        given = [node for node in nodes if node.value is not None]
        if given and (stated := self.stated(given, depth)) is not None:
            return stated if len(given) == len(nodes) else nullable(stated)
        branches = self.branches(nodes, depth)
        kinds = {node.kind for node in nodes} - {"null"}
        return {} if len(kinds) > _MOST_KINDS else union(branches)

    def branches(self, nodes: Sequence[Node], depth: int = 0) -> list[Schema]:
        """Return a schema for each JSON type, and for each named type, among some nodes."""
        found = []
        for kind in (*KINDS[1:], "null"):
            if own := [node for node in nodes if node.kind == kind]:
                found += self._of_kind(kind, own, depth)
        return list({repr(branch): branch for branch in found}.values())

    def stated(self, nodes: Sequence[Node], depth: int) -> Schema | None:
        """Return the schema of a field or a type that every one of these nodes is."""
        for name in nodes[0].fields:
            if all(name in node.fields for node in nodes):
                if (schema := self.of_field(self.fields[name])) is not None:
                    return schema
        for rust in nodes[0].types:
            if (depth or rust != self.own) and all(
                rust in node.types for node in nodes
            ):
                if (schema := self.of_type(rust)) is not None:
                    return schema
        return None

    def _of_kind(self, kind: str, nodes: list[Node], depth: int) -> list[Schema]:
        if kind == "null":
            return [{"type": "null"}]
        if (stated := self.stated(nodes, depth)) is not None:
            return [stated]
        if kind == "array":
            return [self._array(nodes, depth)]
        if kind != "object":
            return [self._scalar(kind, nodes)]
        named: dict[str, Schema] = {}
        others = []
        for node in nodes:
            if (stated := self.stated([node], depth) if node.value else None) is None:
                others.append(node)
            else:
                named.setdefault(repr(stated), stated)
        if named and others and not any(node.value for node in others):
            if any("additionalProperties" in schema for schema in named.values()):
                return list(named.values())
            return [*named.values(), record({}, is_closed=True)]
        return [*named.values(), *self._objects(others, depth)]

    def _scalar(self, kind: str, nodes: list[Node]) -> Schema:
        calls = {node.call for node in nodes}
        values = distinct(node.value for node in nodes)
        if len(values) == 1 and kind == "string" and values[0] in self.literals:
            return {"type": kind, "const": values[0]}
        if kind == "integer":
            return _integer(calls, values)
        if kind == "number":
            return {"type": kind, "format": "float" if calls == {"f32"} else "double"}
        return {"type": kind}

    def _array(self, nodes: list[Node], depth: int) -> Schema:
        is_tuple = all(node.call == "tuple" for node in nodes)
        if not is_tuple or len({len(node.value) for node in nodes}) > 1:
            items = [item for node in nodes for item in node.members.values()]
            return array(self.schema(items, depth + 1))
        columns = zip(*(node.members.values() for node in nodes), strict=True)
        return tuple_of([self.schema(column, depth + 1) for column in columns])

    def _objects(self, nodes: list[Node], depth: int) -> list[Schema]:
        """Return one schema for each name of an externally tagged variant, and for the rest."""
        groups: dict[str | None, list[Node]] = defaultdict(list)
        for node in nodes:
            is_variant = node.call in ("variant", "enum")
            groups[next(iter(node.value)) if is_variant else None].append(node)
        return [
            self.struct(own, depth) | ({"additionalProperties": False} if name else {})
            for name, own in groups.items()
        ]

    def struct(self, nodes: Sequence[Node], depth: int = 0) -> Schema:
        """Return the schema of objects: a struct, a map, or a struct with a flattened map."""
        members: dict[str, list[Node]] = defaultdict(list)
        for node in nodes:
            for key, member in node.members.items():
                members[key].append(member)
        keys = _fixed_keys(nodes, members)
        rest = [node for key, own in members.items() if key not in keys for node in own]
        if rest and not keys:
            values = self.schema(rest, depth + 1)
            schema: Schema = {"type": "object", "additionalProperties": values}
            return annotate(schema, collection="IndexMap")  # Rust's order is not known.
        schema = record({key: self._member(members[key], depth) for key in keys})
        for key in keys:
            if len(members[key]) < len(nodes):
                schema["required"].remove(key)
                _mark_optional(schema["properties"][key], members[key])
        if not members:  # It could be taken for any object.
            annotate(schema, unknown_keys="ignore")
        if rest:
            schema["additionalProperties"] = self.schema(rest, depth + 1) or True
        return schema

    def _member(self, nodes: list[Node], depth: int) -> Schema:
        schema = self.schema(nodes, depth + 1)
        names = [n for n in nodes[0].fields if all(n in node.fields for node in nodes)]
        return described(schema, self.fields[names[0]].doc) if names else schema

    def beside_a_tag(self, values: Sequence[Seen]) -> Schema | None:
        """Return the schema of objects that are each one field's object, with one more key."""
        outputs = [seen.output for seen in values if seen.output]
        for name, field in self.fields.items():
            for key in outputs[0].members if outputs[0].kind == "object" else ():
                if all(_is_without(s.written, key, s.fields.get(name)) for s in values):
                    held = self.of_field(field)
                    tag = self.schema([output.members[key] for output in outputs], 1)
                    if held is not None and set(held) <= {"$ref"}:
                        return record({key: tag}) | (
                            held or {"additionalProperties": True}
                        )
        return None


def _is_without(whole: object, key: str, rest: object) -> bool:
    if not isinstance(whole, dict) or key not in whole:
        return False
    return trees.same({k: v for k, v in whole.items() if k != key}, rest)


def _integer(calls: set[str], values: list[int]) -> Schema:
    """Return the width that serde named, or else one that holds all these values."""
    widths = sorted(filter(_INTEGER_CALL.fullmatch, calls), key=lambda w: int(w[1:]))
    if len({width[0] for width in widths}) == 1 and len(widths) == len(calls):
        return library.integer(widths[-1])
    is_signed = min(values) < 0 or any(width[0] == "i" for width in widths)
    if not is_signed:
        return library.integer("u64")
    is_wider = max(values) >= 2**63 or "u64" in widths
    return library.integer("i128" if is_wider else "i64")


def _fixed_keys(nodes: Sequence[Node], members: Mapping[str, list[Node]]) -> list[str]:
    """Return the keys that the code names, in the order in which it writes them.

    An object that is written as a map has such keys only if one of them is always there.
    """
    keys = [key for key in members if not _MADE_UP_KEY.search(key)]
    if all(node.call in ("map", "any") for node in nodes):
        if not any(len(members[key]) == len(nodes) for key in keys):
            return []
        if len(keys) < len(
            members
        ):  # The others come from a map, and so may any rare one.
            keys = [key for key in keys if 2 * len(members[key]) >= len(nodes)]
    ordered: list[str] = []
    for node in sorted(nodes, key=lambda node: -len(node.members)):
        position = 0
        for key in filter(keys.__contains__, node.members):
            if key not in ordered:
                ordered.insert(position, key)
            position = ordered.index(key) + 1
    return ordered


def _mark_optional(schema: Schema, members: list[Node]) -> None:
    """Say how a key is left out, so that Python writes back what it was given."""
    if any(member.value is None for member in members):
        annotate(schema, double_option=True)
    else:
        annotate(schema, skip_serializing_if="none")
