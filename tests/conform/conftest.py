import json
from pathlib import Path

import pytest

from serdewire.conform import Answer
from serdewire.conform.asking import testee
from tests.support import BYTE, MAYBE_TEXT, TEXT, python_command, struct, write_json


@pytest.fixture
def job(here):
    """Set up a project for job_testee.py. Its schema is right, but for the given properties."""

    def write(settings="", order=("name", "tries", "note"), **changes):
        right = {
            "name": TEXT,
            "tries": BYTE | {"default": 3},
            "note": MAYBE_TEXT | {"x-serde": {"skip_serializing_if": "none"}},
        }
        properties = {key: (right | changes)[key] for key in order}
        write_json(here / "job.json", {"title": "Job", **struct(properties, ["name"])})
        testee = json.dumps(python_command(Path(__file__).with_name("job_testee.py")))
        text = f'schemas = ["job.json"]\n[conform]\ntestee = {testee}\n{settings}'
        (here / "serdewire.toml").write_text(text)

    return write


@pytest.fixture
def project(here, monkeypatch):
    """Set up a project whose testee is a function from a parsed input to its output.

    It returns a value, or an Answer for exact text, and refuses by raising. It runs
    in this process, which keeps the tests quick.
    """

    def write(schema, function, accepted=None):
        def answer(case):
            try:
                result = function(json.loads(case.input))
            except (ValueError, KeyError, TypeError, AttributeError) as error:
                return Answer(None, str(error))
            if isinstance(result, Answer):
                return result
            return Answer(json.dumps(result, ensure_ascii=False, separators=(",", ":")))

        monkeypatch.setattr(
            testee.Testee, "ask", lambda _, cases: list(map(answer, cases))
        )
        write_json(here / "s.json", {"title": "Root", **schema})
        text = 'schemas = ["s.json"]\n[conform]\ntestee = "unused"\ncases = 20\n'
        if accepted is not None:
            (here / "accepted.toml").write_text(accepted)
            text += 'accepted = "accepted.toml"\n'
        (here / "serdewire.toml").write_text(text)

    return write
