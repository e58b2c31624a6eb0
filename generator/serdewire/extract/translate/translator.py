"""The schema of each use of a type, and the definitions that those refer to."""

from __future__ import annotations

from collections import deque

from ...errors import SerdewireError
from ..rust.index import Index
from ..rust.model import Field, Item, Source, Type
from . import adapters, enums, library, ordering, questions, structs
from .context import Context
from .drafts import Schema, annotate, described

# Python needs a class for each of these, so they are defined once and not at each use.
_DEFINED = {"Result", "Bound", "SystemTime", "Number", "Duration"}
_DEFINED |= {"Range", "RangeInclusive", "RangeFrom", "RangeTo"}


class Translator(Context):
    """Builds ``definitions``: the draft of each type that is defined."""

    def __init__(self, index: Index) -> None:
        super().__init__(index)
        self.definitions: dict[Type, Schema] = {}
        self._waiting: deque[tuple[Type, Source]] = deque()

    def define(self, rust: Type) -> None:
        """Define a struct, an enum or an alias, and all that it may need."""
        self._waiting.append((rust, self.index.instance(rust).source))
        while self._waiting:
            self.owner, self.source = self._waiting.popleft()
            if self.owner not in self.definitions:
                self.definitions[self.owner] = self._definition(self.owner)

    def _definition(self, rust: Type) -> Schema:
        if library.is_known(rust) or rust.kind == "parameter":
            return library.schema_of(rust, self.schema_of) or {}
        item = self.index.instance(rust)
        self.source = item.source
        if rust.is_too_deep:
            message = (
                f"{rust.name} holds ever larger uses of itself, so it has no schema"
            )
            raise SerdewireError(item.source, message)
        if item.kind == "alias":
            return described(self.schema_of(item.target), item.doc)
        schema = self.layout(item) if item.is_derived else None
        if schema is None or rust in self.flattens_by_hand:
            schema = self.ask(questions.about_type(self, rust, item, schema))
        reads, writes = (
            self.implements(rust, way) for way in ("deserialize", "serialize")
        )
        if writes and item.kind == "struct" and rust in self.unreadable:
            reads = False
        if reads != writes:
            annotate(schema, only="read" if reads else "written")
        return described(schema, item.doc)

    def layout(self, item: Item, *, is_flattened: bool = False) -> Schema:
        if item.kind == "enum":
            schema = enums.schema_of(self, item, is_flattened=is_flattened)
        else:
            schema = structs.schema_of(self, item)
        for caveat in item.caveats:
            self.warn(schema, item.source, caveat)
        return schema

    def schema_of(self, rust: Type) -> Schema:
        rust = self.index.resolved(rust)
        item = self.index.item(rust)
        is_defined = library.is_known(rust) and rust.name in _DEFINED
        if is_defined:
            rust = self.index.resolved_throughout(rust)
        is_defined |= rust.kind == "parameter"
        if is_defined or (item and (self.has_serde(rust) or item.serde.remote)):
            self._waiting.append((rust, self.source))
            return {"$ref": rust}
        schema = library.schema_of(rust, self.schema_of)
        if schema is None:
            return self.untyped({}, self.source, f"the form of {rust} is not known")
        if rust.kind == "array" and not (rust.args[1].value or rust.args[1].is_generic):
            message = f"the length of {rust} is not known, so Python takes any"
            self.warn(schema, self.source, message)
        if library.is_map(rust) and self.bare(rust.args[0]).kind == "parameter":
            del schema["propertyNames"]
        if self._is_shaped_by_argument(rust):
            self.shaped_by_arguments.add(self.owner)
        ordering.mark_collection(self, rust, schema)
        return schema

    def _is_shaped_by_argument(self, rust: Type) -> bool:
        """Tell whether a parameter is a map's key or an array's length."""
        if library.is_map(rust):
            return rust.args[0].is_generic
        return rust.kind == "array" and rust.args[1].is_generic

    def schema_of_field(self, field: Field) -> Schema:
        schema = self._form_of_field(field)
        if field.checks or field.deprecated is not None:
            self.annotated.append((self.owner, field, schema))
        return schema

    def _form_of_field(self, field: Field) -> Schema:
        self.source = field.source
        if remote := self.remote(field):
            return self.schema_of(remote)
        is_plain = not field.serde.has_functions
        if is_plain and not self.is_unknown(field.type) and not self._is_lent(field):
            return self.schema_of(field.type)
        if adapters.is_double_option(field.serde.with_module):
            return self.schema_of(field.type)
        return self.ask(questions.about_field(self, field))

    def _is_lent(self, field: Field) -> bool:
        """Tell whether a field borrows a string from the input, and so refuses any escape."""
        owner = self.index.item(self.owner)
        is_read = owner is not None and owner.deserialize != "none"
        return is_read and any(part.kind == "reference" for part in field.type.walk())
