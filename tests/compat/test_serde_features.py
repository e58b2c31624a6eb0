"""Changes to serde's attributes: which are breaks, and which raise no alarm."""

import pytest

from tests.support import BYTE, MAYBE_TEXT, TEXT, ref, root, struct

CLOSED = {"additionalProperties": False}
SMALL = {"type": "integer", "format": "int8"}
LIST = {"type": "array", "items": BYTE}
COLOURS = ["red", "blue"]


def serde(schema, **keys):
    return schema | {"x-serde": keys}


def one(schema, required=None, **more):
    return struct({"a": schema}, required, **more)


def tagged(*tags, **content):
    return {"oneOf": [struct({"t": {"const": t}} | content.get(t, {})) for t in tags]}


def external(*names):
    return {"oneOf": [{"const": "u"}, *(struct({n: BYTE}, **CLOSED) for n in names)]}


def keyed(values):
    names = {"propertyNames": {"enum": values}, "additionalProperties": BYTE}
    return serde({"type": "object", **names}, collection="BTreeMap")


def grouped(*required):
    group = {"properties": ["a", "b"], "required": list(required)}
    return serde(struct({"a": TEXT, "b": TEXT}, []), flatten_option=[group])


def library(name):
    return serde(TEXT, **{"with": name})


def split(written, read):
    return serde(TEXT, rename={"serialize": written, "deserialize": read})


