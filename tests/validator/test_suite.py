"""The specification's own tests, from json-schema-org/JSON-Schema-Test-Suite."""

import json

import pytest

from serdewire.errors import SerdewireError
from serdewire.runtime.formats import FORMATS
from tests.support import REAL, needs_shared, read_json

SUITE = REAL / "json-schema-test-suite"
DRAFTS = {
    "draft7": "http://json-schema.org/draft-07/schema#",
    "draft2019-09": "https://json-schema.org/draft/2019-09/schema",
    "draft2020-12": "https://json-schema.org/draft/2020-12/schema",
}


def groups(draft):
    folder = SUITE / "tests" / draft
    files = [*folder.glob("*.json"), folder / "optional/ecmascript-regex.json"]
    files += [f for f in folder.glob("optional/format/*.json") if f.stem in FORMATS]
    for file in sorted(files):
        yield from ((file, group) for group in read_json(file))


def needs_a_metaschema(schema):
    """Tell whether a schema refers to a metaschema, or is written in a custom one."""
    is_custom = isinstance(schema, dict) and "localhost" in schema.get("$schema", "")
    text = json.dumps(schema).replace("https:", "http:")
    return is_custom or '"$ref": "http://json-schema.org/' in text


@pytest.mark.slow
@needs_shared
@pytest.mark.parametrize("draft", DRAFTS)
def test_every_verdict_is_right_with_both_engines(engines, draft):
    wrong, count = [], 0
    for file, group in groups(draft):
        schema = group["schema"]
        if needs_a_metaschema(schema):
            continue
        if isinstance(schema, dict):
            schema = {"$schema": DRAFTS[draft]} | schema
        try:
            both = engines(schema)
        except SerdewireError as error:
            is_remote = "localhost:1234" in json.dumps(schema)
            if not (is_remote and "the network is never used" in str(error)):
                wrong.append((file.name, group["description"], str(error)))
            continue
        for test in group["tests"]:
            if file.name == "format.json" and isinstance(test["data"], str):
                continue  # These expect that no format is checked.
            count += 1
            if both.accept(test["data"]) != test["valid"]:
                wrong.append((file.name, group["description"], test["description"]))
    assert not wrong, "\n".join(map(str, wrong))
    assert count > 1000
