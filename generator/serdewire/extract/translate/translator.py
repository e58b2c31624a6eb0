"""The schema of each use of a type, and the definitions that those refer to."""

from __future__ import annotations

from collections import deque
from dataclasses import replace
from typing import Literal

from ...errors import SerdewireError
from ..rust import attributes, scopes
from ..rust.index import Index
from ..rust.model import Attributes, Field, Item, Source, Type
from . import adapters, enums, guesses, library, structs
from .drafts import FieldQuestion, FormQuestion, Remark, Schema, described

Direction = Literal["serialize", "deserialize"]
ANY_STRING = {"patch": {"type": "string"}}
_DEEPEST_ARGUMENTS = 40
# Python needs a class for each of these, so they are defined once and not at each use.
_DEFINED = {"Result", "Bound", "SystemTime", "Number", "Duration"}
_DEFINED |= {"Range", "RangeInclusive", "RangeFrom", "RangeTo"}


class Translator:
    """Builds drafts. ``forms`` and ``fields`` hold the questions, by their schema's id.

    So does ``flattened_maps``, for the objects whose other keys a function reads.
    ``unreadable`` are the types that Rust derives a reader for, which refuses all input.
    ``owner`` and ``source`` are the definition and the line that are being translated.
    """

    owner: Type
    source: Source

    def __init__(self, index: Index) -> None:
        self.index = index
        self.definitions: dict[Type, Schema] = {}
        self.forms: dict[int, FormQuestion] = {}
        self.fields: dict[int, FieldQuestion] = {}
        self.flattened_maps: dict[int, FormQuestion] = {}
        self.remarks: list[Remark] = []
        self.unreadable: set[Type] = set()
        self._waiting: deque[tuple[Type, Source]] = deque()

    def define(self, rust: Type) -> None:
        """Define a struct, an enum or an alias, and all that it may need."""
        self._waiting.append((rust, self.index.instance(rust).source))
        while self._waiting:
            self.owner, self.source = self._waiting.popleft()
            if self.owner not in self.definitions:
                self.definitions[self.owner] = self._definition(self.owner)

    def _definition(self, rust: Type) -> Schema:
        if library.is_known(rust):
            return library.schema_of(rust, self.schema_of) or {}
        item = self.index.instance(rust)
        self.source = item.source
        if sum(1 for _ in rust.walk()) > _DEEPEST_ARGUMENTS:
            message = (
                f"{rust.name} holds ever larger uses of itself, so it has no schema"
            )
            raise SerdewireError(item.source, message)
        if item.kind == "alias":
            return described(self.schema_of(item.target), item.doc)
        if item.is_derived:
            return described(self.layout(item), item.doc)
        question = guesses.question_for(self, rust, item)
        self.forms[id(question.schema)] = question
        return described(question.schema, item.doc)

    def layout(self, item: Item) -> Schema:
        """Return the schema that serde's derive gives to a struct or an enum."""
        if item.kind == "enum":
            return enums.schema_of(self, item)
        return structs.schema_of(self, item)

    def schema_of(self, rust: Type) -> Schema:
        """Return a new schema for a use of a type."""
        rust = self.index.resolved(rust)
        item = self.index.item(rust)
        is_defined = library.is_known(rust) and rust.name in _DEFINED
        if is_defined:
            rust = self.index.resolved_throughout(rust)
        if is_defined or (item and (self.has_serde(rust) or "remote" in item.serde)):
            self._waiting.append((rust, self.source))
            return {"$ref": rust}
        known = library.schema_of(rust, self.schema_of)
        if known is not None:
            return known
        return self.untyped({}, self.source, f"the form of {rust} is not known")

    def untyped(self, schema: Schema, source: Source, why: str) -> Schema:
        """Leave a schema open to any value, with a warning."""
        schema["$comment"] = f"Any JSON, since {why}."
        message = f"{why}, so it is typed Json"
        self.remarks.append(Remark(schema, source, message, ANY_STRING, True))
        return schema

    def schema_of_field(self, field: Field) -> Schema:
        """Return the schema of a field's value, which its attributes may decide."""
        self.source = field.source
        if not attributes.has_functions(field.serde):
            return self.schema_of(field.type)
        module = field.serde.get("with", "")
        if remote := self.remote(field):
            return self.schema_of(remote)
        if adapters.is_double_option(module):
            return self.schema_of(field.type)
        subject = f"{self.owner.name}.{field.name}"
        question = self.ask(field.type, subject, field.serde)
        question.declared = adapters.known_form(self, field.type, module)
        is_plain = self.index.is_at_hand(field.type) or not module
        if is_plain and self.has_serde(field.type):
            question.guesses.append(self.schema_of(field.type))
            if question.writes_as_declared:
                question.declared = question.guesses[0]
        question.guesses += adapters.likely_forms(self, field.type)
        return question.schema

    def ask(self, rust: Type, subject: str, serde: Attributes) -> FormQuestion:
        """Return a new question about the functions that some attributes name."""
        item = self.index.item(self.owner)
        is_written = item is not None and item.serialize != "none"
        question = FormQuestion(
            schema={},
            owner=self.owner,
            rust=rust,
            subject=subject,
            source=self.source,
            writes_as_declared=is_written
            and {"with", "serialize_with"}.isdisjoint(serde),
        )
        self.forms[id(question.schema)] = question
        return question

    def remote(self, field: Field) -> Type | None:
        """Return the type with ``#[serde(remote)]`` that a field's ``with`` names."""
        text = field.serde.get("with", "")
        found = scopes.named_in_attribute(self.index, self.owner, text)
        item = self.index.item(found) if found else None
        if found is None or item is None or "remote" not in item.serde:
            return None
        return replace(found, args=self.bare(field.type).args)

    def bare(self, rust: Type) -> Type:
        """Return a type without aliases, and without boxes and the like around it."""
        rust = self.index.resolved(rust)
        return self.bare(held) if (held := library.pointee(rust)) else rust

    def has_serde(self, rust: Type) -> bool:
        """Tell whether a type serialises or deserialises."""
        return self.implements(rust, "serialize") or self.implements(
            rust, "deserialize"
        )

    def implements(self, rust: Type, direction: Direction) -> bool:
        rust = self.index.resolved(rust)
        if item := self.index.item(rust):
            # An argument that no field holds, such as a marker, needs no impl.
            held = {
                part.name
                for field in item.fields
                if not (attributes.is_skipped(field.serde) or "with" in field.serde)
                for part in _written_parts(field.type)
                if part.kind == "parameter"
            }
            arguments = zip(item.parameters, rust.args, strict=False)
            return getattr(item, direction) != "none" and all(
                self.implements(arg, direction)
                for name, arg in arguments
                if name in held
            )
        if rust.kind == "named" and not library.is_known(rust):
            return False
        if rust.kind in ("opaque", "parameter"):
            return False
        return all(self.implements(part, direction) for part in library.contents(rust))


def _written_parts(rust: Type) -> list[Type]:
    if rust.kind == "associated" or rust.name == "PhantomData":
        return []
    return [rust, *(part for arg in rust.args for part in _written_parts(arg))]
