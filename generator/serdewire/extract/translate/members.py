"""The members of one object: a struct's fields, and all that it flattens."""

from __future__ import annotations

from dataclasses import replace

from ..rust import attributes
from ..rust.attributes import ContainerAttributes, Directed, FieldAttributes
from ..rust.model import Body, Field, Item, Type
from . import library, presence, questions
from .context import Context
from .drafts import Schema, annotate, described
from .objects import ObjectBuilder


def is_closed_enum(item: Item) -> bool:
    """Tell whether an enum's schema refuses keys beside its own."""
    is_external = item.serde.tag is None and not item.serde.untagged
    return is_external or item.serde.deny_unknown_fields


def struct_tag(item: Item) -> Schema:
    """Return the schema of a struct's tag, which serde writes and does not read."""
    name, _ = attributes.wire_names(
        item.path[-1], item.serde.rename, Directed(), is_variant=True
    )
    tag = {"type": "string", "const": name, "default": name}
    return annotate(tag, skip_deserializing=True)


def transparent_field(item: Item) -> Field:
    """Return the one field that a transparent struct stands for, as serde chooses it."""

    def is_passed_over(field: Field) -> bool:
        serde = field.serde
        if field.type.name == "PhantomData":
            return True
        if item.serialize != "none":
            return serde.skip_serializing
        return serde.skip_deserializing or bool(serde.default)

    return min(item.body.fields, key=is_passed_over)


def one_way_keys(serde: attributes.MemberAttributes) -> Schema:
    """Return the ``x-serde`` key of a field or a variant that is only read or written."""
    if not serde.has_one_skip:
        return {}
    return {
        "skip_serializing" if serde.skip_serializing else "skip_deserializing": True
    }


