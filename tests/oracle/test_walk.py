"""From what schemars writes to bindings that pass, with real cargo."""

import json
import shutil
import subprocess

import pytest

from tests.support import ZOO, read_json

pytestmark = pytest.mark.rust


@pytest.mark.exhaustive
@pytest.mark.parametrize("contract", ["schemars08", "deserialize", "serialize"])
def test_the_zoos_schemas_are_untouched(contract):
    features = [] if contract == "schemars08" else ["--features", "current"]
    command = [
        "cargo",
        "run",
        "--quiet",
        "--ignore-rust-version",
        *features,
        "--",
        contract,
    ]
    derived = subprocess.run(command, cwd=ZOO, check=True, capture_output=True).stdout
    assert json.dumps(json.loads(derived)) == json.dumps(
        read_json(ZOO / f"schemas/{contract}.json")
    )


def test_conform_fails_then_learn_then_it_passes(cli, here):
    shutil.copy(ZOO / "schemas/schemars08.json", here)
    options = "--config", ZOO / "serdewire.toml", "--schema", "schemars08.json"
    assert cli("conform", *options).status == 1
    assert cli("learn", *options).status == 0
    assert cli("generate", "schemars08.json", "--out", "zoo").status == 0
    assert cli("conform", *options).status == 0
    assert read_json(here / "schemars08.serde.json") == read_json(
        ZOO / "schemas/schemars08.serde.json"
    )


def test_a_build_error_shows_the_compilers_words(cli, here):
    (here / "s.json").write_text('{"title": "Id", "type": "string"}')
    (here / "serdewire.toml").write_text(
        'schemas = ["s.json"]\nconform.types.Id = "no_such::Id"\n'
    )
    done = cli("conform")
    assert done.status == 2 and "no_such" in done.err and "serdewire.toml" in done.err
