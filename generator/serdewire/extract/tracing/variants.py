"""The schema of an enum with hand-written impls, from the values of each of its variants."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ..rust.model import Item, Type, Variant
from ..translate import enums
from ..translate.drafts import Schema, annotate, branches_of, choices_of, record
from .evidence import Channel, Node, Seen, distinct, returns
from .written import Describer

_UNKNOWN = "qZ"


class _Case(NamedTuple):
    """A variant with its values, each as Rust wrote it or else as it was read."""

    variant: Variant
    values: list[Seen]
    nodes: list[Node]

    def constant_at(self, key: str) -> Any:
        """Return the string or integer that a key always has, or else None."""
        found = [n.value.get(key) if n.kind == "object" else None for n in self.nodes]
        [first, *others] = distinct(found)
        return first if not others and type(first) in (str, int) else None


def _cases(item: Item, values: Sequence[Seen]) -> list[_Case]:
    found = []
    for number, variant in enumerate(item.variants):
        own = [seen for seen in values if seen.variant == number]
        nodes = [node for seen in own if (node := seen.output or seen.input)]
        found.append(_Case(variant, own, nodes))
    return found


def constants(
    item: Item, values: Sequence[Seen], literals: Sequence[str], channel: Channel | None
) -> Schema | None:
    """Return the schema of an enum that is written as one string or one integer."""
    cases = [case for case in _cases(item, values) if case.nodes]
    named: dict[Any, Variant] = {}
    for case in cases:
        if not case.variant.body.fields:
            spellings = distinct(node.value for node in case.nodes)
            if {type(value) for value in spellings} - {str, int}:
                return None
            named.setdefault(
                min(spellings, key=lambda v: v not in literals), case.variant
            )
    kinds = {node.kind for case in cases for node in case.nodes}
    is_open = any(case.variant.body.fields for case in cases)
    if not named or kinds not in ({"string"}, {"integer"}):
        return None
    unread = [value for value in named if channel and not returns(channel, value)]
    keys = {value: {"only": "written"} for value in unread if len(unread) < len(named)}
    schema = enums.constants(list(named.items()), keys)
    if not is_open:
        return schema
    if kinds == {"integer"}:  # Python has no open enum of numbers.
        return None
    return {"anyOf": [*schema.get("oneOf", [schema]), {"type": "string"}]}


def add_spellings(schema: Schema, channel: Channel, literals: Sequence[str]) -> None:
    """Add to an enum of strings what becomes of other strings: its aliases and its catch-all."""
    parts = choices_of(schema)
    names = [name for part in parts for name in part.get("enum", [part.get("const")])]
    by_variant = {
        seen.variant: name
        for name in reversed(names)
        if isinstance(name, str) and (seen := channel(name))
    }

    def reads_as(text: str) -> str | None:
        seen = channel(text)
        return (
            by_variant.get(seen.variant) if seen and seen.variant is not None else None
        )

    other = reads_as(_UNKNOWN)
    aliases: dict[str, list[str]] = {}
    for text in sorted({*literals} - {*names}):
        if (name := reads_as(text)) not in (None, other):
            aliases.setdefault(str(name), []).append(text)
    if aliases:
        annotate(schema, alias=aliases)
    if other is not None and "anyOf" not in schema:
        annotate(schema, other=other)


def data_enum(
    item: Item,
    values: Sequence[Seen],
    describer: Describer,
    is_any_json: Callable[[Type], bool],
) -> Schema | None:
    """Return a branch for each variant. Those that a tag selects come first."""
    cases = _cases(item, values)
    tag = _tag_key([case for case in cases if case.nodes])
    tagged, loose, has_catch_all = [], [], None
    for case in cases:
        fields = case.variant.body.fields
        if tag and len(fields) == 1 and is_any_json(fields[0].type):
            if not case.nodes or case.constant_at(tag) is None:
                has_catch_all = case.variant
                continue
        for branch in _branches(case, describer) if case.nodes else ():
            name = case.constant_at(tag) if tag and "properties" in branch else None
            if name is None:
                loose.append((branch, case.variant))
            else:
                kind = "string" if isinstance(name, str) else "integer"
                branch["properties"][tag] = {"type": kind, "const": name}
                tagged.append((branch, case.variant))
    names = [branch["properties"][tag]["const"] for branch, _ in tagged]
    if tag and has_catch_all:
        loose.append((_catch_all(tag, names), has_catch_all))
    return _joined(tagged, loose, are_distinct=len(set(names)) == len(names))


def _joined(
    tagged: list[tuple[Schema, Variant]],
    loose: list[tuple[Schema, Variant]],
    *,
    are_distinct: bool,
) -> Schema | None:
    # Variants that are written as the same scalar cannot be told apart.
    firsts = {repr(branch): (branch, variant) for branch, variant in reversed(loose)}
    loose = [pair for pair in loose if firsts[repr(pair[0])][0] is pair[0]]
    wide = [
        b["type"] for b, _ in loose if b.get("type") == "integer" and "const" not in b
    ]
    loose = [(b, v) for b, v in loose if not (wide and type(b.get("const")) is int)]
    if len(loose) == 1 and not tagged:
        return loose[0][0]
    branches = [enums.titled(branch, variant) for branch, variant in (*tagged, *loose)]
    if not branches:
        return None
    schema = {"oneOf" if are_distinct and not loose else "anyOf": branches}
    return annotate(schema, tagging="internal") if tagged else schema


def _tag_key(cases: list[_Case]) -> str | None:
    """Return the key whose constant value tells the most variants apart."""
    keys = dict.fromkeys(key for case in cases for key in case.nodes[0].members)
    counts = {
        key: len({case.constant_at(key) for case in cases} - {None})
        for key in keys
        if isinstance(key, str)
    }
    best = max(counts, key=counts.__getitem__, default=None)
    return best if best is not None and counts[best] > 1 else None


def _branches(case: _Case, describer: Describer) -> list[Schema]:
    fields = {field.name: field for field in case.variant.body.fields}
    own = replace(describer, fields=fields)
    if not fields and len(distinct(node.value for node in case.nodes)) == 1:
        return [constant(case.nodes[0].value)]
    if case.values[0].output and (beside := own.beside_a_tag(case.values)):
        return [beside]
    return branches_of(own.schema(case.nodes))


def constant(value: Any) -> Schema:
    """Return the schema of a type that has just this value."""
    if isinstance(value, dict):
        return record({key: constant(member) for key, member in value.items()})
    if isinstance(value, str):
        return enums.tag_of(value)
    if isinstance(value, list):
        return {"type": "array"}
    return {"type": "null"} if value is None else {"const": value}


def _catch_all(tag: str, names: list[Any]) -> Schema:
    """Return the branch of a variant that keeps the objects whose tag is unknown."""
    known = [name for name in dict.fromkeys(names) if isinstance(name, str)]
    unknown: Schema = {"type": "integer"}
    if known:
        unknown = {"type": "string", "not": {"enum": known}}
        annotate(unknown, try_from={"except": known})
    return {**record({tag: unknown}), "additionalProperties": True}
