"""Enums, in serde's four ways of tagging."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ...lower import names
from ..rust import attributes
from ..rust.model import Attributes, Item, Type, Variant
from . import adapters, flattening, structs
from .drafts import Schema, annotate, described, record

if TYPE_CHECKING:
    from .translator import Translator


def is_closed(item: Item) -> bool:
    """Tell whether an enum's schema refuses keys beside its own."""
    is_external = "tag" not in item.serde and "untagged" not in item.serde
    return is_external or "deny_unknown_fields" in item.serde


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
    return described(schema, variant.doc or schema.get("description", ""))


def schema_of(
    translator: Translator, item: Item, *, is_flattened: bool = False
) -> Schema:
    serde = dict(item.serde)
    if is_flattened:  # The keys of the struct around it are not unknown ones.
        serde.pop("deny_unknown_fields", None)
    variants = [v for v in item.variants if not attributes.is_skipped(v.serde)]
    # Those that Rust only writes come last, so that they take no input from the others.
    variants.sort(key=lambda variant: "skip_deserializing" in variant.serde)
    loose = [variant for variant in variants if _is_untagged(variant, serde)]
    tagged, aliases, keys, renames = [], {}, {}, {}
    for variant in (v for v in variants if not _is_untagged(v, serde)):
        written, read = attributes.wire_names(
            variant.name, variant.serde, serde.get("rename_all"), is_variant=True
        )
        name = written if "skip_deserializing" in variant.serde else read
        tagged.append((name, variant))
        others = [a for a in dict.fromkeys(variant.serde.get("alias", ())) if a != name]
        if others and "skip_deserializing" not in variant.serde:
            aliases[name] = others
        if written != name and "skip_serializing" not in variant.serde:
            renames[name] = {"rename": {"serialize": written, "deserialize": name}}
        if "other" in variant.serde:
            keys["other"] = name
    annotations: dict[str, Any] = {**keys, **({"alias": aliases} if aliases else {})}
    builder = _Branches(translator, serde, is_flattened)
    contents = [builder.content(variant) for variant in loose]
    kept = [
        (content, variant)
        for index, (content, variant) in enumerate(zip(contents, loose, strict=True))
        if not ("skip_deserializing" in variant.serde and content in contents[:index])
    ]
    rest = [annotate(titled(content, v), **_own_keys(v)) for content, v in kept]
    are_units = all(variant.body.style == "unit" for _, variant in tagged)
    if tagged and are_units and "tag" not in serde and not is_flattened:
        firsts = {name: variant for name, variant in reversed(tagged)}
        units = [(name, firsts[name]) for name in dict(tagged)]
        schema = constants(
            units, {n: _own_keys(v) | renames.get(n, {}) for n, v in units}
        )
        if rest:
            schema = {"anyOf": [*schema.get("oneOf", [schema]), *rest]}
        return annotate(schema, **annotations)
    if tagged and "tag" in serde:
        annotations["tagging"] = "adjacent" if "content" in serde else "internal"
    branches = [
        annotate(
            titled(builder.tagged(name, v), v), **_own_keys(v), **renames.get(name, {})
        )
        for name, v in tagged
    ]
    if not branches and not rest:
        if not is_flattened:
            translator.unreadable.add(translator.owner)
        return {"not": {}}
    may_overlap = rest or len(dict(tagged)) < len(tagged)
    keyword = "anyOf" if may_overlap else "oneOf"
    return annotate({keyword: branches + rest}, **annotations)


def _is_untagged(variant: Variant, container: Attributes) -> bool:
    """The last variant of a ``field_identifier`` may hold any other name."""
    holds_name = "field_identifier" in container and variant.body.is_newtype
    return holds_name or "untagged" in container or "untagged" in variant.serde


def _own_keys(variant: Variant) -> Schema:
    return {key: True for key in variant.serde if key.endswith("serializing")}