class Members:
    """Adds fields to ``object``. A flattened struct's fields are added in turn."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.object = ObjectBuilder()
        self._inside: list[Type] = []

    def finish(self, *, is_closed: bool) -> Schema:
        return self.object.finish(is_closed=is_closed)

    def add_fields(self, body: Body, container: ContainerAttributes) -> None:
        for field in body.fields:
            if field.serde.is_skipped:
                continue
            if field.serde.flatten:
                self.flatten(field)
            else:
                self._add_property(field, container)

    def _add_property(self, field: Field, container: ContainerAttributes) -> None:
        context, serde = self._context, field.serde
        names = attributes.wire_names(
            field.name, serde.rename, container.rename_all, is_variant=False
        )
        key = names.written if serde.skip_deserializing else names.read
        if self.object.has(key):
            self._warn_of_repeat(key, field, container)
            return
        schema = described(context.schema_of_field(field), field.doc)
        annotate(schema, **one_way_keys(serde))
        if names.written != names.read and not serde.has_one_skip:
            annotate(schema, rename={"serialize": names.written, "deserialize": key})
        aliases = [name for name in serde.aliases if name != key]
        if aliases and not serde.skip_deserializing:
            annotate(schema, alias=aliases)
        found = presence.write_down(context, field, container, schema)
        holder = self.object.add(key, schema, is_required=found.is_required)
        found.ask(context, field, schema, holder, key)

    def _warn_of_repeat(
        self, key: str, field: Field, container: ContainerAttributes
    ) -> None:
        """Warn of a second field with one key. serde writes both, and fills only one."""
        context, serde = self._context, field.serde
        message = f"{context.owner.name} has two fields with the key {key!r}"
        has_default = container.default or serde.default or serde.skip_deserializing
        if has_default or library.is_option(context.bare(field.type)):
            message += "; the bindings have only the first"
        else:
            message += ", so Rust cannot read it"
            context.unreadable.add(context.owner)
        context.warn(self.object.schema, field.source, message)

    def flatten(self, field: Field) -> None:
        """Add the keys of a flattened field, or of the field of a tagged newtype variant."""
        self._context.source = field.source
        if self._may_be_left_out(field):
            message = (
                f"Rust may leave out the flattened {self._context.owner.name}."
                f"{field.name}; Python always writes it, and needs the keys that Rust does"
            )
            self._context.warn(self.object.schema, field.source, message)
        if remote := self._context.remote(field):
            self._flatten_type(remote, field.serde)
        elif not field.serde.has_functions:
            self._flatten_type(field.type, field.serde)
        else:
            self._ask_for_keys(field)

    def _may_be_left_out(self, field: Field) -> bool:
        """Tell whether a predicate may hold back keys that would otherwise be written."""
        if not field.serde.skip_serializing_if or field.serde.skip_serializing:
            return False
        return presence.known_skip_rule(self._context, field) is None

    def _ask_for_keys(self, field: Field) -> None:
        """Keep all other keys, since a flattened field's functions may take any of them."""
        context = self._context
        context.flattens_by_hand.add(context.owner)
        question = questions.about_field(context, field)
        question.is_flattened = True
        values = context.ask(question)
        if self.object.rest is not None:  # How the two share the keys is not known.
            values = {}
        self.object.rest = annotate(
            {"additionalProperties": values}, collection="IndexMap"
        )

    def _flatten_type(self, rust: Type, outer: FieldAttributes) -> None:
        """``outer`` are the attributes of the field that is flattened."""
        context = self._context
        rust = context.bare(rust)
        name = library.key(rust)
        if library.is_option(rust):
            with self.object.optional():
                self._flatten_type(rust.args[0], outer)
        elif name in ("serde_json::Value", "serde_json::Map", "parameter"):
            if name == "parameter":
                context.shaped_by_arguments.add(context.owner)
            self.object.rest = self.object.rest or {"additionalProperties": True}
            self._warn_if_one_way(rust, outer)
        elif library.is_map(rust):
            self.object.rest = self.object.rest or context.schema_of(rust)
            self._warn_if_one_way(rust, outer)
        elif name == "std::PhantomData" or rust == Type("tuple"):
            return
        elif context.index.item(rust) and rust not in self._inside:
            self._inside.append(rust)
            self._flatten_item(rust, outer)
            self._inside.pop()
        elif library.is_known(rust):
            self._add_part(rust, context.schema_of(rust), outer)
        else:
            self._keep_the_rest(f"the form of {rust} is not known")

    def _flatten_item(self, rust: Type, outer: FieldAttributes) -> None:
        context, item = self._context, self._context.index.instance(rust)
        if item.is_derived and item.kind == "struct":
            self._flatten_struct(item, outer)
        elif item.is_derived and is_closed_enum(item):
            self._add_part(rust, context.layout(item, is_flattened=True), outer)
        else:
            if not item.is_derived:
                context.flattens_by_hand.add(context.owner)
            self._add_part(rust, context.schema_of(rust), outer)

    def _flatten_struct(self, item: Item, outer: FieldAttributes) -> None:
        for caveat in item.caveats:
            self._context.warn(self.object.schema, item.source, caveat)
        if item.serde.transparent or item.body.is_newtype:
            self.flatten(_inheriting(transparent_field(item), outer))
            return
        tag = item.serde.tag
        if tag is not None and not self.object.has(tag) and not outer.skip_serializing:
            self.object.add(tag, struct_tag(item), is_required=False)
        fields = tuple(_inheriting(field, outer) for field in item.body.fields)
        self.add_fields(replace(item.body, fields=fields), item.serde)

    def _add_part(self, rust: Type, schema: Schema, outer: FieldAttributes) -> None:
        self.object.add_part({"anyOf": [schema, {}]} if outer.has_one_skip else schema)
        self._warn_if_one_way(rust, outer)

    def _warn_if_one_way(self, rust: Type, outer: FieldAttributes) -> None:
        """Only a struct's keys can be marked as one-way, since only they are listed."""
        if outer.has_one_skip:
            verb = "reads" if outer.skip_serializing else "writes"
            message = (
                f"Rust only {verb} the flattened {rust} in {self._context.owner.name}, "
                "but Python both reads and writes it"
            )
            self._context.warn(self.object.schema, self._context.source, message)

    def _keep_the_rest(self, why: str) -> None:
        values = self._context.untyped({}, self._context.source, why)
        self.object.rest = self.object.rest or {"additionalProperties": values}


def _inheriting(field: Field, outer: FieldAttributes) -> Field:
    """Return a field of a flattened struct, skipped wherever the whole struct is."""
    if not outer.flatten:
        return field
    serde = replace(
        field.serde,
        skip_serializing=field.serde.skip_serializing or outer.skip_serializing,
        skip_deserializing=field.serde.skip_deserializing or outer.skip_deserializing,
    )
    return replace(field, serde=serde)
