"""Structs, and the bodies of variants."""

from __future__ import annotations

from ..rust.attributes import ContainerAttributes
from ..rust.model import Body, Field, Item
from . import presence
from .context import Context
from .drafts import Schema, tuple_of
from .members import Members, struct_tag, transparent_field


def schema_of(context: Context, item: Item) -> Schema:
    if item.serde.transparent:
        return context.schema_of_field(transparent_field(item))
    schema = body_schema(context, item.body, item.serde)
    if item.serde.tag is not None:
        schema["properties"] = {
            item.serde.tag: struct_tag(item),
            **schema["properties"],
        }
    return schema


def body_schema(context: Context, body: Body, container: ContainerAttributes) -> Schema:
    """Return the schema of some fields, under their container's attributes."""
    fields = [field for field in body.fields if not field.serde.is_skipped]
    if body.style == "unit" or (body.is_newtype and not fields):
        return {"type": "null"}
    if body.is_newtype:
        return context.schema_of_field(fields[0])
    if body.style == "tuple":
        return tuple_of([_item(context, field, container) for field in fields])
    members = Members(context)
    members.add_fields(body, container)
    return members.finish(is_closed=container.deny_unknown_fields)


def _item(context: Context, field: Field, container: ContainerAttributes) -> Schema:
    """Return the schema of a tuple's field. ``Document`` sees which may be missing."""
    schema, serde = context.schema_of_field(field), field.serde
    if serde.has_one_skip:
        message = (
            f"Rust reads {context.owner.name} with other items than it writes, "
            "and the bindings have all of them"
        )
        context.warn(schema, field.source, message)
    if (serde.default or container.default) and not serde.skip_deserializing:
        found = presence.write_down(context, field, container, schema)
        if not found.asks_default:
            schema.setdefault("default", None)
        found.ask(context, field, schema, holder={"required": []}, key="")
    return schema
