import json
from pathlib import Path

import pytest

from tests.support import BYTE, MAYBE_TEXT, TEXT, python_command, struct, write_json


@pytest.fixture
def job(here):
    """Set up a project for twin.py. Its schema is right, but for the given properties."""

    def write(settings="", order=("name", "tries", "note"), **changes):
        right = {
            "name": TEXT,
            "tries": BYTE | {"default": 3},
            "note": MAYBE_TEXT | {"x-serde": {"skip_serializing_if": "none"}},
        }
        properties = {key: (right | changes)[key] for key in order}
        write_json(here / "job.json", {"title": "Job", **struct(properties, ["name"])})
        testee = json.dumps(python_command(Path(__file__).with_name("twin.py")))
        text = f'schemas = ["job.json"]\n[conform]\ntestee = {testee}\n{settings}'
        (here / "serdewire.toml").write_text(text)

    return write
