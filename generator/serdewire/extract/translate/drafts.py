"""Schemas in the making, and what is still to be asked about them.

In a draft, the value of ``$ref`` is a Rust type, since names are given last. A question
holds the very dictionary that its answer will fill in.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from ...schemas.xserde import KEYWORD
from ..rust.model import Field, Item, Source, Type, Variant

Schema: TypeAlias = dict[str, Any]


@dataclass(eq=False, kw_only=True)
class FormQuestion:
    """What JSON does some hand-written code write and read?

    ``rust`` is the type that the code handles, and ``item`` its definition if the code
    is its impls. ``guesses`` are schemas to try. ``declared`` is one that the source
    vouches for, which stands if the crate cannot be asked. ``writes_as_declared`` means
    that only the reading is hand-written. ``parts`` has the schemas of an enum's fields.
    ``variant`` is the unit variant that the code writes, if it writes one.
    """

    schema: Schema
    owner: Type
    rust: Type
    subject: str
    source: Source
    item: Item | None = None
    variant: Variant | None = None
    guesses: list[Schema] = field(default_factory=list)
    declared: Schema | None = None
    writes_as_declared: bool = False
    parts: dict[Field, Schema] = field(default_factory=dict)


@dataclass(eq=False, kw_only=True)
class FieldQuestion:
    """What does a missing key read as, and which value is left out on writing?

    ``holder`` is the schema of the object, and ``key`` the property's name in it.
    """

    schema: Schema
    holder: Schema
    key: str
    owner: Type
    field: Field
    asks_default: bool
    asks_skip: bool


class Remark(NamedTuple):
    """A warning about a schema, which counts only if that schema is used in the end.

    ``overlay`` is an example of an overlay's entry that would settle it.
    """

    schema: Schema
    source: Source
    message: str
    overlay: Schema | None = None
    is_untyped: bool = False


def annotate(schema: Schema, **keys: Any) -> Schema:
    """Add ``x-serde`` keys to a schema, and return it."""
    if keys:
        schema.setdefault(KEYWORD, {}).update(keys)
    return schema


def serde_keys(schema: Schema) -> dict[str, Any]:
    found: dict[str, Any] = schema.get(KEYWORD, {})
    return found


def described(schema: Schema, doc: str) -> Schema:
    if doc:
        schema["description"] = doc
    return schema


def nullable(schema: Schema) -> Schema:
    """Return the schema of an Option."""
    kinds = schema.get("type")
    if not schema or kinds == "null" or isinstance(kinds, list):
        return schema
    if {"type": "null"} in schema.get("anyOf", ()):
        return schema
    if kinds and schema.keys().isdisjoint({"enum", "const", KEYWORD}):
        return {**schema, "type": [kinds, "null"]}
    return {"anyOf": [schema, {"type": "null"}]}


def array(item: Schema, length: int | None = None) -> Schema:
    limits = {} if length is None else {"minItems": length, "maxItems": length}
    return {"type": "array", "items": item, **limits}


def not_one_item() -> Schema:
    """Return the rule of a list whose lone item is written by itself."""
    return {"not": {"minItems": 1, "maxItems": 1}}


def tuple_of(items: list[Schema]) -> Schema:
    prefix = {"prefixItems": items} if items else {}
    return {"type": "array", **prefix, "minItems": len(items), "maxItems": len(items)}


def record(properties: dict[str, Schema], *, is_closed: bool = False) -> Schema:
    """Return the schema of an object that needs all these properties."""
    closing = {"additionalProperties": False} if is_closed else {}
    required = list(properties)
    return {"type": "object", "properties": properties, "required": required, **closing}


def parts(schema: Schema) -> Iterator[tuple[tuple[str | int, ...], Schema]]:
    """Yield the schemas directly inside one, each with the keys that lead to it."""
    for keyword, value in schema.items():
        if keyword in ("properties", "patternProperties"):
            yield from (((keyword, key), part) for key, part in value.items())
        elif keyword in ("allOf", "anyOf", "oneOf", "prefixItems"):
            yield from (((keyword, index), part) for index, part in enumerate(value))
        elif keyword in ("items", "propertyNames") or keyword.endswith("Properties"):
            if isinstance(value, dict):
                yield (keyword,), value


def walk(schema: Schema) -> Iterator[Schema]:
    """Yield a schema and all inside it. The caller may fill one in as it comes."""
    yield schema
    for _, part in list(parts(schema)):
        yield from walk(part)


def references(schema: Schema) -> list[Type]:
    return [part["$ref"] for part in walk(schema) if "$ref" in part]
