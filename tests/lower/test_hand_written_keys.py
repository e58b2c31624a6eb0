"""The keys ``try_from`` and ``deserialize_with``, which stand for hand-written Rust."""

import pytest

from serdewire.errors import SerdewireError
from serdewire.runtime import DecodeError, EncodeError
from tests.support import BYTE, TEXT, ref, root, struct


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


def test_a_parsed_string_beside_a_constant_is_no_open_enum(compiled):
    parsed = {**TEXT, "x-serde": {"with": "uuid::Uuid"}}
    codec = compiled(root({"anyOf": [{"const": "auto"}, parsed]}))["Root"]
    assert codec.from_json('"auto"') == "auto"
    with pytest.raises(DecodeError):
        codec.from_json('"manual"')


@pytest.mark.parametrize(
    "own, other, into, read, refused",
    [
        (TEXT, {"type": "integer"}, "7", {"5": '"5"', '"x"': '"x"'}, ["5.0", "true"]),
        (BYTE, TEXT, 7, {'"+05"': "5", "5": "5"}, ['"256"', '"5.0"', '"٥"', '""']),
    ],
)
def test_an_integer_and_its_digits(compiled, own, other, into, read, refused):
    short = {**other, "x-serde": {"deserialize_with": {"into": into, "at": ""}}}
    codec = compiled(root({"anyOf": [own, short]}))["Root"]
    assert {text: codec.to_json(codec.from_json(text)) for text in read} == read
    for text in refused:
        with pytest.raises(DecodeError):
            codec.from_json(text)
