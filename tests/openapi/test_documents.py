"""OpenAPI documents as schemas."""

import importlib
import json
import subprocess
import sys

import pytest

from serdewire.errors import SerdewireError
from serdewire.lower.catalogs import load_catalog
from serdewire.table import Codecs
from tests.support import REAL, TEXT, needs_shared, read_json, root, struct, write_json

QDRANT = REAL / "qdrant.openapi.json"
NOTE = struct({"text": TEXT})


def api(schemas=None, version="3.0.3", components=None, **more):
    parts = {"schemas": schemas or {}, **(components or {})}
    return {"openapi": version, "info": {"title": "A"}, "components": parts, **more}


def body(schema, media_type="application/json"):
    return {"description": "", "content": {media_type: {"schema": schema}}}


def component(name, file=""):
    return {"$ref": f"{file}#/components/schemas/{name}"}


def load(here, document):
    return load_catalog([write_json(here / "api.json", document)])


def test_components_and_inline_bodies_are_types(here):
    responses = {
        "200": body({"type": "array", "items": component("Note")}),
        "201": body(component("Note")),
        "404": {"$ref": "#/components/responses/NotFound"},
        "4XX": body(NOTE, "application/problem+json; charset=utf-8"),
        "default": body(NOTE),
        "x-note": 1,
    }
    callback = {"{$request.body#/url}": {"post": {"requestBody": body(NOTE)}}}
    post = {
        "operationId": "add_note",
        "requestBody": body(NOTE),
        "responses": responses,
    }
    document = api(
        {"Note": NOTE, "AddNoteRequest": TEXT},
        components={
            "responses": {"NotFound": body(NOTE)},
            "requestBodies": {"Draft": body(NOTE)},
        },
        paths={
            "/notes": {"post": post | {"callbacks": {"done": callback}}},
            "/notes/{id}": {
                "get": {"responses": {"200": body(NOTE)}},
                "put": {"requestBody": body(NOTE, "multipart/form-data")},
            },
        },
        webhooks={"noteAdded": {"post": {"requestBody": body(NOTE)}}},
    )
    catalog = load(here, document)
    assert set(catalog.names) == {
        *("Note", "AddNoteRequest", "AddNoteRequestBody", "AddNoteDoneRequest"),
        *("AddNoteResponse", "AddNoteResponse4XX", "AddNoteResponseDefault"),
        *(
            "NotFoundResponse",
            "DraftRequest",
            "GetNotesByIdResponse",
            "NoteAddedRequest",
        ),
    }
    assert catalog["GetNotesByIdResponse"].place.pointer == (
        "/paths/~1notes~1{id}/get/responses/200/content/application~1json/schema"
    )
    [notice] = catalog.notices
    assert "multipart/form-data" in notice.message and not notice.untyped


def test_boolean_bounds(here):
    bounds = {
        "minimum": 0,
        "exclusiveMinimum": True,
        "maximum": 9,
        "exclusiveMaximum": False,
    }
    shape = load(here, api({"Digit": {"type": "integer"} | bounds}))["Digit"].shape
    assert (shape.low, shape.high) == (1, 9)


def test_components_may_have_anchors_and_identifiers(here):
    schemas = {
        "Id": TEXT | {"$anchor": "id"},
        "Name": TEXT | {"$id": "urn:a:name"},
        "Pair": {"type": "array", "items": [TEXT, TEXT]},
        "User": struct({"id": {"$ref": "#id"}, "name": {"$ref": "urn:a:name"}}),
    }
    assert set(load(here, api(schemas, "3.1.0"))["User"].uses) == {"Id", "Name"}


@pytest.mark.parametrize("source", ["api.json", "."])
def test_a_document_may_be_split_over_files(here, source):
    post = {"operationId": "add", "requestBody": {"$ref": "../parts.json#/Draft"}}
    write_json(here / "paths/notes.json", {"post": post})
    draft = body(struct({"note": {"$ref": "Note.json"}})) | {"required": True}
    write_json(here / "parts.json", {"Draft": draft})
    write_json(here / "Note.json", NOTE)
    paths = {"/notes": {"$ref": "paths/notes.json"}}
    write_json(here / "api.json", api({"Note": {"$ref": "Note.json"}}, paths=paths))
    catalog = load_catalog([here / source])
    assert set(catalog.names) == {"AddRequest", "Note"} and not catalog.notices


