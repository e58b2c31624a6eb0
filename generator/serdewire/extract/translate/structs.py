"""Structs, and the bodies of variants: their fields, defaults and skip rules."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..rust import attributes
from ..rust.model import Attributes, Body, Field, Item, Type
from . import adapters, flattening, library
from .drafts import FieldQuestion, Remark, Schema, annotate, described, tuple_of

if TYPE_CHECKING:
    from .translator import Translator


def schema_of(translator: Translator, item: Item) -> Schema:
    if "transparent" in item.serde:
        return translator.schema_of_field(transparent_field(item))
    schema = body_schema(translator, item.body, item.serde)
    if "tag" in item.serde:  # serde writes a struct's tag, and does not read it.
        name = attributes.wire_names(item.path[-1], item.serde, None, is_variant=True)
        tag = {"type": "string", "const": name.written, "default": name.written}
        annotate(tag, skip_deserializing=True)
        schema["properties"] = {item.serde["tag"]: tag, **schema["properties"]}
    return schema


def transparent_field(item: Item) -> Field:
    """Return the one field that a transparent struct is written as."""
    fields = [f for f in item.body.fields if not attributes.is_skipped(f.serde)]
    return min(fields, key=lambda field: field.type.name == "PhantomData")


def body_schema(translator: Translator, body: Body, container: Attributes) -> Schema:
    """Return the schema of some fields, under their container's attributes."""
    fields = [f for f in body.fields if not attributes.is_skipped(f.serde)]
    if body.style == "unit" or (body.is_newtype and not fields):
        return {"type": "null"}
    if body.style == "tuple":
        if body.is_newtype:
            return translator.schema_of_field(fields[0])
        return tuple_of([_item(translator, field, container) for field in fields])
    merger = flattening.Merger(translator)
    add_fields(merger, body, container)
    return merger.finish(is_closed="deny_unknown_fields" in container)


def _item(translator: Translator, field: Field, container: Attributes) -> Schema:
    """Return the schema of a tuple's field. ``Document`` sees which may be missing."""
    schema = translator.schema_of_field(field)
    if not {"skip_serializing", "skip_deserializing"}.isdisjoint(field.serde):
        message = (
            f"Rust reads {translator.owner.name} with other items than it writes, "
            "and the bindings have all of them"
        )
        translator.remarks.append(Remark(schema, field.source, message))
    if "skip_deserializing" not in field.serde and "default" in {
        *field.serde,
        *container,
    }:
        _, asks_default, asks_skip = _presence(translator, field, container, schema)
        if not asks_default:
            schema.setdefault("default", None)
        _ask(translator, field, schema, {"required": []}, "", asks_default, asks_skip)
    return schema


def add_fields(merger: flattening.Merger, body: Body, container: Attributes) -> None:
    for field in body.fields:
        if attributes.is_skipped(field.serde):
            continue
        if "flatten" in field.serde:
            merger.flatten(field)
        else:
            _add_property(merger, field, container)


def _add_property(
    merger: flattening.Merger, field: Field, container: Attributes
) -> None:
    translator, serde = merger.translator, field.serde
    rule = container.get("rename_all")
    names = attributes.wire_names(field.name, serde, rule, is_variant=False)
    key = names.written if "skip_deserializing" in serde else names.read
    if merger.has(key):
        merger.note_repeat(
            key, field, is_required=_is_needed(translator, field, container)
        )
        return
    schema = described(translator.schema_of_field(field), field.doc)
    if not {"skip_serializing", "skip_deserializing"}.isdisjoint(serde):
        annotate(schema, **{k: True for k in serde if k.endswith("serializing")})
    elif names.written != names.read:
        annotate(schema, rename={"serialize": names.written, "deserialize": key})
    aliases = [name for name in dict.fromkeys(serde.get("alias", ())) if name != key]
    if aliases and "skip_deserializing" not in serde:
        annotate(schema, alias=aliases)
    is_required, asks_default, asks_skip = _presence(
        translator, field, container, schema
    )
    holder = merger.add(key, schema, is_required=is_required)
    _ask(translator, field, schema, holder, key, asks_default, asks_skip)


