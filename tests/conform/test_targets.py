"""The gate never writes over an input."""

import pytest

from serdewire.conform import conform
from serdewire.errors import SerdewireError
from serdewire.settings import load_settings
from tests.support import TEXT, snapshot, write_json


@pytest.fixture(autouse=True)
def files(here, project):
    project({"$ref": "parts/text.json"}, lambda value: value, accepted="")
    write_json(here / "parts/text.json", TEXT)
    (here / "link").symlink_to("s.json")


@pytest.mark.parametrize("option", ["--record", "--junit"])
@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("s.json", "is a schema"),
        ("link", "is a schema"),
        ("parts/text.json", "is a schema"),
        ("s.serde.json", "is an overlay"),
        ("s.serde.learned", "is an overlay"),
        ("serdewire.toml", "is the settings file"),
        ("accepted.toml", "is the file of accepted differences"),
    ],
)
def test_an_input_is_refused(cli, here, option, target, cause):
    before = snapshot(here)
    done = cli("conform", option, target)
    assert done.status == 2 and cause in done.err and option in done.err
    assert snapshot(here) == before


def test_json_in_a_folder_of_schemas_is_refused(cli, here):
    done = cli("conform", "--schema", "parts", "--record", "parts/new/cases.json")
    assert done.status == 2 and "would be read as a schema" in done.err
    cli("conform", "--schema", "parts", "--record", "parts/cases.jsonl")
    assert (here / "parts/cases.jsonl").exists()


@pytest.mark.parametrize("option", ["--record", "--replay"])
def test_the_report_cannot_replace_the_recording(cli, option):
    done = cli("conform", option, "cases", "--junit", "cases")
    assert done.status == 2 and "choose another file for --junit" in done.err


def test_drafts_are_not_added_to_the_settings(cli, here):
    settings = here / "serdewire.toml"
    settings.write_text(settings.read_text().replace("accepted.toml", settings.name))
    done = cli("conform", "--draft-accepted")
    assert done.status == 2 and "is the settings file" in done.err


def test_the_function_refuses_too(here):
    with pytest.raises(SerdewireError, match="is a schema"):
        conform(load_settings(), record=here / "s.json")
