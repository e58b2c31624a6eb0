"""The gate and learn, where Rust and Python rightly write different text."""

import itertools
import json
import re

import pytest

from serdewire.conform import Answer, conform
from serdewire.settings import load_settings
from tests.support import TEXT, read_json, struct, write_json


def text(value):
    if not isinstance(value, str):
        raise TypeError("expected a string")
    value.encode()
    return value


def causes(report):
    return {m.difference.cause for m in report.mismatches if m.is_traffic}


def annotated(**annotations):
    return TEXT | {"x-serde": annotations}


@pytest.mark.parametrize(("leaks", "found"), [(False, set()), (True, {"one-way"})])
def test_a_write_only_field_must_not_be_written(project, leaks, found):
    def testee(value):
        secret = {"secret": text(value["secret"])}
        return {"user": text(value["user"])} | (secret if leaks else {})

    project(struct({"user": TEXT, "secret": annotated(skip_serializing=True)}), testee)
    assert causes(conform(load_settings())) == found


@pytest.mark.parametrize(
    ("written", "found"),
    [("ON", set()), ("on", {"one-way"}), ("Lit", {"variant", "value"})],
)
def test_a_variant_must_be_written_under_its_other_name(project, written, found):
    names = {"serialize": "ON", "deserialize": "on"}
    schema = {
        "oneOf": [{"const": "on", "x-serde": {"rename": names}}, {"const": "off"}]
    }
    project(schema, lambda value: {"on": written, "off": "off"}[text(value)])
    assert causes(conform(load_settings())) == found


def test_a_hash_map_is_found_in_the_variant_that_reads_the_value(project):
    def testee(value):
        if isinstance(value["a"], str):
            return {"a": text(value["a"])}
        return {
            "a": {text(k): text(value["a"][k]) for k in sorted(value["a"].keys())[::-1]}
        }

    table = {"additionalProperties": TEXT, "x-serde": {"collection": "HashMap"}}
    project({"anyOf": [struct({"a": TEXT}), struct({"a": table})]}, testee)
    assert causes(conform(load_settings())) == set()


def test_a_missing_key_is_named_at_the_struct_that_lacks_it(project):
    def testee(value):
        if "id" not in value["owner"]:
            raise ValueError("missing field `id`")
        return {"owner": {"id": text(value["owner"]["id"])}}

    owner = struct({"id": TEXT}, []) | {"title": "Owner"}
    project(struct({"owner": owner}), testee)
    found = [m.difference for m in conform(load_settings()).mismatches if m.is_traffic]
    assert [(d.cause, d.at) for d in found] == [("missing-key", "RootOwner.id")]


@pytest.mark.parametrize(("default", "fails"), [("", True), ("today", False)])
def test_a_dynamic_default_that_never_changes_is_reported(project, default, fails):
    schema = struct({"user": TEXT, "id": annotated(dynamic_default=True)}, ["user"])
    project(
        schema, lambda v: {"user": text(v["user"]), "id": text(v.get("id", default))}
    )
    report = conform(load_settings())
    [message] = report.problems if fails else report.warnings
    assert "Root.id has x-serde dynamic_default" in message


def test_an_opaque_string_is_listed_and_needs_no_entry(cli, project):
    def testee(value):
        if not re.fullmatch("sku-[0-9]+", text(value).lower()):
            raise ValueError("no SKU")
        return value.lower()

    project(annotated(from_str=True) | {"examples": ["sku-1", "SKU-2"]}, testee)
    done = cli("conform")
    assert done.status == 0 and "proven only for their examples: Root" in done.out


def test_a_set_gives_one_mismatch_that_names_its_key(project):
    project({"type": "array", "items": TEXT}, lambda v: sorted(set(map(text, v + []))))
    [found] = [m for m in conform(load_settings()).mismatches if m.is_traffic]
    assert found.difference.cause == "set" and "collection" in found.difference.fix


def test_a_learned_patch_stands_beside_a_persons_own(cli, here, project):
    numbers, writes_id = itertools.count(), True

    def testee(value):
        added = {"id": next(numbers) + 1000} if writes_id else {}
        return {"user": text(value["user"])} | added

    project(struct({"user": TEXT}), testee)
    theirs = {"": {"patch": {"properties": {"user": {"description": "Who."}}}}}
    write_json(here / "s.serde.json", theirs)
    assert "added 'id'" in cli("learn").out
    assert read_json(here / "s.serde.json")[""]["patch"]["properties"] == {
        "user": {"description": "Who."},
        "id": {"type": "integer", "x-serde": {"skip_deserializing": True}},
    }
    assert "No overlay changed" in cli("learn").out
    writes_id = False
    cli("learn")
    assert read_json(here / "s.serde.json") == theirs


def test_a_field_of_a_lenient_parent_is_not_taken_for_an_ignored_one(
    cli, here, project
):
    def testee(value):
        inner = value["inner"]
        is_valid = isinstance(inner, dict) and inner.get("a", {}) == {}
        return {"inner": {"a": {}} if not is_valid or "a" in inner else {}}

    empty = {"type": "object", "properties": {}}
    project(struct({"inner": struct({"a": empty}, [])}), testee)
    assert "skip_deserializing" not in cli("learn").out


def test_learning_is_quiet_where_a_catch_all_variant_reads_a_fault(cli, here, project):
    def testee(value):
        if isinstance(value, dict) and isinstance(value.get("name"), str):
            return {"name": value["name"]}
        return Answer(json.dumps(value))

    project({"anyOf": [struct({"name": TEXT}), {}]}, testee)
    assert cli("learn").out.startswith("Learned 0 annotations")


def test_the_tagging_of_a_flattened_enum_is_learned(cli, here, project):
    def testee(value):
        data = {} if value["kind"] == "none" else {"data": text(value["data"])}
        return {"id": text(value["id"]), "kind": text(value["kind"])} | data

    variants = [struct({"kind": {"const": k}, "data": TEXT}) for k in ("a", "b")]
    variants.append(struct({"kind": {"const": "none"}}))
    project(struct({"id": TEXT}) | {"oneOf": variants}, testee)
    cli("learn")
    assert read_json(here / "s.serde.json") == {"": {"tagging": "internal"}}
