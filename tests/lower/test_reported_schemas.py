"""Schemas of kinds that users of other generators have reported."""

import json

import pytest

from serdewire.runtime import DecodeError
from tests.support import DATA, TEXT, read_json, ref, root, struct, write_json

CASES = {case["id"]: case for case in read_json(DATA / "schemas.json")}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_values_round_trip_or_are_refused(compiled, case):
    codec = compiled(case["schema"], **case.get("settings", {}))["Root"]
    for value in case["accept"]:
        assert codec.to_dict(codec.from_json(json.dumps(value))) == value
        assert codec.validate(value) == []
    for value in case["reject"]:
        if not codec.validate(value):
            with pytest.raises(DecodeError):
                codec.from_dict(value)


def test_what_else_they_expect(compiled):
    codec = compiled(CASES["default-on-referenced-type"]["schema"])["Root"]
    assert codec.from_json("{}").col == "id"
    codec = compiled(CASES["integer-enum-titles"]["schema"])["Root"]
    assert [codec.from_json(text).name for text in "01"] == ["IDLE", "BUSY"]


def test_a_swallowed_variant_and_a_bare_object_get_a_warning_and_pass_strict(cli, here):
    types = {"Bye": struct({"why": TEXT}, []), "Ask": struct({"prompt": TEXT})}
    union = {"anyOf": [ref("Bye"), ref("Ask")]}
    write_json(here / "s.json", root(union, Meta={"type": "object"}, **types))
    done = cli("generate", "s.json", "--out", "wire", "--strict")
    assert done.status == 0 and done.err.count("warning") == 2
    assert 'variant Bye reads {"prompt":""} and drops /prompt' in done.err
    assert "s.json#/$defs/Meta: an object with no properties (Meta)" in done.err
    (here / "serdewire.toml").write_text("lossless = true")
    assert cli("generate", "s.json", "--out", "wire").err == ""
