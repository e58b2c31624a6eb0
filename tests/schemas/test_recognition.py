"""A file that is no JSON Schema is refused, and an unusual schema is not."""

from importlib.resources import files
from json import loads

import pytest

from serdewire.errors import Place, SerdewireError
from serdewire.lower.catalogs import load_catalog
from serdewire.schemas.recognition import refusal
from tests.support import TEXT, root, struct, write_json

OPENAPI = {"openapi": "3.1.0", "paths": {}, "components": {"schemas": {"Id": TEXT}}}
SWAGGER = {"swagger": "2.0", "definitions": {"Id": TEXT}}
OTHERS = [
    (OPENAPI | {"openapi": "4.0.0"}, "an OpenAPI document"),
    (SWAGGER, "a Swagger document"),
    ({"asyncapi": "3.0.0", "id": "urn:a", "channels": {}}, "an AsyncAPI document"),
    ({"name": "a", "description": "b", "dependencies": {}}, '"name" is no keyword'),
    ({"type": "module", "version": "1.0.0"}, '"version" is no keyword'),
    ({"title": "A post", "id": "7"}, '"id" is no keyword'),
    ({"title": "A cart", "items": [{"sku": "a"}]}, '"sku" is no keyword'),
    ({"type": "Feature", "properties": {"a": {"b": 1}}, "geometry": None}, "geometry"),
    ({"format": "csv", "required": ["a"], "rows": []}, '"rows" is no keyword'),
    ({"$schema": "./config.schema.json", "title": "A"}, "whose own schema is"),
    ([{"a": 1}], "it holds an array"),
]
SCHEMAS = [
    {},
    True,
    {"title": "Anything", "description": "Any value.", "x-owner": "a"},
    {"$defs": {"Id": TEXT}},
    {"definitions": {"Id": TEXT}, "version": "1"},
    {"format": "date"},
    TEXT | {"name": "id", "javaType": "Id"},
    {"properties": {"openapi": TEXT}, "fileMatch": ["*.json"]},
    {"$schema": "https://example.invalid/our-metaschema"} | TEXT,
    {"$schema": "http://json-schema.org/draft-07/schema#", "tsType": "unknown"},
]


@pytest.mark.parametrize(("document", "cause"), OTHERS, ids=range(len(OTHERS)))
def test_other_json_is_refused(here, document, cause):
    with pytest.raises(SerdewireError, match=f"a.json: not a JSON Schema: .*{cause}"):
        load_catalog([write_json(here / "a.json", document)])


@pytest.mark.parametrize("schema", SCHEMAS, ids=range(len(SCHEMAS)))
def test_a_sparse_schema_loads(here, schema):
    assert len(load_catalog([write_json(here / "a.json", schema)]).names) == 1


@pytest.mark.parametrize(
    "command",
    [
        "generate s --out wire",
        "export s --out out",
        "diff s s",
        "validate --schema s --type Root log.jsonl",
        "conform --schema s --testee unused",
        "learn --schema s --testee unused",
    ],
)
def test_every_command_refuses_it_inside_a_folder(cli, here, command):
    write_json(here / "s/root.json", root(TEXT))
    write_json(here / "s/api.json", SWAGGER)
    (here / "log.jsonl").write_text('"a"\n')
    done = cli(*command.split())
    assert done.status == 2 and "api.json: not a JSON Schema" in done.err


@pytest.mark.parametrize("source", ["s.json", "."])
def test_a_schema_may_refer_into_another_document(here, source):
    write_json(here / "api.json", OPENAPI)
    inside = {"$ref": "api.json#/components/schemas/Id"}
    write_json(here / "s.json", root(struct({"id": inside})))
    assert {"Id", "Root"} <= set(load_catalog([here / source]).names)
    write_json(here / "s.json", root(struct({"id": {"$ref": "api.json"}})))
    with pytest.raises(SerdewireError, match="an OpenAPI document"):
        load_catalog([here / source])


def test_published_schemas_are_recognised_even_with_no_declared_draft():
    folder = files("check_jsonschema") / "builtin_schemas/vendor"
    paths = [path for path in folder.iterdir() if path.name.endswith(".json")]
    assert len(paths) > 20
    for path in paths:
        schema = loads(path.read_bytes())
        schema.pop("$schema", None)
        assert refusal(schema, Place(path.name)) is None