@pytest.mark.parametrize(
    ("document", "error"),
    [
        (api(), "defines no type"),
        (api({"A": {"type": "text"}}), "#/components/schemas/A/type: not a valid"),
        (api({"A": None}), "#/components/schemas/A: not a valid"),
        (api({"A": component("B")}), "points at nothing"),
        (
            api(components={"responses": {"A": body(component("B"))}}),
            "points at nothing",
        ),
        (api(paths=[]), "#/paths: OpenAPI needs an object"),
        (api(paths={"/": {"$ref": "#/paths/~1"}}), "circular"),
        (api(paths={"/": {"$ref": "#/none"}}), "points at nothing"),
    ],
    ids=range(8),
)
def test_a_broken_document_is_refused_at_its_place(here, document, error):
    with pytest.raises(SerdewireError, match=error):
        load(here, document)


def test_a_schema_that_refers_into_a_document_keeps_its_names(here):
    write_json(here / "api.json", api({"Id": TEXT, "Root": TEXT, "Note": NOTE}))
    write_json(
        here / "s.json", root(struct({"id": component("Id", "api.json")}), Note=TEXT)
    )
    assert set(load_catalog([here / "s.json"]).names) == {"Api", "Id", "Note", "Root"}
    together = load_catalog([here])
    assert {together[name].place.file for name in ("Root", "Note")} == {"s.json"}


def test_a_parent_that_is_referred_to_brings_its_children(here):
    tool = struct({"kind": TEXT}) | {"discriminator": {"propertyName": "kind"}}
    write_json(
        here / "api.json",
        api({"Tool": tool, "Saw": {"allOf": [component("Tool"), NOTE]}}),
    )
    codecs = Codecs(
        load_catalog([write_json(here / "s.json", root(component("Tool", "api.json")))])
    )
    assert codecs["Root"].from_dict({"kind": "Saw", "text": "a"}).text == "a"


def test_a_variant_that_is_a_body_of_its_own_needs_no_tag_there(here):
    union = {"oneOf": [component("Note")], "discriminator": {"propertyName": "kind"}}
    paths = {"/": {"post": {"requestBody": body(component("Note"))}}}
    codecs = Codecs(load(here, api({"Note": NOTE, "Entry": union}, paths=paths)))
    assert codecs["Note"].from_dict({"text": "a"}).text == "a"
    entry = codecs["Entry"].from_dict({"text": "a", "kind": "Note"})
    assert codecs["Entry"].to_dict(entry) == {"kind": "Note", "text": "a"}


def test_a_break_in_a_body_fails_diff(cli, here):
    for name, schema in (("old", NOTE), ("new", struct({"text": TEXT, "by": TEXT}))):
        paths = {"/notes": {"post": {"requestBody": body(schema)}}}
        write_json(here / f"{name}.json", api(paths=paths))
    done = cli("diff", "old.json", "new.json")
    assert done.status == 1 and "PostNotesRequest" in done.out


@pytest.mark.slow
@needs_shared
def test_qdrant(cli, here, monkeypatch):
    assert cli("generate", QDRANT, "--out", "qdrant_wire").status == 0
    subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", "qdrant_wire"], check=True
    )
    monkeypatch.syspath_prepend(here)
    fixtures = importlib.import_module("qdrant_wire.fixtures")
    codecs = importlib.import_module("qdrant_wire.codecs")
    for name in codecs.NAMES:
        codec = getattr(codecs, name)
        assert fixtures.valid(name), name
        for text in fixtures.valid(name):
            assert codec.to_json(codec.from_json(text)) == text, name
    document = read_json(QDRANT)
    document["components"]["schemas"]["Distance"]["enum"].remove("Dot")
    done = cli("diff", QDRANT, write_json(here / "new.json", document))
    assert done.status == 1 and json.dumps("Dot") in done.out
