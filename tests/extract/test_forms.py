"""Recognising hand-written code, with Python functions in the place of Rust's."""

import re

import pytest

from serdewire.errors import SerdewireError
from serdewire.extract.asking.channels import Reply
from serdewire.extract.asking.examples import Examples
from serdewire.extract.asking.forms import Forms, json_without_null
from serdewire.extract.asking.literals import Literals
from serdewire.runtime import DecodeError, EncodeError
from tests.support import BYTE, TEXT, ref, root, struct

FORMS = Forms(Examples({}, lambda schema: []), Literals(["no-{}"], [404]))
U8 = {**BYTE, "minimum": 0, "maximum": 255}


def accepting(test):
    return lambda value: Reply(value) if test(value) else Reply(error="refused")


def is_byte(value):
    return type(value) is int and 0 <= value < 256


@pytest.mark.parametrize(
    "test, schema",
    [
        (lambda v: True, {}),
        (lambda v: isinstance(v, str), TEXT),
        (lambda v: v is None or is_byte(v), {**U8, "type": ["integer", "null"]}),
        (
            lambda v: type(v) is int and -5 <= v <= 70000,
            {"type": "integer", "format": "int32", "minimum": -5, "maximum": 70000},
        ),
        (
            lambda v: type(v) is int and v in (200, 404),
            {"type": "integer", "enum": [200, 404]},
        ),
        (
            lambda v: isinstance(v, str) and re.fullmatch(r"no-\d+", v),
            {**TEXT, "examples": ["no-1", "no-11"], "x-serde": {"from_str": True}},
        ),
        (
            lambda v: isinstance(v, list) and len(v) % 3 == 0 and all(map(is_byte, v)),
            {"type": "array", "items": U8, "x-serde": {"try_from": {"chunks": 3}}},
        ),
        (
            lambda v: isinstance(v, dict) and all(map(is_byte, v.values())),
            {
                "type": "object",
                "additionalProperties": U8,
                "x-serde": {"collection": "IndexMap"},
            },
        ),
        (
            lambda v: isinstance(v, list) and len(v) != 1 and all(map(is_byte, v)),
            {"type": "array", "items": U8, "not": {"minItems": 1, "maxItems": 1}},
        ),
        (
            lambda v: isinstance(v, list)
            and len(v) in (1, 2, 5)
            and all(map(is_byte, v)),
            {"type": "array", "items": U8},
        ),
        (lambda v: v == {"only": "this"}, None),
    ],
)
def test_recognition(test, schema):
    assert FORMS.recognise(accepting(test)) == schema


def test_a_guess_does_not_pass_because_its_keys_are_ignored():
    def struct_with_defaults(value):
        return (
            Reply({"userId": value.get("userId", 0)})
            if isinstance(value, dict)
            else Reply(error="")
        )

    guesses = [struct({key: dict(U8)}, []) for key in ("user_id", "userId")]
    assert list(FORMS.recognise(struct_with_defaults, guesses)["properties"]) == [
        "userId"
    ]


def test_short_forms_are_read_and_written_in_full(compiled):
    def one_or_many(value):
        if value is False:
            return Reply([])
        if isinstance(value, str):
            return Reply([value])
        return accepting(lambda v: isinstance(v, list))(value)

    schema = FORMS.with_short_forms(one_or_many, {"type": "array", "items": TEXT})
    codec = compiled(root(struct({"to": schema})))["Root"]
    for given, written in (('"a"', '["a"]'), ("false", "[]"), ('["a"]', '["a"]')):
        assert (
            codec.to_json(codec.from_json(f'{{"to":{given}}}')) == f'{{"to":{written}}}'
        )
    for refused in ("0", "true"):
        with pytest.raises(DecodeError):
            codec.from_json(f'{{"to":{refused}}}')


def test_try_from_is_checked_both_ways(compiled):
    pairs = {"type": "array", "items": BYTE, "x-serde": {"try_from": {"chunks": 2}}}
    name = {**TEXT, "x-serde": {"try_from": {"except": ["taken"]}}}
    codecs = compiled({"$defs": {"Pairs": pairs, "Name": name}})
    for key, good, bad in (("Pairs", [1, 2], [1]), ("Name", "free", "taken")):
        assert codecs[key].to_dict(codecs[key].from_dict(good)) == good
        with pytest.raises(DecodeError):
            codecs[key].from_dict(bad)
        with pytest.raises(EncodeError):
            codecs[key].to_json(bad)


def test_a_named_struct_has_short_forms_wherever_it_is_used(compiled):
    short = {**TEXT, "x-serde": {"deserialize_with": {"into": {"a": None}, "at": "/a"}}}
    named = {"anyOf": [struct({"a": TEXT}), short]}
    either = {"anyOf": [ref("Named"), {"type": "boolean"}]}
    codecs = compiled({"$defs": {"Named": named, "Either": either}})
    for codec in (codecs["Named"], codecs["Either"]):
        assert codec.to_json(codec.from_json('"x"')) == '{"a":"x"}'


@pytest.mark.parametrize(
    "schema, cause",
    [
        ({**TEXT, "x-serde": {"deserialize_with": {"into": []}}}, "one constant"),
        (
            {**TEXT, "x-serde": {"deserialize_with": {"into": [], "at": "/0"}}},
            "nothing at",
        ),
        ({**TEXT, "x-serde": {"try_from": {"chunks": 0}}}, "try_from must be"),
        (
            struct({"a": TEXT}, **{"x-serde": {"flatten": {"before": "b"}}}),
            "not a property",
        ),
    ],
)
def test_bad_annotations(compiled, schema, cause):
    with pytest.raises(SerdewireError, match=cause):
        compiled(root({"anyOf": [{"type": "array", "items": TEXT}, schema]}))


def test_a_time_in_seconds_is_a_double_with_its_whole_range():
    def seconds(value):
        if type(value) not in (int, float) or not 0 <= value <= 2**40:
            return Reply(error="refused")
        return Reply(round(float(value), 6))

    wanted = {"type": "number", "format": "double", "minimum": 0, "maximum": 2**40}
    assert FORMS.recognise(seconds) == wanted


def test_a_parsed_string_beside_a_constant_is_no_open_enum(compiled):
    parsed = {**TEXT, "x-serde": {"with": "uuid::Uuid"}}
    codec = compiled(root({"anyOf": [{"const": "auto"}, parsed]}))["Root"]
    assert codec.from_json('"auto"') == "auto"
    with pytest.raises(DecodeError):
        codec.from_json('"manual"')


def test_any_json_but_null_refers_to_itself():
    found = json_without_null(accepting(lambda v: "None" not in repr(v)), {"$ref": "T"})
    assert {"type": "array", "items": {"$ref": "T"}} in found["anyOf"]
    assert json_without_null(accepting(is_byte), {"$ref": "T"}) is None


def test_a_set_that_is_written_as_a_map_of_empty_objects():
    def members(value):
        if isinstance(value, dict) and all(type(v) is dict for v in value.values()):
            return Reply({key: {} for key in sorted(value)})
        return Reply(error="refused")

    empty = {"type": "object", "properties": {}, "required": []}
    assert FORMS.recognise(members) == {"type": "object", "additionalProperties": empty}
