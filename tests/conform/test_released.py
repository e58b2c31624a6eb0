"""The files that version 0.1.0 read and wrote still work."""

import shutil
from pathlib import Path

import pytest

from tests.support import DATA, snapshot


@pytest.fixture(autouse=True)
def released(here):
    shutil.copytree(DATA / "released/conform", here, dirs_exist_ok=True)
    shutil.copy(Path(__file__).with_name("job_testee.py"), here / "twin.py")


def test_the_settings_and_the_accepted_file(cli):
    done = cli("conform")
    assert done.status == 0 and "the service ignores keys" in done.out


@pytest.mark.parametrize("name", ["cases.jsonl", "exported.jsonl"])
def test_a_recording_and_an_export(cli, here, name):
    done = cli("conform", "--replay", name)
    lines = len((here / name).read_text().splitlines())
    assert done.status == 0 and f"Checked {lines} cases" in done.out


def test_the_overlay_and_its_learned_copy(cli, here):
    before = snapshot(here)
    assert "No overlay changed" in cli("learn").out and snapshot(here) == before