class _Branches:
    """Builds the schema of each variant of one enum, whose attributes are ``serde``."""

    def __init__(
        self, translator: Translator, serde: dict[str, Any], is_flattened: bool
    ):
        self._translator, self._serde = translator, serde
        self._is_flattened = is_flattened
        self._denies = "deny_unknown_fields" in serde

    def _container(self, variant: Variant) -> dict[str, Any]:
        own, shared = variant.serde.get("rename_all"), self._serde.get(
            "rename_all_fields"
        )
        rule = {
            way: attributes.for_direction(own, way)
            or attributes.for_direction(shared, way)
            for way in ("serialize", "deserialize")
        }
        return {
            "rename_all": rule,
            **({"deny_unknown_fields": True} if self._denies else {}),
        }

    def content(self, variant: Variant) -> Schema:
        """Return the schema of a variant's data."""
        translator, body = self._translator, variant.body
        translator.source = variant.source
        if not attributes.has_functions(variant.serde):
            return structs.body_schema(translator, body, self._container(variant))
        types = tuple(field.type for field in body.fields)
        rust = types[0] if len(types) == 1 else Type("tuple", args=types)
        subject = f"{translator.owner.name}::{variant.name}"
        question = translator.ask(rust, subject, variant.serde)
        question.variant = None if types or question.writes_as_declared else variant
        if translator.has_serde(rust):
            derived = structs.body_schema(translator, body, self._container(variant))
            question.guesses.append(derived)
            question.declared = derived if question.writes_as_declared else None
        question.guesses += adapters.likely_forms(translator, rust)
        return question.schema

    def tagged(self, name: str, variant: Variant) -> Schema:
        is_unit = variant.body.style == "unit"
        if "tag" not in self._serde:
            if is_unit and not self._is_flattened:
                return tag_of(name)
            content = {name: self.content(variant)}
            return record(content, is_closed=not self._is_flattened)
        tag = {self._serde["tag"]: tag_of(name)}
        if "content" in self._serde:
            content = {} if is_unit else {self._serde["content"]: self.content(variant)}
            return record(tag | content, is_closed=self._denies)
        if (
            is_unit
        ):  # serde ignores the other keys of a unit variant, even if it denies.
            return record(tag)
        if variant.body.is_newtype and self._can_refer_to(variant):
            return {
                **record(tag),
                **self._translator.schema_of(variant.body.fields[0].type),
            }
        return self._merged(tag, variant)

    def _can_refer_to(self, variant: Variant) -> bool:
        """Tell whether a newtype variant holds a named type that allows a tag beside it."""
        field, index = variant.body.fields[0], self._translator.index
        item = index.item(self._translator.bare(field.type))
        if item is None or attributes.has_functions({**field.serde, **variant.serde}):
            return False
        if not item.is_derived:
            return True
        if item.kind == "enum":
            return not is_closed(item)
        return (
            item.body.style == "struct"
            and {"deny_unknown_fields", "transparent"}.isdisjoint(item.serde)
            and not any("flatten" in each.serde for each in item.body.fields)
        )

    def _merged(self, tag: dict[str, Schema], variant: Variant) -> Schema:
        merger = flattening.Merger(self._translator)
        [(key, schema)] = tag.items()
        merger.add(key, schema, is_required=True)
        if not variant.body.is_newtype:
            structs.add_fields(merger, variant.body, self._container(variant))
            return merger.finish(is_closed=self._denies)
        field = variant.body.fields[0]
        if attributes.is_skipped(field.serde):
            return merger.finish(is_closed=False)
        merger.flatten(field)
        item = self._translator.index.item(self._translator.bare(field.type))
        if item is None or not item.is_derived:
            return merger.finish(is_closed=False)
        if item.kind == "enum":
            return merger.finish(is_closed=is_closed(item))
        is_unit = item.body.style == "unit"
        return merger.finish(is_closed=is_unit or "deny_unknown_fields" in item.serde)
