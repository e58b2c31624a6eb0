"""The crate of hand-written forms, against what real serde makes of its cases."""

import importlib
import json
import shutil
import sys
from contextlib import chdir

import pytest

from serdewire.cli import run
from tests.extract.recordings import CRATES
from tests.support import read_json, read_lines, snapshot

pytestmark = pytest.mark.rust
CASES = read_lines(CRATES / "forms/cases.jsonl")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("forms")
    shutil.copytree(CRATES / "forms", folder / "crate")
    before = snapshot(folder / "crate")
    with chdir(folder):
        assert run(["extract", "crate"]) == run(["generate"]) == 0
    assert snapshot(folder / "crate") == before
    return folder


def test_every_form(project, monkeypatch):
    """This is one test, so that the crate is built once however tests are shared out."""
    monkeypatch.chdir(project)
    monkeypatch.syspath_prepend(project)
    codecs = importlib.import_module("forms_wire").codecs
    del sys.modules["forms_wire"]

    def back(name, text):
        codec = getattr(codecs, name)
        try:
            return json.loads(codec.to_json(codec.from_json(text)))
        except ValueError:
            return "refused"

    for case in CASES:
        texts = [case[key] for key in ("input", "output") if case.get(key)]
        if case["output"] is not None:
            for text in texts:
                assert back(case["type"], text) in map(json.loads, texts), case
        elif case["type"] != "Disk":
            assert back(case["type"], case["input"]) == "refused", case
    # Where Python can, it writes the form that Rust reads.
    assert (back("Marker", "null"), back("Disk", "{}")) == ("hello", {"scope": None})

    found = read_json(project / "schema/forms.json")["$defs"]
    assert found["Perks"]["format"] == "uint64" and "enum" not in found["Perks"]
    assert found["Bag"]["additionalProperties"] == {"type": "string"}
    assert found["AtMost40"]["maxItems"] == 40
    assert found["Switch"]["properties"]["global"]["maxProperties"] == 0
    assert found["Registration"]["x-serde"]["only"] == "written"
    assert back("Sampler", '{"filter":9729}') == {"filter": 9729}
    assert "Any JSON" not in json.dumps(found)
    monkeypatch.setenv("FORMS_DROPPED", str(project / "dropped"))
    assert run(["extract", "--check"]) == run(["conform", "--cases", "20"]) == 0
    assert not (project / "dropped").exists()
