"""The patches of an overlay."""

import pytest

from serdewire.errors import SerdewireError
from serdewire.runtime import DecodeError
from serdewire.schemas.patches import merge_patch
from tests.support import BYTE, MAYBE_TEXT, TEXT, read_json, root, struct, write_json

SCHEMA = root(struct({"n": {"type": "number"}, "a": MAYBE_TEXT}, []))
REPAIR = {
    "/properties/b": {"skip_serializing_if": "none", "patch": {"maxLength": 1}},
    "/properties/n": {"patch": BYTE, "x-serde": {"name": "number"}},
    "": {"patch": {"required": ["n"], "properties": {"a": None, "b": MAYBE_TEXT}}},
}


@pytest.mark.parametrize(
    ("target", "patch", "result"),
    [  # From appendix A of RFC 7396.
        ({"a": "b"}, {"b": "c"}, {"a": "b", "b": "c"}),
        ({"a": {"b": "c"}}, {"a": {"b": "d", "c": None}}, {"a": {"b": "d"}}),
        ({"a": [{"b": "c"}]}, {"a": [1]}, {"a": [1]}),
        ({"e": None}, {"a": 1}, {"e": None, "a": 1}),
        ([1, 2], {"a": "b", "c": None}, {"a": "b"}),
        ({}, {"a": {"bb": {"ccc": None}}}, {"a": {"bb": {}}}),
    ],
)
def test_merging_follows_the_rfc(target, patch, result):
    assert merge_patch(target, patch) == result


def test_a_patch_repairs_a_schema_and_others_build_on_it(compiled, here):
    before = compiled(SCHEMA).catalog.fingerprints["Root"]
    write_json(here / "s.serde.json", REPAIR)
    codecs = compiled(SCHEMA)
    codec = codecs["Root"]
    assert codec.from_json('{"n":1}').number == 1
    assert codec.to_json(codec.from_json('{"n":1,"a":"x"}')) == '{"n":1}'
    assert [violation.path for violation in codec.validate({"n": 1, "b": "xx"})] == [
        "/b"
    ]
    for text in ("{}", '{"n":1.5}'):
        with pytest.raises(DecodeError):
            codec.from_json(text)
    assert codecs.catalog.fingerprints["Root"] != before


def test_an_export_has_the_patched_schema(cli, here):
    write_json(here / "s.json", SCHEMA)
    write_json(here / "s.serde.json", REPAIR)
    assert cli("export", "s.json", "--out", "out").status == 0
    schema = read_json(here / "out/schemas/Root.schema.json")
    assert (schema["required"], list(schema["properties"])) == (["n"], ["n", "b"])
    assert "0 findings" in cli("diff", "out", "s.json").out


def test_a_patch_may_repair_an_invalid_schema(compiled, here):
    write_json(here / "s.serde.json", {"/properties/a": {"patch": TEXT}})
    codec = compiled(root(struct({"a": {"type": "text"}})))["Root"]
    assert codec.from_json('{"a":"x"}').a == "x"


@pytest.mark.parametrize(
    ("pointer", "entry", "complaint"),
    [
        ("/properties/n", {"patch": {"type": "int"}}, "/n/patch/type: not a valid"),
        ("/properties/n", {"patch": {"$ref": "#/x"}}, "/n/patch/$ref: '#/x' points"),
        ("/properties/a", {"patch": {"pattern": "("}}, "not a regular expression"),
        ("/properties/n", {"patch": None}, "must be an object"),
        ("/properties/n", {"patches": {}}, "did you mean 'patch'"),
        ("/properties/z", {"patch": {}}, "has no schema there"),
        ("/properties", {"patch": {"z": {}}}, "has no schema there"),
        ("/required/0", {"patch": {}}, "has no schema there"),
    ],
)
def test_an_error_names_the_overlay(compiled, here, pointer, entry, complaint):
    write_json(here / "s.serde.json", {pointer: entry})
    with pytest.raises(SerdewireError, match="s.serde.json") as caught:
        compiled(SCHEMA)
    assert complaint in str(caught.value)
