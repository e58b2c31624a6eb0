"""Enums, in serde's four ways of tagging."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from ...lower import names
from ..rust import attributes
from ..rust.attributes import ContainerAttributes
from ..rust.model import Item, Type, Variant
from . import ordering, questions, structs
from .context import Context
from .drafts import Schema, annotate, described, record
from .members import Members, is_closed_enum, one_way_keys
from .notices import mark_deprecated


def constants(
    values: Sequence[tuple[Any, Variant | None]], keys: Schema | None = None
) -> Schema:
    """Return the schema of unit variants, each given with the value that it is written as.

    ``keys`` has their ``x-serde`` annotations, by value.
    """
    kind = "string" if isinstance(values[0][0], str) else "integer"
    branches = []
    for value, variant in values:
        branch = described({"const": value}, variant.doc if variant else "")
        mark_deprecated(branch, variant.deprecated if variant else None)
        if variant and kind == "integer":  # A number makes no name for a member.
            annotate(branch, name=names.shout(variant.name))
        branches.append(annotate(branch, **(keys or {}).get(value, {})))
    if all(len(branch) == 1 for branch in branches):
        return {"type": kind, "enum": [value for value, _ in values]}
    return {"oneOf": [{"type": kind, **branch} for branch in branches]}


def tag_of(name: str) -> Schema:
    return {"type": "string", "const": name}


def titled(schema: Schema, variant: Variant) -> Schema:
    schema["title"] = variant.name
    described(schema, variant.doc)
    return mark_deprecated(schema, variant.deprecated)


class _Tagged(NamedTuple):
    """A variant that a name selects. ``keys`` are the ``x-serde`` keys of its branch."""

    name: str
    variant: Variant
    keys: Schema


def schema_of(context: Context, item: Item, *, is_flattened: bool = False) -> Schema:
    """Return an enum's schema: its tagged variants, and then its untagged ones."""
    serde = item.serde
    variants = [variant for variant in item.variants if not variant.serde.is_skipped]
    if not variants:
        return {"not": {}}
    # Those that Rust only writes come last, so that they take no input from the others.
    variants.sort(key=lambda variant: variant.serde.skip_deserializing)
    tagged = [_tagged(v, serde) for v in variants if not _is_untagged(v, serde)]
    branches = _Branches(context, serde, is_flattened)
    untagged = branches.untagged([v for v in variants if _is_untagged(v, serde)])
    are_units = all(each.variant.body.style == "unit" for each in tagged)
    if tagged and are_units and serde.tag is None and not is_flattened:
        schema = _strings(tagged)
        if untagged:
            schema = {"anyOf": [*schema.get("oneOf", [schema]), *untagged]}
        elif item.has_ord and not ordering.is_listed_in_order(item):
            by_number = sorted(tagged, key=lambda each: each.variant.discriminant)
            annotate(schema, order=list(dict.fromkeys(each.name for each in by_number)))
    else:
        may_overlap = untagged or len({each.name for each in tagged}) < len(tagged)
        keyword = "anyOf" if may_overlap else "oneOf"
        schema = {keyword: [*map(branches.tagged, tagged), *untagged]}
    return annotate(schema, **_enum_keys(tagged, serde))


def _is_untagged(variant: Variant, container: ContainerAttributes) -> bool:
    """The last variant of a ``field_identifier`` may hold any other name."""
    holds_name = container.field_identifier and variant.body.is_newtype
    return holds_name or container.untagged or variant.serde.untagged


def _tagged(variant: Variant, container: ContainerAttributes) -> _Tagged:
    serde = variant.serde
    written, read = attributes.wire_names(
        variant.name, serde.rename, container.rename_all, is_variant=True
    )
    keys = one_way_keys(serde)
    if written != read and not serde.has_one_skip:
        keys["rename"] = {"serialize": written, "deserialize": read}
    return _Tagged(written if serde.skip_deserializing else read, variant, keys)


def _strings(tagged: list[_Tagged]) -> Schema:
    """Return the schema of unit variants. Of two with one name, serde reads the first."""
    firsts: dict[str, _Tagged] = {}
    for each in tagged:
        firsts.setdefault(each.name, each)
    return constants(
        [(name, each.variant) for name, each in firsts.items()],
        {name: each.keys for name, each in firsts.items()},
    )


