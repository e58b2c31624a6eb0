"""What every step of a translation shares, and the three ways in which they recurse."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Literal

from ..rust import mentions
from ..rust.index import Index
from ..rust.model import Field, Item, Source, Type
from . import library
from .drafts import AbsenceQuestion, FieldQuestion, FormQuestion, Remark, Schema

Direction = Literal["serialize", "deserialize"]


class Context(ABC):
    """The state of a translation. ``Translator`` supplies the abstract methods.

    ``forms``, ``fields`` and ``absences`` hold the questions, by the id of the schema that each fills in.
    ``places`` has the first of those by their place, and ``asked_fields`` the places of the
    others. ``flattens_by_hand`` are the types with a hand-written part among their keys.
    ``unreadable`` are the types with fields for which serde's reader refuses all input.
    ``shaped_by_arguments`` are the generics in which an argument decides more than one value.
    ``annotated`` has each field that is deprecated or has checks, with its owner and schema.
    ``remarks`` are warnings about a schema, and ``warnings`` those about none.
    ``owner`` and ``source`` are the definition and the line that are being translated.
    """

    owner: Type
    source: Source

    def __init__(self, index: Index) -> None:
        self.index = index
        self.forms: dict[int, FormQuestion] = {}
        self.fields: dict[int, FieldQuestion] = {}
        self.absences: dict[int, AbsenceQuestion] = {}
        self.places: dict[str, FormQuestion] = {}
        self.asked_fields: set[str] = set()
        self.flattens_by_hand: set[Type] = set()
        self.warnings: list[str] = []
        self.remarks: list[Remark] = []
        self.unreadable: set[Type] = set()
        self.shaped_by_arguments: set[Type] = set()
        self.annotated: list[tuple[Type, Field, Schema]] = []

    @abstractmethod
    def schema_of(self, rust: Type) -> Schema:
        """Return a new schema for a use of a type."""

    @abstractmethod
    def schema_of_field(self, field: Field) -> Schema:
        """Return the schema of a field's value, which its attributes may decide."""

    @abstractmethod
    def layout(self, item: Item, *, is_flattened: bool = False) -> Schema:
        """Return the schema that serde's derive gives to a struct or an enum."""

    def warn(
        self, schema: Schema, source: Source, message: str, can_be_settled: bool = False
    ) -> None:
        """Give a warning, if this schema is used in the end."""
        self.remarks.append(Remark(schema, source, message, can_be_settled))

    def untyped(self, schema: Schema, source: Source, why: str) -> Schema:
        """Leave a schema open to any value, with a warning."""
        schema["$comment"] = f"Any JSON, since {why}."
        message = f"{why}, so it is typed Json"
        self.remarks.append(Remark(schema, source, message, True, is_untyped=True))
        return schema

    def ask(self, question: FormQuestion) -> Schema:
        """Put a question, and return the schema that its answer will fill in."""
        self.forms[id(question.schema)] = self.places[question.place] = question
        return question.schema

    def is_any_json(self, rust: Type) -> bool:
        is_at_hand = self.index.is_at_hand(rust)
        return is_at_hand and library.key(self.bare(rust)) == "serde_json::Value"

    def is_unknown(self, rust: Type) -> bool:
        """Tell whether a type holds one of whose form the source says nothing."""
        rust = self.index.resolved(rust)
        if item := self.index.item(rust):
            return not (self.has_serde(rust) or item.serde.remote)
        if library.schema_of(rust, lambda _: {}) is None:
            return rust.kind != "parameter"
        return any(map(self.is_unknown, library.contents(rust)))

    def remote(self, field: Field) -> Type | None:
        """Return the type with ``#[serde(remote)]`` that a field's ``with`` names."""
        if not field.serde.with_module:
            return None
        text = field.serde.with_module
        found = mentions.named_in_attribute(self.index, self.owner, text)
        item = self.index.item(found) if found else None
        if found is None or item is None or not item.serde.remote:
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
                if not (field.serde.is_skipped or field.serde.with_module)
                for part in _written_parts(field.type)
                if part.kind == "parameter"
            }
            arguments = zip(item.parameters, rust.args, strict=False)
            origin = getattr(item, direction)
            # A hand-written impl has bounds of its own, and may take any marker.
            return origin != "none" and all(
                self.implements(arg, direction)
                or (origin == "by hand" and not self.has_serde(arg))
                for name, arg in arguments
                if name in held
            )
        if rust.kind == "named" and not library.is_known(rust):
            return False
        if rust.kind == "opaque":
            return False
        return all(self.implements(part, direction) for part in library.contents(rust))


def _written_parts(rust: Type) -> list[Type]:
    if rust.kind == "associated" or rust.name == "PhantomData":
        return []
    return [rust, *(part for arg in rust.args for part in _written_parts(arg))]
