"""Requests that hold only what their author set."""

import json

import pytest

from serdewire.lower.catalogs import load_catalog
from serdewire.settings import Settings
from serdewire.table import Codecs
from tests.openapi.test_documents import api, body, component
from tests.support import (
    BYTE,
    MAYBE_TEXT,
    ROOT,
    TEXT,
    python_command,
    struct,
    write_json,
)

ID = {"type": "integer", "readOnly": True}
LIMIT = {"type": "integer", "default": 20}
SETTINGS = {
    "Typos": struct({"enabled": {"type": "boolean", "default": True}}, []),
    "Settings": struct(
        {
            "limit": LIMIT,
            "locale": MAYBE_TEXT,
            "typos": {"oneOf": [{"type": "null"}, component("Typos")]},
        },
        [],
    ),
    "Search": struct({"limit": LIMIT}, []),
}


def patching(request, schemas=SETTINGS, **more):
    paths = {"/settings": {"patch": {"operationId": "change", "requestBody": request}}}
    return api(schemas, "3.1.0", paths=paths, **more)


def codecs_of(here, document, request_views=True):
    path = write_json(here / "api.json", document)
    return Codecs(load_catalog([path], Settings(request_views=request_views)))


def written(codec, value):
    return json.loads(codec.to_json(codec.from_dict(value)))


def test_a_package_sends_only_what_was_set(bindings):
    more = {
        "Dog": struct({"chip": ID, "name": TEXT}),
        "Settings": SETTINGS["Settings"] | {"required": ["locale"]},
    }
    document = patching(body(component("Settings")), SETTINGS | more)
    wire = bindings(document, request_views=True)
    assert wire.Settings(locale=None).to_json() == '{"locale":null}'
    change = wire.Settings(locale="de", limit=20, typos=wire.Typos())
    assert change.to_json() == '{"limit":20,"locale":"de","typos":{}}'
    with pytest.raises(TypeError, match="locale"):
        wire.Settings(limit=1)
    assert wire.Search().to_json() == '{"limit":20}'
    assert wire.Dog(name="Rex").to_json() == '{"name":"Rex"}'
    assert wire.Dog.validate({"name": "Rex"}) == []
    assert wire.Dog.from_json('{"chip":1,"name":"Rex"}').to_dict()["chip"] == 1


@pytest.mark.parametrize(
    ("request_body", "name"),
    [
        (body(component("Settings"), "application/merge-patch+json"), "Settings"),
        (body(SETTINGS["Settings"]), "ChangeRequest"),
        (body({"allOf": [component("Settings"), struct({})]}), "ChangeRequest"),
        (body({"type": "array", "items": component("Settings")}), "Settings"),
        ({"$ref": "#/components/requestBodies/Edit"}, "EditRequest"),
    ],
)
def test_each_way_to_give_a_body_is_found(here, request_body, name):
    shared = {"requestBodies": {"Edit": body(SETTINGS["Settings"])}}
    document = patching(request_body, components=shared)
    codecs = codecs_of(here, document)
    assert written(codecs[name], {"typos": {}}) == {"typos": {}}
    assert not codecs.catalog.notices
    [notice] = codecs_of(here, document, request_views=False).catalog.notices
    assert "'limit', 'locale', 'typos' and 1 more" in notice.message
    assert "request_views" in notice.message


def test_a_parent_stands_for_its_children(here):
    schemas = {
        "Pet": struct({"kind": TEXT}, discriminator={"propertyName": "kind"}),
        "Cat": {"allOf": [component("Pet"), struct({"lives": LIMIT}, [])]},
    }
    codecs = codecs_of(here, patching(body(component("Pet")), schemas))
    assert written(codecs["Pet"], {"kind": "Cat"}) == {"kind": "Cat"}


def test_a_body_that_makes_nothing_up_gets_no_warning(here):
    document = patching(body(struct({"name": TEXT}, [])))
    assert not codecs_of(here, document, request_views=False).catalog.notices


@pytest.mark.parametrize(
    "dog",
    [
        struct({"chip": component("Id")}),
        struct({"chip": MAYBE_TEXT | {"readOnly": True}}),
        struct({"chip": ID | {"default": 1}}, []),
        {"allOf": [struct({"chip": ID}, []), {"required": ["chip"]}]},
    ],
)
def test_a_read_only_key_is_neither_needed_nor_made_up(here, dog):
    codec = codecs_of(here, api({"Id": ID, "Dog": dog}, "3.1.0"))["Dog"]
    assert written(codec, {}) == {}
    assert codec.validate({}) == []


@pytest.mark.parametrize("keyword", ["anyOf", "oneOf"])
def test_a_read_only_key_still_tells_variants_apart(here, keyword):
    schemas = {"Stored": struct({"id": ID}), "Draft": struct({"text": TEXT})}
    either = {keyword: [component("Stored"), component("Draft")]}
    codec = codecs_of(here, api(schemas | {"Note": either}))["Note"]
    assert written(codec, {"text": "a"}) == {"text": "a"}
    assert codec.validate({"text": "a"}) == []


def test_an_export_keeps_its_patch_bodies(cli, here):
    write_json(here / "api.json", patching(body(component("Settings"))))
    (here / "serdewire.toml").write_text('schemas = ["api.json"]\nrequest_views = true')
    assert cli("export", "--out", "shared").status == 0
    codecs = Codecs(load_catalog([here / "shared"]))
    assert written(codecs["Settings"], {"typos": {}}) == {"typos": {}}
    assert written(codecs["Search"], {}) == {"limit": 20}


@pytest.mark.parametrize(
    "changed", [{"limit": LIMIT | {"default": 5}}, {"limit": TEXT}]
)
def test_diff_still_sees_what_the_server_does(cli, here, changed):
    for name, properties in (("old", {"limit": LIMIT}), ("new", changed)):
        write_json(here / f"{name}.json", patching(body(struct(properties, []))))
    (here / "serdewire.toml").write_text("request_views = true")
    assert cli("diff", "old.json", "old.json").status == 0
    assert cli("diff", "old.json", "new.json").status == 1


@pytest.mark.parametrize(("default", "status"), [(3, 0), (4, 1)])
def test_the_gate_still_checks_the_default(cli, here, default, status):
    properties = {
        "name": TEXT,
        "tries": BYTE | {"default": default},
        "note": MAYBE_TEXT | {"x-serde": {"skip_serializing_if": "none"}},
    }
    job = struct(properties, ["name"], title="Job")
    write_json(here / "job.json", job | {"x-serde": {"patch_body": True}})
    testee = json.dumps(python_command(ROOT / "tests/conform/job_testee.py"))
    (here / "serdewire.toml").write_text(
        f'schemas = ["job.json"]\nrequest_views = true\n[conform]\ntestee = {testee}'
    )
    outcome = cli("conform")
    assert outcome.status == status, outcome.out
