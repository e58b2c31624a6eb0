"""Extraction sees a crate as cargo builds it. The gate holds each schema against Rust."""

import json

import pytest

from serdewire.lower.catalogs import load_catalog
from serdewire.settings import load_settings
from serdewire.table import Codecs
from tests.extract.recordings import CRATES
from tests.extract.test_with_cargo import JOB, MANIFEST, gate, write_crate
from tests.support import read_json

pytestmark = pytest.mark.rust

# Each input, and what serde writes back if that differs.
ODD = [
    ("OldOrder", '{"price":{"cents":5}}', None),
    ("NewOrder", '{"price":{"amount":"5","currency":"EUR"}}', None),
    ("Aliased", '{"id":1}', '{"id":1,"name":null}'),
    ("Conditions", '{"tenant":7,"hidden":{"a":{"cents":5}},"trace":true}', None),
    ("FlatIn", '{"a":1,"etag":""}', None),
    ("Clear", '"x"', None),
    ("Port", "{}", '{"port":8080}'),
    ("Port", '{"p":1}', '{"port":1}'),
    ("Early", '{"a":null}', "{}"),
    ("Late", '{"One":{}}', '{"One":{"a":null}}'),
    ("Late", '{"Two":{"a":null}}', '{"Two":{}}'),
    (
        "Sorted",
        '{"priorities":[],"falling":[2,1],"hosts":{"9.0.0.1":1,"10.0.0.1":1}}',
        None,
    ),
    ("Lists", '{"row":[1,2],"small":[null]}', None),
    (
        "Sorted",
        '{"priorities":["High","Low"],"falling":[],"hosts":{}}',
        '{"priorities":["Low","High"],"falling":[],"hosts":{}}',
    ),
]


def test_the_odd_crate(cli, here):
    done = cli("extract", CRATES / "odd")
    assert done.status == 0 and "left as Json" not in done.out
    [warning] = [line for line in done.err.split("\n") if "warning" in line]
    assert "only debug builds have Conditions.trace" in warning
    assert read_json(here / "schema/odd.json")["$defs"]["RowOfLEN"]["maxItems"] == 2
    codecs = Codecs(load_catalog([here / "schema/odd.json"]))
    for name, given, written in ODD:
        assert codecs[name].to_json(codecs[name].from_json(given)) == (written or given)
    assert load_settings().conform.types["Lists"].rust == "odd::Lists"
    report = gate(30)
    assert [m.describe("") for m in report.mismatches] == report.problems == []


def test_default_features_stay_off_in_a_workspace(cli, here):
    (here / "Cargo.toml").write_text('[workspace]\nmembers = ["jobs", "server"]')
    source = JOB.replace("pub id", '#[cfg(feature = "extra")] pub extra: u8, pub id')
    features = '[features]\ndefault = ["extra"]\nextra = []\n'
    write_crate(here / "jobs", source, MANIFEST + features)
    server = MANIFEST.replace("jobs", "server") + 'jobs = { path = "../jobs" }\n'
    write_crate(here / "server", "", server)
    done = cli("extract", "jobs", "--no-default-features")
    assert "turns on jobs/extra" in done.err
    assert read_json(here / "schema/jobs.json")["$defs"]["Job"]["required"] == ["id"]
    report = gate(5)
    assert report.passed and "turns on jobs/extra" in report.warnings[0]


@pytest.mark.parametrize("words", [[], ["--features", "serde/derive"]])
def test_a_crate_that_leaves_derive_to_its_user(cli, here, words):
    write_crate(here / "jobs", JOB, MANIFEST.replace(', features = ["derive"]', ""))
    assert cli("extract", "jobs", *words).status == 0
    assert gate(5).passed


def test_a_dependencys_feature_that_the_bindings_cannot_follow(cli, here):
    write_crate(here / "jobs", JOB, MANIFEST + 'serde_json = "1"\n')
    refused = cli("extract", "jobs", "--features", "serde_jsn/std")
    assert refused.status == 2 and "did you mean 'serde_json'?" in refused.err
    done = cli("extract", "jobs", "--features", "serde_json/arbitrary_precision")
    assert done.status == 0 and "arbitrary_precision" in done.err
    assert "arbitrary_precision" in json.dumps(gate(5).warnings)


@pytest.mark.exhaustive
@pytest.mark.parametrize("crate", ["cargo_metadata@0.23.1", "serde-sarif@0.8.0"])
def test_published_crates_need_no_help(cli, here, crate):
    assert cli("extract", crate).status == cli("generate").status == 0
    assert [m.describe("") for m in gate(5).mismatches if m.is_traffic] == []
