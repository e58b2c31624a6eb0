"""The form of one hand-written place: what Rust writes there, joined with what it reads."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..harness.literals import COMMON_TEXTS
from ..translate import Translator
from ..translate.drafts import (
    FormQuestion,
    Schema,
    annotate,
    branches_of,
    nullable,
    serde_keys,
    set_value,
    union,
)
from . import variants
from .evidence import Place, Seen, distinct, kind_of, returns
from .reading import Reader
from .written import match_fields

Keeps = Callable[[Schema, Sequence[Any]], bool]
"""Tells whether Python reads some values as a schema, and writes them back as they are."""


class Form:
    """Works out the schema of one question. ``values`` is all that its place has shown."""

    def __init__(
        self,
        translator: Translator,
        question: FormQuestion,
        place: Place,
        reader: Reader,
        keeps: Keeps,
    ) -> None:
        self._translator, self._question, self._place = translator, question, place
        self._reader, self._describer, self._keeps = reader, reader.describer, keeps
        self.values: list[Seen] = [*place.built, *place.accepted]
        item = question.item
        self._enum = item if item and item.kind == "enum" else None
        texts = self._describer.literals if self._enum else ()
        if place.is_read and place.refuses_only_the_value("qZ"):
            texts = (*self._describer.literals, *COMMON_TEXTS)
        self.values += filter(None, map(place.send, texts if place.is_read else ()))
        # A value that its holder leaves out is never written, whatever the function makes of it.
        self.values = [
            seen for seen in self.values if not seen.is_skipped
        ] or self.values
        for seen in self.values:
            match_fields(seen)
        self._outputs = [seen.output for seen in self.values if seen.output]
        self._written = distinct(node.value for node in self._outputs)

    def library_type(self) -> Schema | None:
        """Return the first of the question's library types that is just what Rust writes."""
        values = self._written or self._place.taken()
        values = [value for value in values if value is not None]
        for schema in self._question.candidates if values else ():
            given = [v for b in branches_of(schema) for v in b.get("examples", ())]
            is_read = all(returns(self._place.send, value) for value in given)
            if (is_read or not self._place.is_read) and self._keeps(schema, values):
                return nullable(schema) if None in self._written else schema
        return None

    def schema(self) -> Schema | None:
        """Return the place's schema, or None if nothing is known of it."""
        if (schema := self._as_written()) is None:
            schema = self._as_read()
        elif self._place.is_read and self._outputs:
            schema = self._with_read_form(schema)
        if schema and self._place.is_read:
            values = distinct([*self._written, *self._place.taken()])
            self._reader.explore(schema, self._place.send, values)
        return schema

    def _as_written(self) -> Schema | None:
        question = self._question
        is_layout = question.item is not None and question.item.writes_its_layout
        if self._enum and self._outputs and not is_layout:
            if (found := self._constants()) is not None:
                return found
        if question.written is not None:
            return question.written
        if (found := self.library_type()) is not None:
            return found
        return self._described() if self._outputs else None

    def _as_read(self) -> Schema | None:
        if self._question.read is not None:
            return self._question.read
        if self._enum and (found := self._constants()) is not None:
            return found
        return self._described() if self._place.accepted else None

    def _constants(self) -> Schema | None:
        assert self._enum is not None
        literals = self._describer.literals
        channel = self._place.send if self._place.is_read else None
        found = variants.constants(self._enum, self.values, literals, channel)
        if found is not None and channel:
            variants.add_spellings(found, channel, literals)
        return found

    def _described(self) -> Schema | None:
        describer, item = self._describer, self._question.item
        if self._enum and any(seen.variant is not None for seen in self.values):
            is_any_json = self._translator.is_any_json
            return variants.data_enum(self._enum, self.values, describer, is_any_json)
        if not self._outputs:
            return describer.schema([s.input for s in self._place.accepted if s.input])
        if item and item.kind == "struct" and not item.fields and not self._written[1:]:
            return variants.constant(self._written[0])
        return describer.beside_a_tag(self.values) or describer.schema(self._outputs)

    def _with_read_form(self, schema: Schema) -> Schema:
        """Add to what Rust writes the keys, or the whole form, that it reads in its place."""
        send, question = self._place.send, self._question
        inputs = [seen.input for seen in self._place.accepted if seen.input]
        structs = [
            node for node in inputs if node.call == "struct" and node.kind == "object"
        ]
        read = question.read or (self._describer.struct(structs) if structs else {})
        if _share_a_key(schema, read) and read is not schema:
            _merge(schema, read, is_read_back=any(map(send, self._written)))
            self._mark_refused_keys(schema, read)
            return schema
        if any(map(send, self._written)):
            return self._with_unread_branches(schema)
        if not (inputs or question.read):
            return schema
        if question.read is None:
            read = self._describer.schema(inputs)
        given = distinct(node.value for node in inputs)
        if len(self._written) == len(given) == 1 and _is_scalar(self._written[0]):
            short: Schema = {"const": self._written[0]}
            annotate(short, deserialize_with={"into": given[0]}, only="written")
            return {"anyOf": [annotate(read, only="read"), short]}
        return {
            "anyOf": [
                *(annotate(branch, only="read") for branch in branches_of(read)),
                *(annotate(branch, only="written") for branch in branches_of(schema)),
            ]
        }

    def _with_unread_branches(self, schema: Schema) -> Schema:
        """Mark each branch of which Rust wrote values, and refuses them all."""
        branches, is_changed = branches_of(schema), False
        for branch in (part for each in branches for part in each.get("oneOf", [each])):
            own = [v for v in self._written if self._reader.resembles(branch, v)]
            if own and not any(map(self._place.send, own)):
                annotate(branch, only="written")
                is_changed = True
        if is_changed and "type" in schema:
            set_value(schema, union(branches))
        return schema

    def _mark_refused_keys(self, schema: Schema, read: Schema) -> None:
        """Keep Python from sending the keys that Rust adds, if its reader refuses those."""
        objects = [value for value in self._written if isinstance(value, dict)]
        known = read["properties"]
        cut = [{k: v for k, v in value.items() if k in known} for value in objects]
        if not any(map(self._place.send, objects)) and any(map(self._place.send, cut)):
            for key in schema["properties"].keys() - known.keys():
                annotate(schema["properties"][key], skip_deserializing=True)
            schema["additionalProperties"] = False


def _is_scalar(value: Any) -> bool:
    return kind_of(value) not in ("array", "object")


def _share_a_key(a: Schema, b: Schema) -> bool:
    return not a.get("properties", {}).keys().isdisjoint(b.get("properties", {}))


def _merge(written: Schema, read: Schema, *, is_read_back: bool) -> None:
    """Give a struct that Rust writes the keys that it only reads. One class then serves both."""
    properties = written["properties"]
    aliases = {a for p in properties.values() for a in _aliases(p)}
    for key, member in read["properties"].items():
        if key in properties:
            if others := [
                alias for alias in _aliases(member) if alias not in properties
            ]:
                annotate(properties[key], alias=others)
        elif key not in aliases and "$ref" not in written:
            member.pop("default", None)
            serde_keys(member).pop("refuse_missing", None)
            properties[key] = annotate(member, skip_serializing_if="none")
    if not is_read_back:
        written["required"] = [
            k for k in written["required"] if k in read["properties"]
        ]


def _aliases(member: Schema) -> list[str]:
    found = serde_keys(member).get("alias", [])
    return found if isinstance(found, list) else []
