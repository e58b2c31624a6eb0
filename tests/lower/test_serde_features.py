"""What the x-serde keys for serde's attributes make the codecs read and write."""

import json

import pytest

from serdewire.errors import SerdewireError
from serdewire.runtime import UNSET, DecodeError, EncodeError
from serdewire.samples.fixtures import Fixtures
from tests.support import BYTE, MAYBE_TEXT, TEXT, ref, root, struct


def serde(schema, **keys):
    return schema | {"x-serde": keys}


def optional(schema, **keys):
    return struct({"a": serde(schema, **keys)}, [])


def variant(tag, **properties):
    return struct({"t": {"const": tag}, **properties})


def external(name, content):
    return struct({name: content}, additionalProperties=False)


def sequence(collection, items=BYTE):
    return serde({"type": "array", "items": items}, collection=collection)


def mapping(collection, **more):
    schema = {"type": "object", "additionalProperties": BYTE, **more}
    return serde(schema, collection=collection)


PATCH = optional(MAYBE_TEXT | {"default": None}, double_option=True)
STATUS = serde({"enum": ["new", "unknown"]}, other="unknown", alias={"new": ["fresh"]})
INTERNAL = serde(
    {"oneOf": [serde(variant("a", n=BYTE), alias=["A"]), variant("z")]}, other="z"
)
ADJACENT = serde(
    {"oneOf": [variant("a", c=BYTE), variant("b", c=TEXT), variant("z")]}, other="z"
)
EXTERNAL = serde(
    {"oneOf": [{"enum": ["u", "z"]}, external("k", BYTE)]},
    other="z",
    alias={"u": ["U"], "k": ["K"]},
)
SECRET = struct({"n": BYTE, "a": serde(TEXT, skip_serializing=True)})
COMPUTED = struct({"a": serde(BYTE, skip_deserializing=True)})
RENAMED = struct({"in": serde(BYTE, rename={"serialize": "out", "deserialize": "in"})})
FLATTENED = serde(
    struct({"n": BYTE, "id": BYTE, "note": MAYBE_TEXT, "z": BYTE}, ["n", "z"]),
    flatten_option=[{"properties": ["id", "note"], "required": ["id"]}],
)
LEVEL = serde({"enum": ["high", "low"]}, order=["low", "high"])
BY_LEVEL = serde(
    struct({"high": BYTE, "low": BYTE}, [], additionalProperties=False),
    collection="BTreeMap",
)
CASES = [
    *((PATCH, text, text) for text in ("{}", '{"a":null}', '{"a":"x"}')),
    (STATUS, '"paused"', '"unknown"'),
    (STATUS, '"fresh"', '"new"'),
    (STATUS, "1", ""),
    (INTERNAL, '{"t":"q","x":1}', '{"t":"z"}'),
    (INTERNAL, '{"t":"A","n":1}', '{"t":"a","n":1}'),
    (INTERNAL, '{"t":"a"}', "/n"),
    (INTERNAL, '{"t":"q","t":"q"}', "/t"),
    (ADJACENT, '{"t":"q"}', '{"t":"z"}'),
    (ADJACENT, '{"t":"q","c":1}', "/c"),
    (EXTERNAL, '"q"', '"z"'),
    (EXTERNAL, '"U"', '"u"'),
    (EXTERNAL, '{"K":1}', '{"k":1}'),
    (EXTERNAL, '"k"', ""),
    (SECRET, '{"a":"x","n":1}', '{"n":1,"a":"x"}'),
    (COMPUTED, '{"a":1}', '{"a":1}'),
    (COMPUTED, "{}", "{}"),
    (COMPUTED | {"additionalProperties": False}, '{"a":1}', "{}"),
    (RENAMED, '{"out":1}', '{"in":1}'),
    (RENAMED, '{"in":1}', '{"in":1}'),
    (FLATTENED, '{"n":1,"z":2}', '{"n":1,"z":2}'),
    (FLATTENED, '{"n":1,"z":2,"id":3}', '{"n":1,"id":3,"note":null,"z":2}'),
    (FLATTENED, '{"n":1,"z":2,"id":"x","note":"y"}', '{"n":1,"z":2}'),
    (sequence("BTreeSet"), "[10,9,10]", "[9,10]"),
    (sequence("HashSet"), "[10,9,10]", "[9,10]"),
    (sequence("IndexSet"), "[10,9,10]", "[10,9]"),
    (sequence("BTreeSet", ref("Level")), '["high","low"]', '["low","high"]'),
    (
        sequence("BTreeSet", struct({"n": BYTE})),
        '[{"n":10},{"n":9}]',
        '[{"n":9},{"n":10}]',
    ),
    (mapping("IndexMap"), '{"b":1,"a":2}', '{"b":1,"a":2}'),
    (mapping("HashMap"), '{"b":1,"a":2}', '{"a":2,"b":1}'),
    (
        mapping("BTreeMap", propertyNames=ref("Level")),
        '{"high":1,"low":2}',
        '{"low":2,"high":1}',
    ),
    (mapping("BTreeMap", propertyNames=ref("Level")), '{"mid":1}', "/mid"),
    (BY_LEVEL, '{"high":1,"low":2}', '{"low":2,"high":1}'),
    (optional(TEXT | {"default": "frozen"}, dynamic_default=True), "{}", "{}"),
    (optional(ref("Tries")), "{}", '{"a":3}'),
    (struct({"a": ref("Tries")}), "{}", "/a"),
    (
        optional(BYTE | {"default": 1}, skip_serializing_if={"equals": 5}),
        '{"a":5}',
        "{}",
    ),
    (
        optional(BYTE | {"default": 1}, skip_serializing_if={"equals": 5}),
        "{}",
        '{"a":1}',
    ),
    ({"type": "integer", "format": "int8", "not": {"const": 0}}, "0", ""),
]
TYPES = {"Level": LEVEL, "Tries": BYTE | {"default": 3}}


