"""The gate, with testees that need no Rust."""

import json
import os
import shutil
import time
from xml.etree import ElementTree

import pytest

from serdewire.conform import conform
from serdewire.settings import load_settings
from tests.support import (
    BYTE,
    MAYBE_TEXT,
    ORACLE,
    ROOT,
    ZOO,
    python_command,
    read_json,
    write_json,
)

RECORDING = ORACLE / "recordings/schema.jsonl"


def test_a_right_schema_passes(cli, job):
    job()
    done = cli("conform")
    assert done.status == 0 and "fields exercised: 3 of 3" in done.out


@pytest.mark.parametrize(
    ("changes", "cause", "at", "smallest"),
    [
        ({"note": MAYBE_TEXT}, "skip-rule", "Job.note", '{"name":"","tries":3}'),
        ({"tries": BYTE | {"default": 4}}, "default", "Job.tries", '{"name":""}'),
        (
            {"order": ("tries", "name", "note")},
            "key-order",
            "Job",
            '{"name":"","tries":3}',
        ),
        (
            {"order": ("name", "note")},
            "new-field",
            "Job.tries",
            '{"name":"","tries":3}',
        ),
        (
            {"tries": BYTE | {"format": "uint16", "default": 3}},
            "number-range",
            "Job.tries",
            '{"name":"","tries":256}',
        ),
        (
            {"tries": BYTE | {"maximum": 99, "default": 3}},
            "number-range",
            "Job.tries",
            '{"name":"","tries":100}',
        ),
    ],
)
def test_a_fault_is_reported_once_and_shrunk(job, changes, cause, at, smallest):
    job(**changes)
    [found] = conform(load_settings()).mismatches
    assert (found.difference.cause, found.difference.at) == (cause, at)
    assert json.loads(found.input) == json.loads(smallest)


def test_reports_for_people_and_for_ci(cli, here, job):
    job(note=MAYBE_TEXT)
    done = cli("conform", "--seed", 5, "--junit", "out/junit.xml", "--format", "github")
    assert done.status == 1
    assert "job.json#/properties/note" in done.out and "serdewire learn" in done.out
    assert "repeat  serdewire conform --cases 200 --seed 5 --type Job" in done.out
    assert "::error file=job.json,line=13,title=skip-rule at Job.note" in done.out
    [suite] = ElementTree.parse(here / "out/junit.xml").getroot()
    assert (suite.get("tests"), suite.get("failures")) == ("1", "1")


def test_key_order_can_be_let_differ(cli, job):
    job("ignore_key_order = true", order=("tries", "name", "note"))
    assert cli("conform").status == 0


def test_an_accepted_difference_passes_until_it_is_gone(cli, here, job):
    entry = '[[accepted]]\nat = "Job.note"\ncause = "skip-rule"\nreason = "harmless"\n'
    (here / "accepted.toml").write_text(entry)
    job('accepted = "accepted.toml"', note=MAYBE_TEXT)
    assert cli("conform").status == 0
    job('accepted = "accepted.toml"', note=MAYBE_TEXT, tries=BYTE | {"default": 4})
    assert cli("conform").status == 1
    job('accepted = "accepted.toml"')
    done = cli("conform")
    assert done.status == 1 and "no longer occurs" in done.out


def test_accepting_on_invalid_input_hides_nothing_valid(cli, here, job):
    (here / "accepted.toml").write_text(
        '[[accepted]]\nat = "*"\ninvalid_input = true\nreason = "lenient"\n'
    )
    closed = {"additionalProperties": False}

    def close(**changes):
        job('accepted = "accepted.toml"', **changes)
        write_json(here / "job.json", read_json(here / "job.json") | closed)

    close()
    assert cli("conform").status == 0
    close(note=MAYBE_TEXT)
    assert cli("conform").status == 1


def test_a_recording_knows_when_it_no_longer_fits(cli, here, job):
    job()
    assert cli("conform", "--record", "cases.jsonl").status == 0
    job(name={"type": "string", "description": "Only the docs changed."})
    assert cli("conform", "--replay", "cases.jsonl", "--testee", "false").status == 0
    job(name={"type": "string", "maxLength": 9})
    done = cli("conform", "--replay", "cases.jsonl")
    assert done.status == 1 and "stale: Job has changed" in done.out
    for text, complaint in (("", "holds no case"), ("{}\n", "cases.jsonl:1")):
        (here / "cases.jsonl").write_text(text)
        done = cli("conform", "--replay", "cases.jsonl")
        assert done.status == 2 and complaint in done.err


def test_the_committed_recordings_pass(cli):
    assert (
        cli(
            "conform", "--config", ROOT / "pyproject.toml", "--replay", RECORDING
        ).status
        == 0
    )
    zoo = ORACLE / "recordings/zoo.jsonl"
    assert (
        cli("conform", "--config", ZOO / "schemars1.toml", "--replay", zoo).status == 0
    )


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (
            lambda s: s["properties"]["from_name"].pop("x-serde"),
            "skip-rule at PeerMessageHoldMessage.from_name",
        ),
        (
            lambda s: s["properties"].update(name=s["properties"].pop("from_name")),
            "key-order at PeerMessageHoldMessage",
        ),
        (
            lambda s: s["$defs"]["PeerMessageLane"]["anyOf"].pop(),
            "variant at PeerMessageLane",
        ),
    ],
)
def test_the_gate_can_fail_on_our_own_schema(cli, here, harm, cause):
    path = (
        shutil.copytree(ROOT / "schema", here / "schema")
        / "peer-message-hold-message.json"
    )
    harm(schema := read_json(path))
    write_json(path, schema)
    done = cli("conform", "--schema", "schema", "--replay", RECORDING)
    assert done.status == 1 and cause in done.out


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ("import sys; sys.exit('out of luck')", "out of luck"),
        ("import os; os.kill(os.getpid(), 9)", "after 0 of"),
        ("print('hello')", "'hello', which is no answer"),
        ("print('{\"output\": 1}')", "which is no answer"),
        ('while True: print(\'{"error": ""}\')', "more lines than"),
        ("while True: print(end='x' * 99999)", "does not end"),
        ('print(\'{"error": ""}\')', "after 1 of"),
    ],
)
def test_a_broken_testee(cli, here, job, script, complaint):
    job()
    (here / "kept.jsonl").write_text("earlier")
    done = cli(
        "conform", "--testee", python_command("-c", script), "--record", "kept.jsonl"
    )
    assert done.status == 2 and complaint in done.err
    assert (here / "kept.jsonl").read_text() == "earlier"


def test_a_hanging_testee_leaves_no_process(cli, here, job):
    job("timeout = 1")
    done = cli("conform", "--testee", "(sleep 2; touch survived) & wait")
    assert done.status == 2 and "timed out" in done.err
    time.sleep(1.5)
    assert not (here / "survived").exists()


def test_checking_nothing_is_no_pass(cli, here, job, monkeypatch):
    job('accepted = "accepted.toml"')
    (here / "accepted.toml").write_text('[[accepted]]\nat = "*"\nreason = "all"\n')
    done = cli("conform", "--testee", 'sed \'s/.*/{"error":"no"}/\'')
    assert done.status == 1 and "nothing is proven" in done.out
    (here / "serdewire.toml").write_text('schemas = ["job.json"]\n')
    assert "nothing to check" in cli("conform").err
    (here / "serdewire.toml").write_text(
        'schemas = ["job.json"]\nconform.types.Job = "u8"\n'
    )
    monkeypatch.setenv("PATH", os.devnull)
    done = cli("conform")
    assert done.status == 2 and "cargo is not on PATH" in done.err
