"""OpenAPI's routes: their parameters, bodies and responses."""

import json
import subprocess

import jsonschema
import pytest

from tests.support import MAYBE_TEXT, TEXT, struct, write_json

NUMBER = {"type": "integer", "format": "int32"}
HIVE, BEE = ({"$ref": f"#/components/schemas/{name}"} for name in ("Hive", "Bee"))
SCHEMAS = {"Hive": struct({"tag": TEXT}), "Bee": struct({"age": NUMBER})}
MOODS = {"type": "string", "enum": ["calm", "cross"]}
CALM = {"type": "string", "enum": ["calm"]}


def document(paths, schemas=SCHEMAS, **components):
    return {
        "openapi": "3.1.0",
        "info": {"title": "Apiary", "version": "1"},
        "paths": paths,
        "components": {"schemas": schemas, **components},
    }


def route(path="/hives", schemas=SCHEMAS, **operation):
    return document({path: {"post": operation}}, schemas)


def body(schema, media_type="application/json", **more):
    return {"description": "", "content": {media_type: {"schema": schema}}, **more}


def answers(schema, status="200", **more):
    return route(responses={status: body(schema)}, **more)


def parameter(schema, name="mood", where="query", **more):
    return {"in": where, "name": name, "schema": schema, **more}


def asks(schema, **more):
    return route(parameters=[parameter(schema, **more)])


def list_of(schema):
    return {"type": "array", "items": schema}


def brief(found):
    return [f"{f.rule} {f.direction} {', '.join(f.routes)}" for f in found]


def both(rule, part):
    return [f"{rule} {way} POST /hives ({part})" for way in ("backward", "forward")]


QUERY = "POST /hives (query parameters)"
BREAKS = {
    "a route is gone": (
        answers(struct({"a": TEXT}), operationId="hives"),
        answers(struct({"b": TEXT}), operationId="hives") | {"paths": {}},
        ["type-removed None ", "route-removed backward POST /hives"],
    ),
    "a response becomes an array": (
        answers(HIVE),
        answers(list_of(HIVE)),
        both("type-changed", "response 200"),
    ),
    "a request is another component": (
        route(requestBody=body(HIVE)),
        route(requestBody=body(BEE)),
        sorted(
            both("field-required", "request body")
            + ["field-dropped backward POST /hives (request body)"]
        ),
    ),
    "a status changes": (
        answers(HIVE),
        answers(HIVE, "201"),
        ["response-removed forward POST /hives (response 200)"],
    ),
    "an error leaves the default": (
        answers(TEXT, "default"),
        route(responses={"default": body(TEXT), "404": body(NUMBER)}),
        both("type-changed", "response 404"),
    ),
    "a response loses its body": (
        answers(HIVE),
        route(responses={"200": {"description": ""}}),
        ["body-removed forward POST /hives (response 200)"],
    ),
    "a request has another media type": (
        route(requestBody=body(HIVE)),
        route(requestBody=body(HIVE, "application/merge-patch+json")),
        ["body-removed backward POST /hives (request body)"],
    ),
    "a request takes fewer media types": (
        route(requestBody=body(HIVE, "application/*")),
        route(requestBody=body(HIVE)),
        ["body-removed backward POST /hives (request body)"],
    ),
    "a body is now needed": (
        route(),
        route(requestBody=body(HIVE, required=True)),
        ["body-required backward POST /hives (request body)"],
    ),
    "a form loses a value": (
        route(requestBody=body(struct({"a": MOODS}), "multipart/form-data")),
        route(requestBody=body(struct({"a": CALM}), "multipart/form-data")),
        ["value-unknown backward POST /hives (request body)"],
    ),
    "a query loses a value": (
        asks(MOODS),
        asks(CALM),
        [f"value-unknown backward {QUERY}"],
    ),
    "a new parameter is needed": (
        route(),
        asks(TEXT, required=True),
        [f"field-required backward {QUERY}"],
    ),
    "a parameter with a default is now needed": (
        asks(NUMBER | {"default": 5}),
        asks(NUMBER | {"default": 5}, required=True),
        [f"field-required backward {QUERY}"],
    ),
    "a key with a default is now needed": (
        route(requestBody=body(struct({"a": NUMBER | {"default": 5}}, []))),
        route(requestBody=body(struct({"a": NUMBER}))),
        ["field-required backward POST /hives (request body)"],
    ),
    "a key that may be null is now needed": (
        route(requestBody=body(HIVE), schemas={"Hive": struct({"a": MAYBE_TEXT}, [])}),
        route(requestBody=body(HIVE), schemas={"Hive": struct({"a": MAYBE_TEXT})}),
        ["field-required backward POST /hives (request body)"],
    ),
    "a parameter is gone": (asks(TEXT), route(), [f"field-dropped backward {QUERY}"]),
    "a default changes": (
        asks(NUMBER | {"default": 5}),
        asks(NUMBER | {"default": 6}),
        both("default-changed", "query parameters"),
    ),
    "a list is written with commas": (
        asks(list_of(TEXT)),
        asks(list_of(TEXT), explode=False),
        both("undecided", "query parameters"),
    ),
    "text must now be a number": (
        asks(TEXT),
        asks(NUMBER),
        [f"type-changed backward {QUERY}"],
    ),
    "a value becomes a list": (
        asks(MOODS | {"default": "calm"}),
        asks(list_of(MOODS) | {"default": ["calm"]}),
        [f"type-changed forward {QUERY}"],
    ),
    "a value becomes a list of fewer": (
        asks(MOODS),
        asks({"anyOf": [list_of(CALM), {"type": "null"}]}),
        [f"type-changed forward {QUERY}", f"value-unknown backward {QUERY}"],
    ),
    "a renamed placeholder narrows": (
        route("/{a}", parameters=[parameter(MOODS, "a", "path")]),
        route("/{b}", parameters=[parameter(CALM, "b", "path")]),
        ["value-unknown backward POST /{b} (path parameters)"],
    ),
    "a header may be left out": (
        route(
            responses={"204": {"headers": {"ETag": {"schema": TEXT, "required": True}}}}
        ),
        route(responses={"204": {"headers": {"etag": {"schema": TEXT}}}}),
        ["field-required forward POST /hives (headers of response 204)"],
    ),
}


