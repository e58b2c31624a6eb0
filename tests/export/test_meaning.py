"""An export means what its source means, to jsonschema and to serdewire."""

import json
from urllib.parse import unquote

import pytest
from jsonschema import Draft202012Validator
from referencing import Registry, Resource

from serdewire.export import export
from serdewire.generate import generate
from serdewire.lower.catalogs import load_catalog
from serdewire.settings import Settings
from tests.support import (
    DATA,
    ROOT,
    TEXT,
    ZOO,
    read_json,
    read_lines,
    ref,
    root,
    struct,
    write_json,
)

PETS = """
openapi: 3.0.3
info: {title: Pets, version: "1"}
paths: {}
components:
  schemas:
    Pet:
      oneOf: [$ref: "#/components/schemas/Cat", $ref: "#/components/schemas/Dog"]
      discriminator: {propertyName: kind}
    Animal:
      type: object
      required: [kind]
      properties:
        kind: {type: string}
        owner: {type: object, nullable: true, properties: {name: {type: string}}}
    Cat:
      allOf:
        - $ref: "#/components/schemas/Animal"
        - {type: object, properties: {lives: {type: integer, format: int32}}}
    Dog:
      allOf: [$ref: "#/components/schemas/Animal"]
      properties: {tricks: {type: array, items: {type: string}}}
"""
EXTENDED = root(
    struct({"id": TEXT}) | ref("Größe"),
    Größe=struct({"inner": struct({"note": {"type": ["string", "null"]}}, [])}),
)


def source_of(name, here):
    (here / "pets.yaml").write_text(PETS)
    write_json(here / "extended.json", EXTENDED)
    return here / name


def validators(folder, link="schema"):
    """Return jsonschema's validator for each type, by a URL in the manifest."""
    registry = Registry().with_resources(
        (path.as_uri(), Resource.from_contents(read_json(path)))
        for path in folder.glob("*/*.schema.json")
    )
    return {
        name: Draft202012Validator(
            {"$ref": f"{folder.as_uri()}/{links[link]}"}, registry=registry
        )
        for name, links in read_json(folder / "manifest.json")["types"].items()
    }


@pytest.mark.parametrize(
    ("name", "lossless"),
    [
        ("pets.yaml", False),
        ("extended.json", True),
        *(
            pytest.param(name, lossless, marks=pytest.mark.slow)
            for name, lossless in [
                ("pets.yaml", True),
                (ROOT / "schema", False),
                (ZOO / "schemas/deserialize.json", False),
                (DATA / "zoo.schema.json", False),
            ]
        ),
    ],
)
def test_an_export_means_what_its_source_means(cli, here, name, lossless):
    settings = Settings(schemas=(source_of(name, here),), lossless=lossless)
    export(settings, here / "out", package="wire")
    catalog = load_catalog(settings.schemas, settings)
    plain, cases = validators(here / "out"), read_lines(here / "out/cases.jsonl")
    assert sorted(plain) == sorted(catalog.names)
    alone, verdicts = validators(here / "out", "own_schema"), set()
    for case in cases:
        value = json.loads(case["input"])
        written = Draft202012Validator(catalog.bundle | ref(case["type"]))
        verdicts.add(verdict := written.is_valid(value))
        assert plain[case["type"]].is_valid(value) == verdict, case
        assert alone[case["type"]].is_valid(value) == verdict, case
    assert verdicts == {True, False}

    for name, links in read_json(here / "out/manifest.json")["types"].items():
        assert read_json(here / "out" / unquote(links["own_schema"]))["title"] == name
        own = (
            read_lines(here / "out" / unquote(links["cases"])) if links["cases"] else []
        )
        assert own == [case for case in cases if case["type"] == name]
    repeated = [case for case in cases if case["kind"] == "repeated"]
    assert repeated and all(
        "repeated-key" in c["needs_strict_parser"] for c in repeated
    )

    generate(Settings(schemas=(here / "out",), out=here / "again"))
    for file in ("models.py", "_shapes.py"):
        first = here / "out/python/wire" / file
        assert (here / "again" / file).read_bytes() == first.read_bytes()
    (here / "serdewire.toml").write_text(f"lossless = {json.dumps(lossless)}")
    assert cli("diff", *settings.schemas, "out").out == "Passed: 0 findings.\n"
