"""What a missing key means, and when a key is left out, as far as the source tells."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..rust import mentions
from ..rust.attributes import DEFAULT, ContainerAttributes
from ..rust.model import Field, Type
from . import adapters, library
from .context import Context
from .drafts import AbsenceQuestion, FieldQuestion, Schema, annotate


class Presence(NamedTuple):
    """Whether a key must be there, and what only the compiled crate can tell about it."""

    is_required: bool
    asks_default: bool = False
    asks_skip: bool = False

    def ask(
        self, context: Context, field: Field, schema: Schema, holder: Schema, key: str
    ) -> None:
        """Put the open questions about the property ``key`` of the object ``holder``."""
        if self.is_required and _is_read(context, field) and key:
            if place := _hand_written_reader(context, field):
                context.absences[id(schema)] = AbsenceQuestion(
                    schema, holder, key, place
                )
        if self.asks_default or self.asks_skip:
            context.asked_fields.add(field.place)
            context.fields[id(schema)] = FieldQuestion(
                schema=schema,
                holder=holder,
                key=key,
                subject=f"{context.owner.name}.{field.name}",
                field=field,
                asks_default=self.asks_default,
                asks_skip=self.asks_skip,
            )


def write_down(
    context: Context, field: Field, container: ContainerAttributes, schema: Schema
) -> Presence:
    """Write a field's default and skip rule into its schema, and return what remains."""
    serde = field.serde
    if adapters.is_double_option(serde.with_module) and serde.skip_serializing_if:
        annotate(schema, double_option=True)
        return Presence(is_required=False)
    is_read = _is_read(context, field)
    has_default = is_read and bool(serde.default or container.default)
    asks_skip = not _write_skip_rule(context, field, schema)
    if has_default:
        asks_default = not _write_default(context, field, schema)
        return Presence(False, asks_default, asks_skip)
    is_required = _write_need(context, field, schema, is_read=is_read)
    # A missing Option is None, which a function may write as anything.
    asks_default = is_read and not is_required and bool(serde.serialize_with)
    return Presence(is_required, asks_default, asks_skip)


def _is_read(context: Context, field: Field) -> bool:
    owner = context.index.item(context.owner)
    if owner is None or field.serde.skip_deserializing:
        return False
    return owner.reads_its_layout


def _hand_written_reader(context: Context, field: Field) -> str | None:
    """Return the id of the hand-written type that reads a field, if there is one."""
    if field.serde.deserialize_with or not context.index.is_at_hand(field.type):
        return None
    if field.place in context.places:
        return field.place
    rust = context.bare(field.type)
    item = context.index.item(rust)
    return rust.id if item and not item.reads_its_layout else None


def _zero(context: Context, field: Field) -> list[Any]:
    """Return the JSON of a field's ``Default``, in a list that is empty if it is unknown."""
    rust = context.bare(field.type)
    if field.serde.has_functions and not library.is_option(rust):
        return []
    return library.zero(rust)


def _write_default(context: Context, field: Field, schema: Schema) -> bool:
    """Write the default if it is a library type's own, and tell whether it was."""
    zero = _zero(context, field)
    if field.serde.default != DEFAULT or not zero or field.serde.has_functions:
        return False
    if not library.is_option(context.bare(field.type)):
        schema["default"] = zero[0]
    return True


def _write_skip_rule(context: Context, field: Field, schema: Schema) -> bool:
    """Write the skip rule if it is a well-known one, and tell whether that says all."""
    if not field.serde.skip_serializing_if:
        return True
    if (rule := known_skip_rule(context, field)) is None:
        return False
    annotate(schema, skip_serializing_if=rule)
    return not field.serde.has_functions


def known_skip_rule(context: Context, field: Field) -> Any:
    """Return the ``x-serde`` rule if a field's predicate is a library's own, or else None."""
    predicate = (field.serde.skip_serializing_if or "").replace(" ", "")
    owner, _, method = predicate.rpartition("::")
    zero = _zero(context, field)
    if not zero or not _is_library_item(context, owner):
        return None
    if method == "is_none" and "Option" in owner and zero == [None]:
        return "none"
    if method == "is_null" and owner.endswith("Value") and zero == [None]:
        return "none"
    if method == "is_empty" and zero[0] in ("", [], {}):
        return "empty"
    if method == "not" and zero[0] is False:
        return {"equals": False}
    return None


def _is_library_item(context: Context, path: str) -> bool:
    """Tell whether a path names a library's type or trait, and no module or own type."""
    name = path.partition("<")[0].rstrip(":").rpartition("::")[2]
    if not (path.startswith("<") or name == "str" or name[:1].isupper()):
        return False
    own = mentions.named_in_attribute(context.index, context.owner, path)
    return own is None or library.is_known(context.index.resolved(own))


def _write_need(
    context: Context, field: Field, schema: Schema, *, is_read: bool
) -> bool:
    """Tell whether a key that has no default must be there, and mark the surprising cases."""
    serde, rust = field.serde, context.bare(field.type)
    is_option = library.is_option(rust)
    # serde forgives a missing Option, unless a function reads it.
    if is_option and not (is_read and serde.deserialize_with):
        return False
    if serde.skip_serializing_if and is_read:
        message = (
            f"Rust leaves out {context.owner.name}.{field.name}, but cannot read "
            "it back without #[serde(default)]"
        )
        context.warn(schema, field.source, f"{message}, so Python always writes it")
    if is_read and (
        serde.skip_serializing_if or is_option or _wraps_option(context, rust)
    ):
        annotate(schema, refuse_missing=True)
    return is_read or not serde.skip_serializing_if


def _wraps_option(context: Context, rust: Type) -> bool:
    """Tell whether a type is a newtype around an Option, whose key serde does not forgive."""
    if context.index.item(rust) is None:
        return False
    item = context.index.instance(rust)
    if item.kind != "struct" or not item.body.is_newtype or not item.is_derived:
        return False
    inner = context.bare(item.body.fields[0].type)
    return library.is_option(inner) and not item.serde.transparent