@pytest.mark.parametrize("change", BREAKS)
def test_a_break_names_its_route(findings, change):
    old, new, expected = BREAKS[change]
    assert sorted(brief(findings(old, new))) == sorted(expected)


HARMLESS = {
    "a new route": (document({}), answers(list_of(HIVE))),
    "a new optional parameter": (route(), asks(TEXT)),
    "a new error": (
        answers(HIVE),
        route(responses={"200": body(HIVE), "404": body(TEXT)}),
    ),
    "a range of statuses": (answers(HIVE), answers(HIVE, "2XX")),
    "a charset": (
        answers(HIVE),
        route(responses={"200": body(HIVE, "application/json; charset=utf-8")}),
    ),
    "a response names its media type": (
        route(responses={"200": body(HIVE, "*/*")}),
        answers(HIVE),
    ),
    "a body is written inline": (answers(HIVE), answers(SCHEMAS["Hive"])),
    "a parameter is no longer nullable": (
        asks({"anyOf": [MOODS, {"type": "null"}]}),
        asks(MOODS),
    ),
    "a response now promises a key that has a default": (
        answers(struct({"a": NUMBER | {"default": 5}}, [])),
        answers(struct({"a": NUMBER | {"default": 5}})),
    ),
    "a default is now stated": (asks(NUMBER), asks(NUMBER | {"default": 5})),
    "a header that OpenAPI ignores": (
        route(),
        asks(TEXT, name="Accept", where="header", required=True),
    ),
    "a parameter moves to its path and behind a reference": (
        asks(MOODS, required=True),
        document(
            {
                "/hives": {
                    "parameters": [{"$ref": "#/components/parameters/M"}],
                    "post": {},
                }
            },
            SCHEMAS | {"Mood": MOODS},
            parameters={
                "M": parameter({"$ref": "#/components/schemas/Mood"}, required=True)
            },
        ),
    ),
    "a parameter refers to another": (
        route(parameters=[parameter(MOODS), parameter(MOODS, "was")]),
        route(
            parameters=[
                parameter(MOODS),
                parameter({"$ref": "#/paths/~1hives/post/parameters/0/schema"}, "was"),
            ]
        ),
    ),
}


@pytest.mark.parametrize("lossless", [False, True])
@pytest.mark.parametrize("change", HARMLESS)
def test_a_harmless_change_gives_no_finding(findings, change, lossless):
    assert findings(*HARMLESS[change], lossless=lossless) == []


