"""Learning an overlay from a testee."""

import pytest

from serdewire.conform import Answer
from serdewire.conform.asking import testee
from serdewire.learn import overlays
from tests.conform.job_testee import round_trip
from tests.support import BYTE, MAYBE_TEXT, read_json, snapshot, write_json

BARE = {"order": ("name", "note", "tries"), "note": MAYBE_TEXT, "tries": BYTE}


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    """Learning asks in many batches, so a process for each would slow these tests."""
    ask = testee.Testee.ask

    def answer(case):
        try:
            return Answer(round_trip(case.input))
        except (ValueError, KeyError, TypeError) as error:
            return Answer(None, str(error))

    def quickly(self, cases):
        is_job = "job_testee" in self.command
        return list(map(answer, cases)) if is_job else ask(self, cases)

    monkeypatch.setattr(testee.Testee, "ask", quickly)


def test_learning_makes_the_gate_pass_and_is_stable(cli, here, job):
    job(**BARE)
    assert [cli(verb).status for verb in ("conform", "learn", "conform")] == [1, 0, 0]
    assert read_json(here / "job.serde.json") == {
        "": {"order": ["name", "tries", "note"]},
        "/properties/note": {"skip_serializing_if": "none"},
        "/properties/tries": {"default": 3},
    }
    before = snapshot(here)
    assert "No overlay changed" in cli("learn").out and snapshot(here) == before


def test_what_people_wrote_stays(cli, here, job):
    job(**BARE)
    theirs = {
        "$comment": "ours",
        "#/properties/tries": {"default": 9, "name": "attempts"},
    }
    write_json(here / "job.serde.json", theirs)
    assert "kept your default, but the testee shows 3" in cli("learn").out
    assert read_json(here / "job.serde.json").items() > theirs.items()


def test_learning_again_replaces_only_its_own_annotations(cli, here, job):
    job(**BARE)
    cli("learn")
    overlay = read_json(here / "job.serde.json")
    overlay[""]["name"] = "Task"
    write_json(here / "job.serde.json", overlay)
    job(order=("name", "tries"))
    assert cli("learn").status == 0
    assert read_json(here / "job.serde.json") == {"": {"name": "Task"}}


def test_a_testee_that_refuses_all_changes_nothing(cli, here, job):
    job(**BARE)
    cli("learn")
    before = snapshot(here)
    assert cli("learn", "--testee", 'sed \'s/.*/{"error":"no"}/\'').status == 2
    assert snapshot(here) == before


def test_a_schema_that_changed_since_asks_for_learning_again(cli, job):
    job(**BARE)
    cli("learn")
    assert cli("generate", "--out", "wire").err == ""
    job(**BARE | {"name": MAYBE_TEXT})
    assert "run `serdewire learn` again" in cli("generate", "--out", "wire").err
    job(order=("name", "tries"))
    done = cli("generate", "--out", "wire")
    assert done.status == 2 and "run `serdewire learn` again" in done.err


def test_each_file_that_repeats_a_type_gets_its_annotations(cli, here, job):
    job(**BARE)
    write_json(here / "all.json", {"$defs": {"Job": read_json(here / "job.json")}})
    assert cli("learn", "--schema", ".").status == 0
    assert [cli("conform", "--schema", f"{n}.json").status for n in ("all", "job")] == [
        0,
        0,
    ]


@pytest.mark.parametrize("writes", [1, 2])
@pytest.mark.parametrize("has_learned", [False, True])
def test_learning_heals_after_it_was_killed(cli, here, job, writes, has_learned):
    if has_learned:
        job(note=MAYBE_TEXT, order=("note", "name", "tries"))
        cli("learn")
    job(**BARE)
    replace_file, done = overlays.replace_file, []

    def dying(path, text):
        if len(done) == writes:
            raise OSError("killed")
        done.append(replace_file(path, text))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(overlays, "replace_file", dying)
        assert cli("learn").status == 2
    assert cli("learn").status == 0
    overlay, notes = (read_json(here / f"job.serde.{e}") for e in ("json", "learned"))
    assert overlay["/properties/tries"] == {"default": 3}
    assert notes == overlay | {"format_version": 1, "schema": notes["schema"]}