PAIRS = {
    "catch-all takes a new value": (
        serde({"enum": ["a", "o"]}, other="o"),
        serde({"enum": ["a", "b", "o"]}, other="o"),
        "",
    ),
    "catch-all takes a removed value": (
        serde({"enum": ["a", "b", "o"]}, other="o"),
        serde({"enum": ["a", "o"]}, other="o"),
        "variant-dropped backward",
    ),
    "catch-all takes a new variant": (
        serde(tagged("a", "o"), other="o"),
        serde(tagged("a", "b", "o", b={"x": BYTE}), other="o"),
        "",
    ),
    "catch-all comes too late": (
        tagged("a", "o"),
        serde(tagged("a", "b", "o"), other="o"),
        "variant-unknown forward",
    ),
    "catch-all refuses adjacent content": (
        serde(tagged("a", "o", a={"c": BYTE}), other="o", tagging="adjacent"),
        serde(
            tagged("a", "b", "o", a={"c": BYTE}, b={"c": BYTE}),
            other="o",
            tagging="adjacent",
        ),
        "type-changed forward",
    ),
    "alias of a value": (
        {"enum": ["a", "b"]},
        serde({"enum": ["a", "c"]}, alias={"c": ["b"]}),
        "value-unknown forward",
    ),
    "alias of a tag": (
        tagged("a", "b"),
        serde(tagged("a", "c"), alias={"c": ["b"]}),
        "variant-unknown forward",
    ),
    "alias of an external variant": (
        external("a", "b"),
        serde(external("a", "c"), alias={"c": ["b"]}),
        "variant-unknown forward",
    ),
    "three states": (
        one(MAYBE_TEXT, []),
        one(serde(MAYBE_TEXT, double_option=True), []),
        "default-changed forward",
    ),
    "no longer written": (
        one(TEXT),
        one(serde(TEXT, skip_serializing=True)),
        "field-required forward",
    ),
    "writeOnly": (one(TEXT), one(TEXT | {"writeOnly": True}), "field-required forward"),
    "no longer read": (
        one(TEXT),
        one(serde(TEXT, skip_deserializing=True)),
        "field-dropped backward, field-required forward",
    ),
    "no longer read, and refused": (
        one(BYTE | {"default": 0}, [], **CLOSED),
        one(serde(BYTE | {"default": 0}, skip_deserializing=True), [], **CLOSED),
        "field-unknown backward",
    ),
    "Rust now needs a write-only field": (
        one(serde(TEXT, skip_serializing=True), []),
        one(serde(TEXT, skip_serializing=True)),
        "field-required backward",
    ),
    "Rust writes another name": (
        one(TEXT),
        one(split("b", "a")),
        "field-dropped forward, field-required forward",
    ),
    "Rust reads another name": (
        one(TEXT),
        one(split("a", "b")),
        "field-dropped backward, field-dropped forward, field-required backward, "
        "field-required forward",
    ),
    "list to set": (LIST, serde(LIST, collection="HashSet"), "items-changed backward"),
    "set to set": (
        serde(LIST, collection="BTreeSet"),
        serde(LIST | {"uniqueItems": True}, collection="HashSet"),
        "",
    ),
    "fields into a flattened option": (
        struct({"a": TEXT, "b": TEXT}),
        grouped("a", "b"),
        "field-required forward, field-required forward",
    ),
    "a flattened option needs more": (
        grouped("a"),
        grouped("a", "b"),
        "field-dropped backward",
    ),
    "a new enum key": (keyed(COLOURS), keyed([*COLOURS, "x"]), "field-unknown forward"),
    "properties to enum keys": (
        struct(dict.fromkeys(COLOURS, BYTE), [], **CLOSED),
        keyed(COLOURS),
        "",
    ),
    "uuid keys": (
        {"type": "object", "additionalProperties": BYTE},
        serde({"type": "object", "additionalProperties": BYTE}, keys="uuid"),
        "field-unknown backward",
    ),
    "text to uuid": (TEXT, library("uuid::Uuid"), "rule-added backward"),
    "a format to its type": (TEXT | {"format": "uuid"}, library("uuid::Uuid"), ""),
    "chrono to jiff": (
        library("chrono::DateTime<Utc>"),
        library("jiff::Timestamp"),
        "precision-lost backward, rule-added backward",
    ),
    "a wider number in a string": (
        library("DisplayFromStr<u8>"),
        library("DisplayFromStr<u16>"),
        "rule-added forward",
    ),
    "only Rust can parse": (
        TEXT,
        serde(TEXT | {"examples": ["x"]}, from_str=True),
        "undecided backward",
    ),
    "non-zero": (SMALL, SMALL | {"not": {"const": 0}}, "range-narrowed backward"),
    "a dynamic default": (
        one(BYTE | {"default": 1}, []),
        one(serde(BYTE | {"default": 1}, dynamic_default=True), []),
        "default-changed backward, default-changed forward",
    ),
    "a dynamic default is drawn again": (
        one(serde(BYTE | {"default": 1}, dynamic_default=True), []),
        one(serde(BYTE | {"default": 2}, dynamic_default=True), []),
        "",
    ),
    "the default is skipped": (
        one(BYTE | {"default": 1}, []),
        one(serde(BYTE | {"default": 1}, skip_serializing_if={"equals": 1}), []),
        "",
    ),
    "another value is skipped": (
        one(BYTE | {"default": 1}, []),
        one(serde(BYTE | {"default": 1}, skip_serializing_if={"equals": 2}), []),
        "default-changed forward",
    ),
}


@pytest.mark.parametrize(("old", "new", "expected"), PAIRS.values(), ids=PAIRS)
def test_a_change(findings, old, new, expected):
    found = [f for f in findings(root(old), root(new)) if f.direction]
    assert ", ".join(sorted(f"{f.rule} {f.direction}" for f in found)) == expected


@pytest.mark.parametrize("schema", [pair[1] for pair in PAIRS.values()], ids=PAIRS)
def test_an_unrelated_change_beside_a_feature_is_quiet(findings, schema):
    old, new = struct({"x": schema}), struct({"x": schema, "y": MAYBE_TEXT}, ["x"])
    assert findings(root(old), root(new)) == []


def test_a_named_key_type_reports_its_own_change(findings):
    def schema(*values):
        keys = keyed([]) | {"propertyNames": ref("Key")}
        return root(keys, Key={"enum": list(values)})

    [found] = findings(schema("a", "b"), schema("a", "b", "c"))
    assert (found.rule, found.type) == ("value-unknown", "Key")
