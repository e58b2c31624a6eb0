"""Fixtures and an export's cases stay small where wide structs hold one another."""

import json
from pathlib import Path

import jsonschema
import pytest

from serdewire.export import cases
from serdewire.samples.fixtures import Fixtures
from tests.support import BYTE, TEXT, ref, root, struct


def wide_schema(events):
    """Return events that each hold a repository, which holds several wide users."""
    user = struct({f"detail_{n}": TEXT for n in range(20)})
    repository = struct(
        {f"count_{n}": BYTE for n in range(20)}
        | {f"user_{n}": ref("User") for n in range(5)}
    )
    holders = {
        f"Event{n}": struct(
            {f"field_{n}_{m}": TEXT for m in range(10)} | {"on": ref("Repository")}
        )
        for n in range(events)
    }
    return {"$defs": {"User": user, "Repository": repository, **holders}}


def test_stored_fixtures_grow_with_the_schema_and_not_with_their_cases(bindings):
    schema = wide_schema(20)
    package = bindings(schema)
    stored = Path(package.__file__).with_name("_fixtures.json").stat().st_size
    assert stored < 10 * len(json.dumps(schema))
    # Each field is still tried, though this one type's cases outweigh the whole file.
    refused = package.fixtures.invalid("Repository")
    assert {f"/{key}" for key in schema["$defs"]["Repository"]["properties"]} <= {
        case.path for case in refused
    }
    assert sum(len(case.input) for case in refused) > stored


def test_an_exports_cases_keep_to_their_limit_and_cover_each_type(
    compiled, monkeypatch
):
    schema, limit = wide_schema(4), 200_000
    codecs = compiled(schema)

    def length(found):
        return sum(len(case.input) + len(case.output or "") for case in found)

    def exported():
        by_type = cases.export_cases(codecs).values()
        return [case for own in by_type for case in own.cases]

    assert length(exported()) > 3 * limit
    monkeypatch.setattr(cases, "EXPORT_CASES", limit)
    kept = exported()
    assert length(kept) < 1.25 * limit
    assert {(case.type, case.output is None) for case in kept} == {
        (name, is_refused) for name in schema["$defs"] for is_refused in (False, True)
    }


@pytest.mark.parametrize(
    "team",
    [
        struct({"id": BYTE, "slug": TEXT}),
        struct({"id": BYTE, "slug": TEXT}, ["id"]),
        struct({"id": BYTE, "slug": TEXT}, additionalProperties=TEXT),
    ],
    ids=["each needs its own key", "one takes the other's values", "one is open"],
)
def test_valid_fixtures_meet_exactly_one_branch_of_a_one_of(compiled, team):
    """Such fixtures are not validated where the branches' keys keep them apart."""
    user = struct({"id": BYTE, "login": TEXT})
    schema = root(struct({"by": {"oneOf": [user, team]}}))
    codecs = compiled(schema)
    found = Fixtures(codecs.catalog).of("Root", codecs["Root"])
    valid = [json.loads(case.input) for case in found if case.output]
    assert any("slug" in value["by"] for value in valid)
    for value in valid:
        jsonschema.validate(value, schema)