def _enum_keys(tagged: list[_Tagged], container: ContainerAttributes) -> Schema:
    """Return the ``x-serde`` keys that stand on the enum itself."""
    keys: Schema = {}
    aliases = {}
    for name, variant, _ in tagged:
        if variant.serde.other:
            keys["other"] = name
        others = [alias for alias in variant.serde.aliases if alias != name]
        if others and not variant.serde.skip_deserializing:
            aliases[name] = others
    if aliases:
        keys["alias"] = aliases
    if tagged and container.tag is not None:
        keys["tagging"] = "internal" if container.content is None else "adjacent"
    return keys


class _Branches:
    """Builds the schema of each variant of one enum, whose attributes are ``serde``."""

    def __init__(
        self, context: Context, serde: ContainerAttributes, is_flattened: bool
    ):
        self._context, self._serde = context, serde
        self._is_flattened = is_flattened
        # The keys of the struct around a flattened enum are not unknown ones.
        self._denies = serde.deny_unknown_fields and not is_flattened

    def untagged(self, variants: list[Variant]) -> list[Schema]:
        """Return their branches, but for a variant that only writes what another reads."""
        contents = [self._content(variant) for variant in variants]
        kept = [
            (content, variant)
            for at, (content, variant) in enumerate(
                zip(contents, variants, strict=True)
            )
            if not (variant.serde.skip_deserializing and content in contents[:at])
        ]
        return [annotate(titled(c, v), **one_way_keys(v.serde)) for c, v in kept]

    def tagged(self, each: _Tagged) -> Schema:
        name, variant, keys = each
        if self._serde.tag is None:
            schema = self._external(name, variant)
        elif self._serde.content is None:
            schema = self._internal(self._serde.tag, name, variant)
        else:
            properties = {self._serde.tag: tag_of(name)}
            if variant.body.style != "unit":
                properties[self._serde.content] = self._content(variant)
            schema = record(properties, is_closed=self._denies)
        return annotate(titled(schema, variant), **keys)

    def _container(self, variant: Variant) -> ContainerAttributes:
        """Return the attributes that a variant's fields stand under."""
        return ContainerAttributes(
            rename_all=variant.serde.rename_all.otherwise(
                self._serde.rename_all_fields
            ),
            deny_unknown_fields=self._denies,
        )

    def _content(self, variant: Variant) -> Schema:
        """Return the schema of a variant's data."""
        context, body = self._context, variant.body
        context.source = variant.source
        if not variant.serde.has_functions:
            return structs.body_schema(context, body, self._container(variant))
        layout = None
        if context.has_serde(Type("tuple", args=tuple(f.type for f in body.fields))):
            layout = structs.body_schema(context, body, self._container(variant))
        return context.ask(questions.about_variant(context, variant, layout))

    def _external(self, name: str, variant: Variant) -> Schema:
        if variant.body.style == "unit" and not self._is_flattened:
            return tag_of(name)
        return record({name: self._content(variant)}, is_closed=not self._is_flattened)

    def _internal(self, key: str, name: str, variant: Variant) -> Schema:
        body = variant.body
        if body.style == "unit":  # serde ignores its other keys, even if it denies.
            return record({key: tag_of(name)})
        if body.is_newtype and self._can_refer_to(variant):
            held = self._context.schema_of(body.fields[0].type)
            return {**record({key: tag_of(name)}), **held}
        members = Members(self._context)
        members.object.add(key, tag_of(name), is_required=True)
        if not body.is_newtype:
            members.add_fields(body, self._container(variant))
            return members.finish(is_closed=self._denies)
        if body.fields[0].serde.is_skipped:
            return members.finish(is_closed=False)
        members.flatten(body.fields[0])
        return members.finish(is_closed=_refuses_other_keys(self._held_item(variant)))

    def _held_item(self, variant: Variant) -> Item | None:
        return self._context.index.item(self._context.bare(variant.body.fields[0].type))

    def _can_refer_to(self, variant: Variant) -> bool:
        """Tell whether a newtype variant holds a named type that allows a tag beside it."""
        field, item = variant.body.fields[0], self._held_item(variant)
        if item is None or field.serde.has_functions or variant.serde.has_functions:
            return False
        if not item.is_derived:
            return True
        if item.kind == "enum":
            return not is_closed_enum(item)
        return (
            item.body.style == "struct"
            and not (item.serde.deny_unknown_fields or item.serde.transparent)
            and not any(each.serde.flatten for each in item.body.fields)
        )


def _refuses_other_keys(item: Item | None) -> bool:
    if item is None or not item.is_derived:
        return False
    if item.kind == "enum":
        return is_closed_enum(item)
    return item.body.style == "unit" or item.serde.deny_unknown_fields
