"""The three commands on real crates."""

import importlib
import json
import re
from dataclasses import replace

import pytest

from serdewire.conform import conform
from serdewire.settings import load_settings
from tests.extract import published
from tests.extract.recordings import CRATES
from tests.support import ZOO, read_json, snapshot

pytestmark = pytest.mark.rust
MANIFEST = """
[package]
name = "jobs"
version = "0.1.0"
edition = "2021"

[dependencies]
serde = { version = "1", features = ["derive"] }
"""
JOB = "#[derive(serde::Serialize, serde::Deserialize)] pub struct Job { pub id: u8 }"


def write_crate(folder, source, manifest=MANIFEST, file="lib.rs"):
    (folder / "src").mkdir(parents=True, exist_ok=True)
    (folder / "Cargo.toml").write_text(manifest)
    (folder / "src" / file).write_text(source)
    return folder


def gate(cases, **options):
    settings = load_settings()
    return conform(
        replace(settings, conform=replace(settings.conform, cases=cases)), **options
    )


def test_the_shop(cli, here):
    before = snapshot(CRATES)
    done = cli("extract", CRATES / "shop", "--features", "gifts")
    assert done.status == 0 and snapshot(CRATES) == before
    assert "could not be" not in done.err
    found = read_json(here / "schema/shop.json")["$defs"]
    defaults = {
        f"{name}.{key}": schema["default"]
        for name in ("Paging", "Wrapping", "Price", "Config", "Delivery", "Queued")
        for key, schema in found[name]["properties"].items()
        if schema.get("default")
    }
    assert defaults == {
        "Paging.size": 50,
        "Paging.order": "newest",
        "Wrapping.layers": 2,
        "Price.currency": "EUR",
        "Config.port": 8080,
        "Config.hidden_port": 8080,
        "Delivery.tries": 3,
    }
    assert found["Queued"]["properties"]["ticket"]["x-serde"] == {
        "dynamic_default": True
    }
    assert found["Carrier"]["anyOf"][0]["enum"] == ["royal/mail", "bike"]
    assert found["Side"]["enum"] == ["port", "starboard"]
    assert found["Size"]["x-serde"]["alias"] == {"S": ["tiny"]}
    assert (found["Flags"]["maximum"], found["Percent"]["maximum"]) == (15, 100)
    assert list(found["Gift"]["properties"]) == ["wrapping-paper"]
    assert cli("extract", "--check").status == 0
    assert cli("generate").status == 0
    report = gate(30)
    assert [m.describe("") for m in report.mismatches] == report.problems == []


def test_the_zoo_passes_the_gate(cli, here):
    assert cli("extract", ZOO).status == 0
    done = cli("conform", "--cases", "50")
    assert done.status == 0, done.out


def test_check_sees_what_the_gate_cannot(cli, here):
    crate = write_crate(here / "jobs", JOB)
    assert cli("extract", "jobs").status == 0
    write_crate(crate, JOB.replace("pub id", '#[serde(alias = "number")] pub id'))
    done = cli("extract", "--check")
    assert done.status == 1 and re.search(r'^\+.*"number"', done.out, re.MULTILINE)
    assert set(snapshot(crate)) == {"Cargo.toml", "src/lib.rs"}
    assert not load_settings().preserve_order


PARCEL = """
use serde::{ser::SerializeMap, Deserialize, Serialize, Serializer};
#[derive(Deserialize)]
pub struct Parcel { pub label: String, pub body: Box<serde_json::value::RawValue> }
impl Serialize for Parcel {
    fn serialize<S: Serializer>(&self, s: S) -> Result<S::Ok, S::Error> {
        let mut map = s.serialize_map(None)?;
        map.serialize_entry("label", &self.label)?;
        map.serialize_entry("body", &self.body)?;
        map.end()
    }
}
"""


def test_a_crates_own_messages_reach_the_settings_and_the_gate(cli, here):
    raw = 'serde_json = { version = "1", features = ["raw_value"] }\n'
    crate = write_crate(here / "jobs", JOB + PARCEL, MANIFEST + raw)
    (crate / "job.json").write_text('{"id": 7}')
    (crate / "parcel.json").write_text('{"label":"a","body":{"z":[1,null],"a":2}}')
    assert cli("extract", "jobs").status == 0
    assert load_settings().conform.samples == {
        "Job": ("jobs/job.json",),
        "Parcel": ("jobs/parcel.json",),
    }
    assert "$serde_json" not in (here / "schema/jobs.json").read_text()
    report = gate(5)
    assert report.passed and report.real_messages == 2


def test_preserve_order_comes_from_the_crates_features(cli, here):
    ordered = 'serde_json = { version = "1", features = ["preserve_order"] }\n'
    write_crate(here / "jobs", JOB, MANIFEST + ordered)
    assert cli("extract", "jobs").status == 0 and load_settings().preserve_order


@pytest.mark.parametrize(
    "source, file, words, cause",
    [
        ("pub struct Job { id: Missing }", "lib.rs", [], "cannot find type `Missing`"),
        (JOB + 'fn f() -> u8 { "" }', "lib.rs", [], "mismatched types"),
        ("pub struct Job;", "lib.rs", [], "no public type that serialises"),
        (JOB + 'fn main() { 1 + "" }', "main.rs", [], "cannot add"),
        (JOB, "lib.rs", ["--features", "colour"], "colour"),
    ],
)
def test_a_bad_crate(cli, here, source, file, words, cause):
    write_crate(here / "jobs", source, file=file)
    before, done = snapshot(here), cli("extract", "jobs", *words)
    assert (done.status, snapshot(here)) == (2, before) and cause in done.err


@pytest.mark.exhaustive
def test_claude_codes_own_samples(cli, here, monkeypatch):
    options = (
        "--no-default-features",
        "--features=types",
        "--type=claude_codes::ClaudeOutput",
    )
    assert cli("extract", "claude-codes@2.1.276", *options).status == 0
    assert cli("generate", "--strict").status == 0
    monkeypatch.syspath_prepend(here)
    codec = importlib.import_module("claude_codes_wire").codecs.ClaudeOutput
    settings = load_settings()
    samples = published.objects_in(published.folder_of(settings, "claude-codes"))
    outputs = published.rusts_outputs(settings, "ClaudeOutput", samples)
    assert len(outputs) > 150
    for text, output in outputs.items():
        message = codec.from_json(text)
        assert type(message).__name__.startswith("ClaudeOutput")
        assert json.loads(codec.to_json(message)) == json.loads(output)
    assert gate(10).passed
