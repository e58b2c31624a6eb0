"""Building one object's schema from its own fields and those that are flattened in."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..rust import attributes
from ..rust.model import Field, Type
from . import enums, library, structs
from .drafts import FormQuestion, Remark, Schema, annotate, serde_keys

if TYPE_CHECKING:
    from .translator import Translator


class Merger:
    """Collects an object's members in the order in which serde writes them.

    A flattened struct's fields become the object's own. A flattened enum goes under
    ``allOf``, and so do the fields that follow it.
    """

    def __init__(self, translator: Translator) -> None:
        self.translator = translator
        self._top: Schema = {"type": "object", "properties": {}, "required": []}
        self._parts: list[Schema] = [self._top]
        self._holder: Schema | None = self._top
        self._keys: list[str] = []
        self._rest: Schema | None = None
        self._inside: list[Type] = []

    def has(self, key: str) -> bool:
        return key in self._keys

    def add(self, key: str, schema: Schema, *, is_required: bool) -> Schema:
        """Add a property, and return the schema that holds it."""
        if self._holder is None:
            self._holder = {"properties": {}, "required": []}
            self._parts.append(self._holder)
        if self._rest is not None and "flatten" not in serde_keys(self._top):
            annotate(self._top, flatten={"before": key})
        self._keys.append(key)
        self._holder["properties"][key] = schema
        self._holder["required"] += [key] * is_required
        return self._holder

    def note_repeat(self, key: str, field: Field, *, is_required: bool) -> None:
        """Warn of a second field with one key. serde writes both, and fills only one."""
        owner = self.translator.owner
        message = f"{owner.name} has two fields with the key {key!r}"
        if is_required:
            self.translator.unreadable.add(owner)
            message += ", so Rust cannot read it"
        else:
            message += "; the bindings have only the first"
        self.translator.remarks.append(Remark(self._top, field.source, message))

    def flatten(self, field: Field) -> None:
        self.translator.source = field.source
        if remote := self.translator.remote(field):
            self.flatten_type(remote)
        elif not attributes.has_functions(field.serde):
            self.flatten_type(field.type)
        elif self._is_only_read_by_hand(field):
            self.flatten_type(field.type)
            self._ask_for_keys(field)
        else:
            if self.translator.flattened_maps.pop(id(self._top), None):
                self._rest = (
                    None  # Two functions share the keys, in a way that is not known.
                )
            self._keep_the_rest(
                f"the flattened field {field.name} has its own functions"
            )

    def _is_only_read_by_hand(self, field: Field) -> bool:
        """Tell whether this is the first flattened map, and is written as any map is."""
        rust = self.translator.bare(field.type)
        is_map = library.is_map(rust) or library.key(rust) == "serde_json::Map"
        is_plain = {"with", "serialize_with"}.isdisjoint(field.serde)
        return is_map and is_plain and self._rest is None

    def _ask_for_keys(self, field: Field) -> None:
        values = self._rest and self._rest["additionalProperties"]
        self.translator.flattened_maps[id(self._top)] = FormQuestion(
            schema=self._top,
            owner=self.translator.owner,
            rust=field.type,
            subject=f"{self.translator.owner.name}.{field.name}",
            source=field.source,
            guesses=[values if isinstance(values, dict) else {}],
        )

    def flatten_type(self, rust: Type) -> None:
        rust = self.translator.bare(rust)
        name = library.key(rust)
        if library.is_option(rust):
            self._flatten_option(rust.args[0])
        elif name in ("serde_json::Value", "serde_json::Map"):
            self._rest = self._rest or {"additionalProperties": True}
        elif library.is_map(rust):
            self._rest = self._rest or self.translator.schema_of(rust)
        elif name == "std::PhantomData" or rust == Type("tuple"):
            return
        elif self.translator.index.item(rust) and rust not in self._inside:
            self._inside.append(rust)
            self._flatten_item(rust)
            self._inside.pop()
        elif library.is_known(rust):
            self._add_part(self.translator.schema_of(rust))
        else:
            self._keep_the_rest(f"the form of {rust} is not known")

    def _flatten_item(self, rust: Type) -> None:
        item = self.translator.index.instance(rust)
        if not item.is_derived:
            self._add_part(self.translator.schema_of(rust))
        elif item.kind == "enum" and enums.is_closed(item):
            self._add_part(enums.schema_of(self.translator, item, is_flattened=True))
        elif item.kind == "enum":
            self._add_part(self.translator.schema_of(rust))
        elif "transparent" in item.serde or item.body.is_newtype:
            self.flatten(structs.transparent_field(item))
        else:
            if "tag" in item.serde and not self.has(key := item.serde["tag"]):
                tag = structs.schema_of(self.translator, item)["properties"][key]
                self.add(key, tag, is_required=False)
            structs.add_fields(self, item.body, item.serde)

    def _flatten_option(self, rust: Type) -> None:
        known_keys, known_parts = len(self._keys), len(self._parts)
        self.flatten_type(rust)
        keys, required = self._keys[known_keys:], []
        for position, part in enumerate(self._parts):
            if "properties" in part:
                required += [key for key in part["required"] if key in keys]
                part["required"] = [key for key in part["required"] if key not in keys]
            elif position >= known_parts:
                self._parts[position] = {"anyOf": [part, {}]}
        if keys:
            # A group inside this one would share its keys, so the outer one stands alone.
            groups = serde_keys(self._top).get("flatten_option", [])
            groups = [group for group in groups if group["properties"][0] not in keys]
            group = {"properties": keys, "required": required}
            annotate(self._top, flatten_option=[*groups, group])

    def _add_part(self, schema: Schema) -> None:
        if self._rest is not None and "flatten" not in serde_keys(self._top):
            annotate(self._top, flatten={"after": self._keys[-1] if self._keys else ""})
        self._parts.append(schema)
        self._holder = None

    def _keep_the_rest(self, why: str) -> None:
        values = self.translator.untyped({}, self.translator.source, why)
        self._rest = self._rest or {"additionalProperties": values}

    def _spellings(self) -> list[str]:
        """Return every name that the object's own fields are read or written under."""
        found = []
        for key, schema in self._top["properties"].items():
            keys = serde_keys(schema)
            found += [key, *keys.get("alias", ()), *keys.get("rename", {}).values()]
        return list(dict.fromkeys(found))

    def finish(self, *, is_closed: bool) -> Schema:
        top = self._top
        rest: Any = False if is_closed else None
        if self._parts[1:]:
            top["allOf"] = self._parts[1:]
        if self._rest is not None:
            rest = self._rest["additionalProperties"] or True
            annotate(top, **serde_keys(self._rest))
            if "propertyNames" in self._rest and "allOf" not in top:
                keys, own = self._rest["propertyNames"], self._spellings()
                top["propertyNames"] = {"anyOf": [{"enum": own}, keys]} if own else keys
        if rest is None and not top["properties"] and "allOf" not in top:
            annotate(top, unknown_keys="ignore")  # It could be taken for any object.
        if rest is not None:
            top[
                "unevaluatedProperties" if "allOf" in top else "additionalProperties"
            ] = rest
        return top