@pytest.mark.parametrize(("schema", "text", "expected"), CASES)
def test_round_trip_or_the_path_of_the_refusal(compiled, schema, text, expected):
    codec = compiled(root(schema, **TYPES))["Root"]
    try:
        assert codec.to_json(codec.from_json(text)) == expected
    except DecodeError as error:
        assert error.path == expected


@pytest.mark.parametrize("rich_types", [False, True])
def test_each_feature_has_fixtures_that_validate(compiled, rich_types):
    schemas = {f"T{n}": schema for n, (schema, _, _) in enumerate(CASES)}
    codecs = compiled({"$defs": schemas | TYPES}, rich_types=rich_types)
    fixtures = Fixtures(codecs.catalog)
    for name in schemas:
        valid = [case.output for case in fixtures.of(name, codecs[name]) if case.output]
        assert valid, name
        assert [t for t in valid if codecs[name].validate(json.loads(t))] == []


@pytest.mark.parametrize(
    ("schema", "value", "is_valid"),
    [
        (STATUS, "paused", True),
        (STATUS, 1, False),
        (INTERNAL, {"t": "q"}, True),
        (INTERNAL, {"t": "A", "n": 1}, True),
        (INTERNAL, {"t": "A", "n": "x"}, False),
        (EXTERNAL, {"K": 1}, True),
        (EXTERNAL, {"K": "x"}, False),
        (SECRET, {"n": 1}, True),
        (RENAMED, {"out": 1}, True),
        (RENAMED, {"out": "x"}, False),
        (RENAMED, {}, False),
    ],
)
def test_the_validator_takes_both_directions(compiled, schema, value, is_valid):
    assert (compiled(root(schema))["Root"].validate(value) == []) == is_valid


def test_three_states(compiled):
    codec = compiled(root(PATCH))["Root"]
    values = [codec.from_json(text).a for text in ("{}", '{"a":null}', '{"a":""}')]
    assert values == [UNSET, None, ""]


@pytest.mark.parametrize(
    "mark", [{"x-serde": {"skip_serializing": True}}, {"writeOnly": True}]
)
def test_what_rust_needs_and_never_writes_is_read_but_not_sent_empty(compiled, mark):
    codec = compiled(root(struct({"a": TEXT | mark})))["Root"]
    with pytest.raises(EncodeError, match="/a"):
        codec.to_json(codec.from_json("{}"))


def test_half_of_a_flattened_option_is_not_dropped_silently(compiled):
    codec = compiled(root(FLATTENED))["Root"]
    value = codec.from_json('{"n":1,"z":2}')
    value.note = "lost?"
    with pytest.raises(EncodeError, match="/id"):
        codec.to_json(value)


@pytest.mark.parametrize(
    ("schema", "complaint"),
    [
        (optional(TEXT, double_option=True), "needs a nullable property"),
        (serde({"enum": ["a", "b"]}, other="c"), "'c', which is not a variant"),
        (serde({"enum": ["a", "b"]}, alias={"a": ["b"]}), "also names another variant"),
        (serde({"anyOf": [TEXT, BYTE]}, other="a"), "needs a tag"),
        (serde(EXTERNAL, other="k"), "not a unit variant"),
        (optional(BYTE, skip_serializing_if={"equals": "x"}), "never has that value"),
        (optional(BYTE, rename={"serialize": "b", "deserialize": "c"}), "on one side"),
        (
            serde(FLATTENED, flatten_option=[{"properties": ["n"]}]),
            "must be an optional",
        ),
        (sequence("HashMap"), "cannot be 'HashMap' here"),
        (serde(BYTE, **{"with": "uuid::Uuid"}), "written as a JSON string"),
    ],
)
def test_an_annotation_that_cannot_hold_is_refused(compiled, schema, complaint):
    with pytest.raises(SerdewireError, match=complaint):
        compiled(root(schema))
