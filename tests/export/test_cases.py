"""An export's cases cover each variant, and call valid only what real serde reads."""

import json
import re

import pytest

from serdewire.export import cases as case_maker
from serdewire.export import export
from serdewire.settings import Settings
from tests.export.reference.reading import plain, read, tagged
from tests.support import (
    CODEX,
    DATA,
    TEXT,
    needs_shared,
    read_json,
    read_lines,
    struct,
    write_json,
)


def valid_inputs(folder, name):
    cases = read_lines(folder / f"cases/{name}.jsonl")
    return [json.loads(case["input"]) for case in cases if "output" in case]


def test_a_sample_has_each_variant_and_says_that_it_is_one(here, monkeypatch):
    monkeypatch.setattr(case_maker, "EXPORT_CASES", 1500)
    tags = {f"v{n}" for n in range(30)}
    wide = {"oneOf": [tagged(tag, text=TEXT) for tag in sorted(tags)]}
    definitions = {"Wide": wide, "Flag": {"type": "boolean"}}
    source = write_json(here / "s.json", {"$defs": definitions})
    export(Settings(schemas=(source,)), here / "out")
    assert {value["kind"] for value in valid_inputs(here / "out", "Wide")} == tags
    types = read_json(here / "out/manifest.json")["types"]
    for name, is_sample in ("Wide", True), ("Flag", False):
        lines = read_lines(here / "out" / types[name]["cases"])
        assert {line.get("sample", False) for line in lines} == {is_sample}
        assert types[name]["cases_are_sample"] is is_sample
    page = (here / "out/index.html").read_text("utf-8")
    assert 'Wide.jsonl">Test cases (a sample)<' in page
    assert 'Flag.jsonl">Test cases<' in page


def test_a_variant_without_a_valid_case_gets_a_warning(here):
    hard = TEXT | {"pattern": "^a+$", "not": {"pattern": "a"}}
    union = {"oneOf": [tagged("easy"), tagged("hard", text=hard)]}
    source = write_json(here / "s.json", {"$defs": {"Choice": union}})
    notices = export(Settings(schemas=(source,)), here / "out").notices
    places = [n.place.pointer for n in notices if "no valid case" in n.message]
    assert places == ["/$defs/Choice/oneOf/1"]


@needs_shared
@pytest.mark.slow
def test_each_request_of_codex_has_a_valid_case(here):
    export(Settings(schemas=(CODEX,)), here / "out")
    variants = read_json(CODEX)["definitions"]["ClientRequest"]["oneOf"]
    methods = {variant["properties"]["method"]["enum"][0] for variant in variants}
    covered = {value["method"] for value in valid_inputs(here / "out", "ClientRequest")}
    assert covered == methods and len(methods) == 95


@pytest.mark.slow
def test_the_zoos_job_has_no_valid_case_or_example_that_serde_refuses(here):
    export(Settings(schemas=(DATA / "zoo.schema.json",)), here / "out")
    # Real serde refuses each Big, and each Index that has a key; see zoo.cases.jsonl.
    values = valid_inputs(here / "out", "Job")
    assert {value["k"] for value in values} == {"Idle", "Gain", "Index", "Run", "Raw"}
    assert not any(value.get("m") for value in values)
    page = (here / "out/index.html").read_text("utf-8")
    section = page.split('<section id="Job">')[1].partition("</section>")[0]
    [example] = re.findall("<pre>(.*?)</pre>", section, re.DOTALL)
    assert json.loads(plain(example)) in values


@pytest.mark.parametrize(
    ("field", "is_read"),
    [
        ({"type": "integer", "format": "uint64"}, True),
        ({"type": "integer", "format": "uint128"}, False),
    ],
)
def test_an_example_that_serde_cannot_read_back_says_so(here, field, is_read):
    union = {"oneOf": [tagged("a", n=field), tagged("b", m=field)]}
    source = write_json(
        here / "s.json", {"$defs": {"Job": union, "Bare": struct({"n": field})}}
    )
    entries = read(source)[1]
    assert [example.can_be_sent for example in entries["Job"].examples] == [is_read]
    assert [example.can_be_sent for example in entries["Bare"].examples] == [True]
    row = entries["Job"].variants[0].table.rows[1]
    assert row.send.verdict == ("Must send" if is_read else "Cannot send")
