"""Exports of types whose Rust output is not simply what Python writes."""

import json

import pytest

from serdewire.export import export
from serdewire.lower.catalogs import load_catalog
from serdewire.settings import Settings
from tests.compat.test_serde_features import serde
from tests.support import (
    BYTE,
    MAYBE_TEXT,
    TEXT,
    read_json,
    read_lines,
    ref,
    struct,
    write_json,
)

TOTAL = serde(BYTE | {"default": 0}, skip_deserializing=True)
FIELDS = {
    "id": serde(BYTE | {"format": "uint64", "default": 5}, dynamic_default=True),
    "password": serde(TEXT, skip_serializing=True),
    "total": TOTAL,
    "seen": MAYBE_TEXT | {"readOnly": True},
    "in": serde(TEXT, rename={"serialize": "out", "deserialize": "in"}),
    "tags": serde({"type": "array", "items": TEXT}, collection="HashSet"),
    "counts": serde(
        {"type": "object", "additionalProperties": BYTE}, collection="HashMap"
    ),
    "sorted": serde({"type": "array", "items": BYTE}, collection="BTreeSet"),
    "status": ref("Status"),
    "by": TEXT,
    "note": MAYBE_TEXT,
}
SCHEMA = {
    "$defs": {
        "Root": serde(
            struct(FIELDS, ["password", "in", "tags", "counts", "sorted", "status"]),
            flatten_option=[{"properties": ["by", "note"], "required": ["by"]}],
        ),
        "Closed": struct(
            {
                "a": BYTE,
                "total": TOTAL,
                "roots": {"type": "array", "items": ref("Root")},
            },
            ["a", "roots"],
            additionalProperties=False,
        ),
        "Status": serde({"enum": ["open", "unknown"]}, other="unknown"),
        "Unknowable": struct({"n": serde(BYTE, skip_deserializing=True)}),
    }
}


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("features")
    settings = Settings(
        schemas=(write_json(folder / "s.json", SCHEMA),), rich_types=True
    )
    return export(settings, folder / "out"), folder / "out"


def test_a_case_has_what_rust_writes(exported):
    cases = [c for c in read_lines(exported[1] / "cases.jsonl") if c["type"] == "Root"]
    pairs = [
        (json.loads(c["input"]), json.loads(c["output"]))
        for c in cases
        if "output" in c
    ]
    for given, written in pairs:
        assert "password" in given and written.keys().isdisjoint(["password", "in"])
        assert (written["id"], written["out"]) == (given["id"], given["in"])
        assert (written["total"], written["seen"]) == (0, None)
    sizes = [max(len(w[key]) for _, w in pairs) for key in ("tags", "counts", "sorted")]
    assert sizes[:2] == [1, 1] and sizes[2] > 1
    refused_at = {case["path"] for case in cases if "path" in case}
    assert "/password" in refused_at and refused_at.isdisjoint(["/total", "/seen"])


def test_a_type_whose_output_is_unknown_gets_a_warning(exported):
    [notice] = exported[0].notices
    assert (
        notice.place.pointer == "/$defs/Unknowable"
        and "no valid case" in notice.message
    )


def test_an_export_brings_rich_types_along(exported):
    assert read_json(exported[1] / "manifest.json")["rich_types"] is True
    assert load_catalog([exported[1]]).rich_types


def test_the_reference_describes_each_feature(exported):
    page = (exported[1] / "index.html").read_text("utf-8")
    phrases = [
        *("a new value each time", "does not write it", "does not read it"),
        *("The service names it", "without repeats, any order", "repeats, sorted"),
        *("form an optional group", "reads any other string as"),
    ]
    assert [phrase for phrase in phrases if phrase not in page] == []
