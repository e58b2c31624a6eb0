"""Requests and responses, the order of deployment, and waivers without a rule."""

import json

import pytest

from serdewire.compat import diff
from serdewire.settings import DiffSettings, Settings
from tests.compat.test_routes import CALM, MOODS, body, document, parameter
from tests.support import TEXT, ref, struct, write_json

DIRECTIONS = {"backward", "forward"}
# Each version has a value that the other lacks, so the change breaks both directions.
OLD, NEW = MOODS, MOODS | {"enum": ["calm", "busy"]}


@pytest.fixture
def failing(here):
    """Return the directions that fail when the enum in ``version`` changes."""

    def compare(version, new_version=None, deploy="server-first", **options):
        old = write_json(here / "old.json", version(OLD))
        new = write_json(here / "new.json", (new_version or version)(NEW))
        result = diff(
            Settings(schemas=(new,), diff=DiffSettings(deploy=deploy, **options)), [old]
        )
        assert {finding.direction for finding in result.findings} >= DIRECTIONS
        return {finding.direction for finding in result.failures}

    return compare


def holders(**only):
    """Return versions in which each of some types holds the enum, two levels down."""

    def version(mood):
        tops = {
            name: struct({name: ref("Inner")})
            | ({"x-serde": {"only": way}} if way else {})
            for name, way in only.items()
        }
        return {"$defs": {**tops, "Inner": struct({"mood": ref("Mood")}), "Mood": mood}}

    return version


@pytest.mark.parametrize(
    ("deploy", "role", "expected"),
    [
        ("server-first", "requests", {"backward"}),
        ("server-first", "responses", {"forward"}),
        ("client-first", "requests", {"forward"}),
        ("client-first", "responses", {"backward"}),
        ("", "requests", DIRECTIONS),
    ],
)
def test_only_the_direction_that_can_happen_fails(failing, deploy, role, expected):
    assert failing(holders(Top=""), deploy=deploy, **{role: ("T*",)}) == expected


def test_a_type_that_is_both_or_neither_fails_in_both(failing):
    version = holders(A="", B="")
    assert failing(version, requests=("A",), responses=("B",)) == DIRECTIONS
    assert failing(version) == DIRECTIONS
    assert failing(version, requests=("A",)) == DIRECTIONS
    assert failing(version, requests=("A", "B")) == {"backward"}


def test_rust_gives_a_role_unless_the_settings_do(failing):
    assert failing(holders(A="read")) == {"backward"}
    assert failing(holders(A="written")) == {"forward"}
    assert failing(holders(A="read", B="written")) == DIRECTIONS
    assert failing(holders(A="written"), requests=("A",)) == {"backward"}


def test_a_type_keeps_the_roles_of_both_versions(failing):
    assert failing(holders(A=""), holders(A="written")) == DIRECTIONS


def test_an_alias_does_not_take_a_role_from_a_one_way_type(failing):
    def version(mood):
        types = holders(A="written")(mood)["$defs"]
        return {"$defs": types | {"Many": {"type": "array", "items": ref("A")}}}

    assert failing(version) == {"forward"}


def test_a_generic_has_the_roles_of_its_instances(failing):
    def version(mood):
        def page(item, **serde):
            return struct({"item": item, "mood": ref("Mood")}) | {"x-serde": serde}

        generic, instance = page(ref("T"), parameters=["T"]), page(
            TEXT, instance_of="Page"
        )
        return {"$defs": {"T": {}, "Page": generic, "Names": instance, "Mood": mood}}

    assert failing(version, responses=("Names",)) == {"forward"}


MOOD = {"$ref": "#/components/schemas/Mood"}
ASKING, ANSWERING = {"requestBody": body(MOOD)}, {"responses": {"200": body(MOOD)}}