def test_a_witness_is_valid_only_for_the_writer(findings):
    backward, forward = findings(answers(HIVE), answers(list_of(HIVE)))
    one, many = (
        jsonschema.Draft202012Validator(schema)
        for schema in (SCHEMAS["Hive"], list_of(SCHEMAS["Hive"]))
    )
    assert one.is_valid(backward.witness) and not many.is_valid(backward.witness)
    assert many.is_valid(forward.witness) and not one.is_valid(forward.witness)
    assert findings(asks(MOODS), asks(CALM))[0].witness == {"mood": "cross"}
    [several] = findings(asks(CALM), asks(list_of(CALM)))
    assert several.witness == {"mood": ["calm", "calm"]}
    [gone] = findings(answers(HIVE), answers(HIVE, "201"))
    assert gone.witness == {"method": "POST", "path": "/hives", "status": "200"}


def test_a_shared_change_is_reported_once_with_all_its_routes(findings):
    def version(moods, tag):
        operation = {
            "parameters": [{"$ref": "#/components/parameters/M"}],
            "responses": {"200": body(list_of(HIVE))},
        }
        paths = {"/a": {"get": operation}, "/b": {"get": operation}}
        return document(
            paths, {"Hive": struct({"tag": tag})}, parameters={"M": parameter(moods)}
        )

    in_routes, in_type = findings(version(MOODS, CALM), version(CALM, MOODS))
    assert in_routes.holders == ("GET /a", "GET /b")
    assert in_routes.pointer == "/components/parameters/M/schema"
    assert in_type.types == ("Hive", "GetAResponse", "GetBResponse")
    assert in_type.routes == ("GET /a (response 200)", "GET /b (response 200)")


def test_an_inline_body_is_paired_by_its_route(findings):
    old = answers(MOODS, operationId="before")
    old["paths"]["/gone"] = {"get": {"responses": {"200": body(struct({"a": TEXT}))}}}
    new = answers(CALM, operationId="after")
    new["paths"]["/new"] = {"get": {"responses": {"200": body(NUMBER)}}}
    assert [(f.rule, f.type) for f in findings(old, new)] == [
        ("value-unknown", "AfterResponse"),
        ("type-renamed", "AfterResponse"),
        ("route-removed", "GET /gone"),
        ("type-removed", "GetGoneResponse"),
    ]


def test_a_callback_that_leads_back_to_itself_ends(findings):
    def version(moods):
        again = {"done": {"$ref": "#/components/callbacks/Done"}}
        call = {"post": {"parameters": [parameter(moods)], "callbacks": again}}
        paths = {"/hives": {"post": {"callbacks": again}}}
        return document(paths, callbacks={"Done": {"{$request.body#/url}": call}})

    [found] = findings(version(MOODS), version(CALM))
    assert found.type == "POST done of POST /hives"


def test_every_format_names_the_route_and_a_waiver_may(cli, here):
    write_json(here / "api.json", asks(MOODS))
    git = "git -c user.name=t -c user.email=t@example.invalid"
    subprocess.run(
        f"git init -q && git add . && {git} commit -qm first", shell=True, check=True
    )
    write_json(here / "api.json", asks(CALM))
    words = "diff", "--against", "HEAD", "api.json"
    for style in ("text", "markdown", "github", "json"):
        done = cli(*words, "--format", style)
        assert done.status == 1 and QUERY in done.out
    assert json.loads(done.out)["findings"][0]["type"] == "POST /hives"
    (here / "serdewire.toml").write_text(
        '[[diff.waivers]]\ntype = "POST /hives"\nreason = "unused"'
    )
    assert cli(*words).status == 0


def test_routes_with_nothing_to_compare_get_a_warning(cli, here):
    write_json(here / "old.json", answers(HIVE))
    write_json(here / "new.json", {"$defs": SCHEMAS})
    done = cli("diff", "old.json", "new.json")
    assert done.status == 0 and "old.json: its routes are not compared" in done.err


@pytest.mark.parametrize(
    ("parameters", "complaint"),
    [
        ({}, "parameters: OpenAPI needs a list"),
        ([{"in": "body", "name": "a"}], 'parameters/0: a parameter needs a "name"'),
        ([parameter(TEXT, required="yes")], "required: OpenAPI needs true or false"),
        ([{"$ref": "#/nowhere"}], "points at nothing"),
        ([parameter({"type": "text"})], "parameters/0/schema/type"),
    ],
)
def test_a_bad_parameter_stops_only_diff(cli, here, parameters, complaint):
    write_json(here / "api.json", route(parameters=parameters))
    done = cli("diff", "api.json", "api.json")
    assert done.status == 2 and complaint in done.err
    write_json(here / "hive.json", {"tag": ""})
    assert (
        cli("validate", "hive.json", "--schema", "api.json", "--type", "Hive").status
        == 0
    )
