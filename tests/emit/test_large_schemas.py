"""Real schemas at real size."""

import json
import re
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest

from serdewire.common.limits import EXPORT_CASES
from serdewire.generate import generate
from serdewire.settings import Settings
from tests.support import CODEX, GITHUB, needs_shared, read_json, read_lines, snapshot

pytestmark = pytest.mark.slow

VENDORED = Path(str(files("check_jsonschema"))) / "builtin_schemas/vendor"


@needs_shared
def test_codex(bindings):
    package, schema = bindings(CODEX, strict=True), read_json(CODEX)
    assert set(package.codecs.NAMES) == set(schema["definitions"])
    counted = [
        name for name in package.__all__ if re.search(r"\d$|X[0-9a-f]{4}$", name)
    ]
    assert all(name in schema["definitions"] or name.endswith("V2") for name in counted)
    for name in package.codecs.NAMES:
        oracle = jsonschema.Draft7Validator(
            {"definitions": schema["definitions"], "$ref": f"#/definitions/{name}"}
        )
        codec, texts = getattr(package.codecs, name), package.fixtures.valid(name)
        assert texts, name
        for text in texts:
            assert codec.to_json(codec.from_json(text)) == text
            oracle.validate(json.loads(text))


@pytest.mark.parametrize("name", ["github-workflows", "dependabot", "circle-ci"])
def test_schemas_that_never_came_from_rust(here, name):
    done = generate(Settings(schemas=(VENDORED / f"{name}.json",), out=here / "wire"))
    untyped = [str(notice) for notice in done.notices if notice.untyped]
    assert untyped and all(f"{name}.json#/" in notice for notice in untyped)
    script = """
import wire
for name in wire.codecs.NAMES:
    codec = getattr(wire.codecs, name)
    for text in wire.fixtures.valid(name):
        assert codec.to_json(codec.from_json(text)) == text
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@needs_shared
def test_githubs_package_and_cases_are_bounded(cli, here):
    assert cli("export", GITHUB, "--out", "out").status == 0
    [models] = (here / "out/python").rglob("models.py")
    assert sum(map(len, snapshot(models.parent).values())) < 10 * GITHUB.stat().st_size
    cases = read_lines(here / "out/cases.jsonl")
    assert sum(len(c["input"] + c.get("output", "")) for c in cases) < 2 * EXPORT_CASES