def _ask(
    translator: Translator,
    field: Field,
    schema: Schema,
    holder: Schema,
    key: str,
    asks_default: bool,
    asks_skip: bool,
) -> None:
    if asks_default or asks_skip:
        translator.fields[id(schema)] = FieldQuestion(
            schema=schema,
            holder=holder,
            key=key,
            owner=translator.owner,
            field=field,
            asks_default=asks_default,
            asks_skip=asks_skip,
        )


def _is_needed(translator: Translator, field: Field, container: Attributes) -> bool:
    has_default = "default" in container or {"default", "skip_deserializing"} & set(
        field.serde
    )
    return not has_default and not library.is_option(translator.bare(field.type))


def _presence(
    translator: Translator, field: Field, container: Attributes, schema: Schema
) -> tuple[bool, bool, bool]:
    """Write down a field's default and skip rule, as far as the source tells them.

    Return whether the key is required, and whether the crate must be asked for the
    default and for the skip rule.
    """
    serde, rust = field.serde, translator.bare(field.type)
    owner = translator.index.item(translator.owner)
    is_read = "skip_deserializing" not in serde and bool(
        owner and (owner.deserialize != "none" or "remote" in owner.serde)
    )
    is_option, has_functions = library.is_option(rust), attributes.has_functions(serde)
    default: Any = is_read and serde.get("default", "default" in container and "Self")
    if str(default).replace(" ", "").endswith("Default::default"):
        default = True
    if (
        adapters.is_double_option(serde.get("with", ""))
        and "skip_serializing_if" in serde
    ):
        annotate(schema, double_option=True)
        return False, False, False
    predicate = serde.get("skip_serializing_if", "").replace(" ", "")
    zero = library.zero(rust) if is_option or not has_functions else []
    skip = _skip_rule(predicate, zero, is_option)
    if skip:
        annotate(schema, skip_serializing_if=skip)
    if default is True and zero not in ([], [None]):
        schema["default"] = zero[0]
    elif default is True and zero and not is_option:
        schema["default"] = None
    asks_default = bool(default) and not (default is True and zero)
    is_twice_optional = is_option and library.is_option(translator.bare(rust.args[0]))
    asks_skip = bool(predicate) and (not skip or (is_twice_optional and has_functions))
    reads_itself = {"with", "deserialize_with"}.isdisjoint(serde)
    is_required = not (default or (is_option and (reads_itself or not is_read)))
    if is_required and predicate and is_read:
        message = (
            f"Rust leaves out {translator.owner.name}.{field.name}, but cannot read "
            "it back without #[serde(default)]"
        )
        translator.remarks.append(Remark(schema, field.source, message))
    elif is_required and (is_option or _wraps_option(translator, rust)):
        annotate(schema, refuse_missing=True)
    return is_required and (is_read or not predicate), asks_default, asks_skip


def _wraps_option(translator: Translator, rust: Type) -> bool:
    """Tell whether a type is a newtype around an Option, whose key serde does not forgive."""
    if translator.index.item(rust) is None:
        return False
    item = translator.index.instance(rust)
    if item.kind != "struct" or not item.body.is_newtype or not item.is_derived:
        return False
    inner = translator.bare(item.body.fields[0].type)
    return library.is_option(inner) and "transparent" not in item.serde


def _skip_rule(predicate: str, zero: list[Any], is_option: bool) -> Any:
    """Return the ``x-serde`` rule for one of the standard library's predicates."""
    owner, _, method = predicate.rpartition("::")
    if is_option and method == "is_none" and "Option" in owner:
        return "none"
    if method == "is_null" and zero == [None] and owner.endswith("Value"):
        return "none"
    if method == "is_empty" and owner and zero and zero[0] in ("", [], {}):
        return "empty"
    if method == "not" and zero and zero[0] is False:
        return {"equals": False}
    return None
