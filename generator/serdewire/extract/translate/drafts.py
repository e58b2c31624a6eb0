"""Schemas in the making, and what is still to be asked about them.

In a draft, the value of ``$ref`` is a Rust type, since names are given last. A question
holds the very dictionary that its answer will fill in.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from ...schemas.xserde import KEYWORD, ON_PROPERTIES
from ..rust.model import Field, Item, Source, Type

Schema: TypeAlias = dict[str, Any]

_ABOUT_THE_PLACE = ("title", "description", "default", "$comment")


@dataclass(eq=False, kw_only=True)
class FormQuestion:
    """What JSON does some hand-written code write and read?

    ``place`` is the code's id in the program, and ``sources`` are lines near it. ``item``
    is the type whose impls it is, if it is no member's functions. ``fields`` are what a
    value consists of. ``written`` and ``read`` are the schemas that the source states for
    one direction. ``candidates`` are library types that the code may turn out to match.
    """

    schema: Schema = field(default_factory=dict)
    place: str
    subject: str
    sources: list[Source]
    item: Item | None = None
    fields: tuple[Field, ...] = ()
    written: Schema | None = None
    read: Schema | None = None
    candidates: list[Schema] = field(default_factory=list)
    is_library_type: bool = False
    """Whether the runtime knows all of this type's rules, once a candidate fits."""
    is_flattened: bool = False
    """Whether ``schema`` is that of the holder's other keys, which this code handles."""

    @property
    def source(self) -> Source:
        return self.sources[0]


@dataclass(eq=False, kw_only=True)
class FieldQuestion:
    """What does a missing key read as, and which value is left out on writing?

    ``holder`` is the schema of the object, and ``key`` the property's name in it.
    """

    schema: Schema
    holder: Schema
    key: str
    subject: str
    field: Field
    asks_default: bool
    asks_skip: bool


class AbsenceQuestion(NamedTuple):
    """Does the hand-written reader ``place`` make a value where its key is missing?"""

    schema: Schema
    holder: Schema
    key: str
    place: str


class Remark(NamedTuple):
    """A warning about a schema, which counts only if that schema is used in the end.

    If it ``can_be_settled``, an overlay's entry for that schema ends it.
    """

    schema: Schema
    source: Source
    message: str
    can_be_settled: bool = False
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


def union(branches: list[Schema]) -> Schema:
    """Return the schema of a value that has any of these forms."""
    if {} in branches:
        return {}
    others = [branch for branch in branches if branch != {"type": "null"}]
    if len(others) == 1 and len(branches) == 2:
        return nullable(others[0])
    return branches[0] if len(branches) == 1 else {"anyOf": branches}


def branches_of(schema: Schema) -> list[Schema]:
    """Return the forms of a value, as ``union`` takes them."""
    schema = value_of(schema) if is_hand_written(schema) else schema
    if isinstance(kinds := schema.get("type"), list):
        return [{**schema, "type": kinds[0]}, {"type": "null"}]
    return list(schema["anyOf"]) if list(value_of(schema)) == ["anyOf"] else [schema]


def choices_of(schema: Schema) -> list[Schema]:
    """Return the forms of a value, with each variant of an enum as one."""
    return [
        part for branch in branches_of(schema) for part in branch.get("oneOf", [branch])
    ]


def is_hand_written(schema: Schema) -> bool:
    return "hand_written" in serde_keys(schema)


def mark_hand_written(schema: Schema, examples: list[Any]) -> None:
    annotate(schema, hand_written=True).update(
        {"examples": examples} if examples else {}
    )


def _split(schema: Schema) -> tuple[Schema, Schema]:
    """Return what a schema says about its place, such as a field's default, and the rest."""
    keywords = (
        (*_ABOUT_THE_PLACE, "examples") if is_hand_written(schema) else _ABOUT_THE_PLACE
    )
    place: Schema = {}
    value: Schema = {}
    for keyword, given in schema.items():
        if keyword != KEYWORD:
            (place if keyword in keywords else value)[keyword] = given
    for key, given in serde_keys(schema).items():
        is_own = key in (*ON_PROPERTIES, "hand_written", "only", "name")
        is_own |= key == "alias" and isinstance(given, list)
        annotate(place if is_own else value, **{key: given})
    return place, value


def value_of(schema: Schema) -> Schema:
    """Return the form of a schema's values, without what it says about its place."""
    return _split(schema)[1]


def set_value(schema: Schema, form: Schema) -> None:
    """Give a schema another form. What it says about its place stays."""
    place, keys = _split(schema)[0], serde_keys(form)
    merged = {**form, **place, KEYWORD: {**keys, **serde_keys(place)}}
    schema.clear()
    schema.update({k: v for k, v in merged.items() if k != KEYWORD or v})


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
