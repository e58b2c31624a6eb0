"""Catalogs that describe only what Rust writes, or only what it reads.

Python is Rust's counterpart, so its codecs cover both directions at once. Where a field
goes one way only, a tool that needs Rust's own behaviour builds codecs from these.
"""

from __future__ import annotations

import copy
import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any
from urllib.parse import quote

from .. import ir
from ..runtime.errors import step
from .one_way_variants import has_one_way_variants, with_rusts_variants
from .unsent import (
    has_unsent_variants,
    without_unsent_variants,
    writing_unsent_variants,
)

_NEVER_WRITTEN = ir.Presence(missing="none", skip="always", is_required=False)


def is_one_way(field: ir.Field) -> bool:
    return field.presence.direction != "both" or field.rust_key is not None


def types_with_one_way_fields(catalog: ir.Catalog) -> set[str]:
    """A variant that has two names, or that goes one way only, counts as such a field."""
    declarations = catalog.declarations.values()
    return {
        d.name
        for d in declarations
        if any(map(is_one_way, d.fields))
        or has_one_way_variants(d)
        or has_unsent_variants(d)
    }


def as_rust_writes(catalog: ir.Catalog) -> ir.Catalog:
    """Return a catalog whose codecs write as Rust does.

    They also read what ``as_rust_reads`` writes, and fill in the fields that Rust ignores
    on input. Where the schema does not say what Rust fills in, they refuse.
    """

    def written(field: ir.Field) -> ir.Field:
        presence = field.presence
        if presence.direction == "to-rust":
            presence = _NEVER_WRITTEN
        elif presence.direction == "from-rust":
            presence = presence.in_rusts_output or replace(presence, direction="both")
        if field.rust_key is None:
            return replace(field, presence=presence)
        aliases = (field.key, *(a for a in field.aliases if a != field.rust_key))
        return replace(
            field, key=field.rust_key, aliases=aliases, rust_key=None, presence=presence
        )

    catalog = _with_fields(with_optional_write_only(catalog), written)
    return with_rusts_variants(writing_unsent_variants(catalog), is_written=True)


def as_rust_reads(catalog: ir.Catalog) -> ir.Catalog:
    """Return a catalog whose codecs read as Rust does, and write only what Rust reads."""

    def read(field: ir.Field) -> ir.Field | None:
        presence = field.presence
        if presence.direction == "from-rust":
            return None
        if presence.direction == "to-rust" and presence.is_required:
            if presence.missing == "none" and not catalog.takes_null(field.shape):
                presence = replace(presence, missing="refuse")
            else:
                presence = replace(presence, is_required=False)
        aliases = field.rust_aliases
        return replace(field, presence=presence, aliases=aliases, rust_key=None)

    bundle = _without_rules_of_ignored_keys(catalog.bundle)
    catalog = with_rusts_variants(_with_fields(catalog, read), is_written=False)
    return replace(without_unsent_variants(catalog), bundle=bundle)


def with_optional_write_only(catalog: ir.Catalog) -> ir.Catalog:
    """Return a catalog that does not require the keys that Rust never writes."""

    def optional(field: ir.Field) -> ir.Field:
        if field.presence.direction != "to-rust":
            return field
        return replace(field, presence=replace(field.presence, is_required=False))

    if not types_with_one_way_fields(catalog):
        return catalog
    bundle = copy.deepcopy(catalog.bundle)
    for _, schema, key in list(_properties(bundle["$defs"], "#/$defs")):
        if schema["properties"][key].get("writeOnly") is True:
            _stop_requiring(schema, key)
    return replace(_with_fields(catalog, optional), bundle=bundle)


def _without_rules_of_ignored_keys(bundle: dict[str, Any]) -> dict[str, Any]:
    """Return a validators' bundle that allows any value for a key that Rust ignores."""
    text = json.dumps(bundle["$defs"])
    definitions = json.loads(text)
    for pointer, schema, key in list(_properties(definitions, "#/$defs")):
        member = schema["properties"][key]
        serde = member.get("x-serde", {})
        is_renamed = serde.get("rename", {}).get("deserialize", key) != key
        is_read_only = member.get("readOnly") is True
        if is_renamed or is_read_only or serde.get("skip_deserializing"):
            _stop_requiring(schema, key)
            if pointer not in text:  # Otherwise a reference leads into it.
                schema["properties"][key] = {}
    return bundle | {"$defs": definitions}


def _properties(value: Any, pointer: str) -> Iterator[tuple[str, Any, str]]:
    """Yield the reference to each property in a bundle, its object's schema and its key."""
    if isinstance(value, dict) and isinstance(value.get("properties"), dict):
        for key, member in value["properties"].items():
            if isinstance(member, dict):
                yield f"{pointer}/properties{quote(step(key))}", value, key
    if isinstance(value, dict | list):
        for name, item in (
            value.items() if isinstance(value, dict) else enumerate(value)
        ):
            yield from _properties(item, pointer + quote(step(name), safe="/$"))


def _stop_requiring(schema: dict[str, Any], key: str) -> None:
    if isinstance(schema.get("required"), list):
        schema["required"] = [name for name in schema["required"] if name != key]


def _with_fields(
    catalog: ir.Catalog, change: Callable[[ir.Field], ir.Field | None]
) -> ir.Catalog:
    """Return a catalog in which each one-way field is changed, or removed for None."""
    declarations = dict(catalog.declarations)
    attributes = dict(catalog.python.attributes)
    for name, declaration in catalog.declarations.items():
        struct = declaration.struct
        if struct is None or not any(map(is_one_way, struct.fields)):
            continue
        changed = {f.key: change(f) if is_one_way(f) else f for f in struct.fields}
        kept = {key: field for key, field in changed.items() if field}
        attributes[name] = {
            kept[key].key: attribute
            for key, attribute in attributes[name].items()
            if key in kept
        }
        groups = (_group_of_kept(group, kept) for group in struct.groups)
        shape: ir.Shape = replace(
            struct,
            fields=tuple(kept.values()),
            groups=tuple(g for g in groups if g.keys),
        )
        if isinstance(declaration.shape, ir.DataVariant):
            shape = replace(declaration.shape, body=shape)
        declarations[name] = replace(declaration, shape=shape)
    python = replace(catalog.python, attributes=attributes)
    return replace(catalog, declarations=declarations, python=python)


def _group_of_kept(
    group: ir.FlattenedOption, kept: dict[str, ir.Field]
) -> ir.FlattenedOption:
    def kept_keys(keys: tuple[str, ...]) -> tuple[str, ...]:
        fields = (kept[key] for key in keys if key in kept)
        return tuple(f.key for f in fields if f.presence is not _NEVER_WRITTEN)

    return ir.FlattenedOption(kept_keys(group.keys), kept_keys(group.required))
