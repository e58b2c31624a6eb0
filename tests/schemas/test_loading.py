"""Schema files, good and bad."""

import json

import pytest

from serdewire.lower.catalogs import load_catalog
from serdewire.schemas.dialects import LATEST
from serdewire.schemas.lines import Lines
from serdewire.table import Codecs
from tests.support import (
    BYTE,
    MAYBE_TEXT,
    TEXT,
    ref,
    root,
    snapshot,
    struct,
    write_json,
)

BAD = [
    ('{\n"type": "object",\n?}', "s.json:3"),
    ("", "s.json:1"),
    ('{"default": NaN}', "s.json#/default: NaN is not JSON"),
    ({"type": "Object"}, "'Object' is not one of"),
    (
        '{"properties": {"a": {}, "a": {}}}',
        "s.json#/properties/a: the key 'a' is repeated",
    ),
    ("[" * 500 + "]" * 500, "127 levels"),
    ([], "not a JSON Schema"),
    (struct({"a": {"type": "text"}}), "s.json#/properties/a/type"),
    (struct({"a": TEXT | {"pattern": "("}}), "not a regular expression"),
    (root(ref("Pont"), Point=TEXT), "did you mean 'Point'"),
    (root(ref("A"), A=ref("B"), B={"allOf": [ref("A")]}), "circular $ref"),
    ({"$ref": "https://example.invalid/x.json"}, "the network is never used"),
    (
        struct({"a": MAYBE_TEXT | {"x-serde": {"skip_serialising_if": "none"}}}),
        "did you mean 'skip_serializing_if'",
    ),
    (struct({"a": TEXT | {"x-serde": {"skip_serializing_if": "none"}}}), "never None"),
    (
        struct({"a": TEXT}) | {"x-serde": {"order": ["b"]}},
        "'b', which is not a property",
    ),
    (TEXT | {"x-serd": {}}, "did you mean 'x-serde'"),
    (TEXT | {"x-serde": {"name": "a b"}}, "Python name"),
]


@pytest.mark.parametrize(("schema", "complaint"), BAD, ids=range(len(BAD)))
def test_a_bad_schema_names_its_place_and_writes_nothing(cli, here, schema, complaint):
    (here / "s.json").write_text(
        schema if isinstance(schema, str) else json.dumps(schema)
    )
    done = cli("generate", "s.json", "--out", "wire")
    assert done.status == 2 and "s.json" in done.err and complaint in done.err
    assert not (here / "wire").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_schema_as_windows_saves_it(cli, here, encoding):
    text = json.dumps(root(struct({"é": TEXT})), indent=1, ensure_ascii=False)
    for name, data in (
        ("a", text.encode()),
        ("b", text.replace("\n", "\r\n").encode(encoding)),
    ):
        (here / f"{name}.json").write_bytes(data)
        assert cli("generate", f"{name}.json", "--out", name).status == 0
    assert snapshot(here / "a") == snapshot(here / "b")


@pytest.mark.parametrize(
    "reference", ["parts/id.json", "https://example.invalid/id", "parts/id.json#top"]
)
def test_references_across_files(here, reference):
    write_json(
        here / "parts/id.json",
        BYTE | {"$id": "https://example.invalid/id", "$anchor": "top"},
    )
    path = write_json(here / "s.json", root(struct({"id": {"$ref": reference}})))
    codecs = Codecs(load_catalog([path]))
    assert codecs.catalog.names == ("Id", "Root")
    assert [violation.path for violation in codecs["Root"].validate({"id": 256})] == [
        "/id"
    ]


def test_an_overlay_annotates_and_a_stray_entry_is_refused(cli, compiled, here):
    schema = root(struct({"a": MAYBE_TEXT}, []))
    write_json(
        here / "s.serde.json", {"/properties/a": {"skip_serializing_if": "none"}}
    )
    codec = compiled(schema)["Root"]
    assert codec.to_json(codec.from_json("{}")) == "{}"
    write_json(here / "s.serde.json", {"/properties/b": {"name": "c"}})
    assert "s.serde.json#/properties/b" in cli("generate", ".", "--out", "wire").err


def test_the_line_of_a_pointer(here):
    (here / "s.json").write_text('\n{"a": "}",\n "b/c": [1,\n\n {"d":\n 2}]}')
    lines = Lines({"s": here / "s.json"})
    assert [
        lines.of("s", p) for p in ("", "/b~1c", "/b~1c/1", "/b~1c/1/d", "/x/y")
    ] == [2, 3, 5, 6, 2]


@pytest.mark.parametrize(
    ("schema", "warning"),
    [
        (TEXT | {"maxLenght": 3}, "did you mean 'maxLength'"),
        (TEXT | {"nullable": "yes"}, "true or false"),
        ({"$schema": LATEST, "name": "a"}, "may not be a schema"),
    ],
)
def test_what_is_ignored_but_seems_meant_gets_a_warning(compiled, schema, warning):
    [notice] = compiled(schema).catalog.notices
    assert warning in notice.message