@pytest.mark.parametrize(
    ("group", "operation", "expected"),
    [
        ("paths", ASKING, {"backward"}),
        ("paths", {"parameters": [parameter(MOOD)]}, {"backward"}),
        ("paths", ANSWERING, {"forward"}),
        ("paths", ASKING | ANSWERING, DIRECTIONS),
        ("paths", {"callbacks": {"done": {"{$url}": {"post": ASKING}}}}, {"forward"}),
        ("webhooks", ASKING, {"forward"}),
        ("webhooks", ANSWERING, {"backward"}),
    ],
)
def test_routes_give_roles(failing, group, operation, expected):
    def version(mood):
        return document({}, {"Mood": mood}) | {group: {"/a": {"post": operation}}}

    assert failing(version) == expected


def test_only_a_request_leaves_out_a_key_that_has_a_default(here):
    def version(name, required):
        schemas = {"Mood": struct({"a": TEXT | {"default": ""}}, required)}
        whole = document({"/a": {"post": ASKING | ANSWERING}}, schemas)
        return write_json(here / name, whole)

    strict, lenient = version("strict.json", ["a"]), version("lenient.json", [])
    options = DiffSettings(deploy="server-first")
    [broken] = diff(Settings(schemas=(strict,), diff=options), [lenient]).failures
    assert (broken.rule, broken.witness) == ("field-required", {})
    assert diff(Settings(schemas=(lenient,), diff=options), [strict]).passed


@pytest.fixture
def run(cli, here):
    write_json(here / "old.json", holders(Ask="")(CALM))
    write_json(here / "new.json", holders(Ask="")(MOODS))

    def with_settings(text, *words):
        (here / "serdewire.toml").write_text(text)
        return cli("diff", "old.json", "new.json", *words)

    return with_settings


def test_what_no_longer_fails_is_listed_with_its_order(run):
    settings = '[diff]\ndeploy = "server-first"\nrequests = ["Ask"]'
    for style in ("text", "markdown", "github"):
        done = run(settings, "--format", style)
        assert done.status == 0 and "value-unknown" in done.out
        assert "a request, so this is safe if the server deploys first" in done.out
    [found] = json.loads(run(settings, "--format", "json").out)["findings"]
    expected = {"fails": False, "roles": ["request"], "safe_order": "server-first"}
    assert found.items() >= expected.items()


@pytest.mark.parametrize(
    ("settings", "status", "complaint"),
    [
        (
            'deploy = "server-first"\nrequests = ["Asks"]',
            1,
            "'Asks' in diff.requests matches no type",
        ),
        ('requests = ["Ask"]', 1, "diff.requests has no effect without diff.deploy"),
        ('deploy = "server"', 2, "server-first"),
        ('waivers = [{reason = "r", type = "Mood"}]', 0, ""),
        ('waivers = [{reason = "r", direction = "forward"}]', 0, ""),
        ('waivers = [{reason = "r", type = "Mood", pointer = "#/$defs/Mood"}]', 0, ""),
        (
            'waivers = [{reason = "r", type = "Other"}]',
            1,
            "waiver of Other matches nothing",
        ),
        (
            'waivers = [{reason = "r", direction = "backward"}]',
            1,
            "waiver of backward findings matches nothing",
        ),
        ('waivers = [{reason = "r"}]', 2, "unless a type or a direction is given"),
    ],
)
def test_the_settings(run, settings, status, complaint):
    done = run(f"[diff]\n{settings}")
    assert done.status == status
    assert complaint in done.err if complaint else not done.err


@pytest.mark.parametrize("request_views", [False, True])
def test_request_views_make_no_finding_of_an_untouched_key(here, request_views):
    def version(**more):
        fields = {"note": {"type": ["string", "null"]}, "size": {"default": 1}, **more}
        patch = {"type": "object", "properties": fields}
        operation = {"requestBody": body({"$ref": "#/components/schemas/Patch"})}
        return document({"/hives": {"patch": operation}}, {"Patch": patch})

    old = write_json(here / "old.json", version())
    new = write_json(here / "new.json", version(title=TEXT))
    found = diff(Settings(schemas=(new,), request_views=request_views), [old]).findings
    assert found == []
