"""From what utoipa writes to bindings that pass the gate, with real cargo."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.support import read_json

pytestmark = pytest.mark.rust
SERVICE = Path(__file__).parent / "service"
SETTINGS = f"""
schemas = ["openapi.json"]
out = "notes_wire"

[conform.dependencies]
notes-service = {{ path = {json.dumps(str(SERVICE))} }}

[conform.types]
Note = "notes_service::Note"
RenameNoteRequest = "notes_service::Rename"
ListNotesResponse = "Vec<notes_service::Note>"
"""


def test_conform_fails_then_learn_then_it_passes(cli, here):
    command = ["cargo", "run", "--quiet"]
    written = subprocess.run(command, cwd=SERVICE, check=True, stdout=subprocess.PIPE)
    (here / "openapi.json").write_bytes(written.stdout)
    (here / "serdewire.toml").write_text(SETTINGS)
    assert cli("conform").status == 1
    assert cli("learn").status == 0
    overlay = read_json(here / "openapi.serde.json")
    blocks = overlay["/components/schemas/Note/properties/blocks"]
    assert blocks["skip_serializing_if"] == "empty"
    assert cli("generate").status == 0
    done = cli("conform")
    assert done.status == 0, done.out
