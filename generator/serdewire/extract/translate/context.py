"""What every step of a translation shares, and the three ways in which they recurse."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Literal

from ..rust import mentions
from ..rust.attributes import MemberAttributes
from ..rust.index import Index
from ..rust.model import Field, Item, Source, Type
from . import library
from .drafts import FieldQuestion, FormQuestion, Remark, Schema

Direction = Literal["serialize", "deserialize"]
_ANY_STRING = {"patch": {"type": "string"}}


class Context(ABC):
    """The state of a translation. ``Translator`` supplies the abstract methods.

    ``forms`` and ``fields`` hold the questions, by the id of the schema that each fills in.
    So does ``flattened_maps``, for the objects whose other keys a function reads.
    ``unreadable`` are the types that Rust derives a reader for, which refuses all input.
    ``owner`` and ``source`` are the definition and the line that are being translated.
    """

    owner: Type
    source: Source

    def __init__(self, index: Index) -> None:
        self.index = index
        self.forms: dict[int, FormQuestion] = {}
        self.fields: dict[int, FieldQuestion] = {}
        self.flattened_maps: dict[int, FormQuestion] = {}
        self.remarks: list[Remark] = []
        self.unreadable: set[Type] = set()

    @abstractmethod
    def schema_of(self, rust: Type) -> Schema:
        """Return a new schema for a use of a type."""

    @abstractmethod
    def schema_of_field(self, field: Field) -> Schema:
        """Return the schema of a field's value, which its attributes may decide."""

    @abstractmethod
    def layout(self, item: Item, *, is_flattened: bool = False) -> Schema:
        """Return the schema that serde's derive gives to a struct or an enum."""

    def warn(self, schema: Schema, source: Source, message: str) -> None:
        """Give a warning, if this schema is used in the end."""
        self.remarks.append(Remark(schema, source, message))

    def untyped(self, schema: Schema, source: Source, why: str) -> Schema:
        """Leave a schema open to any value, with a warning."""
        schema["$comment"] = f"Any JSON, since {why}."
        message = f"{why}, so it is typed Json"
        self.remarks.append(Remark(schema, source, message, _ANY_STRING, True))
        return schema

    def ask(self, rust: Type, subject: str, serde: MemberAttributes) -> FormQuestion:
        """Return a new question about the functions that some attributes name."""
        item = self.index.item(self.owner)
        is_written = item is not None and item.serialize != "none"
        question = FormQuestion(
            schema={},
            owner=self.owner,
            rust=rust,
            subject=subject,
            source=self.source,
            writes_as_declared=is_written and not serde.serialize_with,
        )
        self.forms[id(question.schema)] = question
        return question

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
