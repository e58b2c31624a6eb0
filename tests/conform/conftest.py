import json
from pathlib import Path

import pytest

from serdewire.conform import Answer
from serdewire.conform.asking import testee
from serdewire.samples.trees import Raw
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


@pytest.fixture
def crate(here, monkeypatch):
    """Set up a project whose testee speaks the protocol of the one that we build.

    ``read`` turns a parsed input into what is written, and refuses by raising. It is
    None for a type that does not deserialise. ``values`` are what Rust builds: each is
    what it writes, or a pair of that and the same with its skipped keys.
    """

    def dumps(value):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    def write(schema, read, values=(), *, writes=True, settings=""):
        def answer(line):
            if line.get("describe"):
                return {"reads": bool(read), "writes": writes, "values": len(values)}
            if "build" in line:
                value = values[line["build"] % len(values)]
                if type(value) is tuple:
                    return {"output": dumps(value[0]), "input": dumps(value[1])}
                return {
                    "output": value.text if isinstance(value, Raw) else dumps(value)
                }
            assert read, "a type that does not deserialise must not be asked"
            try:
                result = read(json.loads(line["input"], object_pairs_hook=_no_repeats))
            except (ValueError, KeyError, TypeError, AttributeError) as error:
                return {"error": str(error)}
            return {"output": dumps(result)} if writes else {"read": True}

        def send(_, lines, parse):
            return [parse(answer(json.loads(line))) for line in lines]

        monkeypatch.setattr(testee.Testee, "_send", send)
        monkeypatch.setattr(testee.Testee, "is_ours", True)
        write_json(here / "s.json", {"title": "Root", **schema})
        text = 'schemas = ["s.json"]\n[conform]\ntestee = "unused"\ncases = 0\n'
        types = '\n[conform.types]\nRoot = ""\n'
        (here / "serdewire.toml").write_text(text + settings + types)

    return write


def _no_repeats(pairs):
    if len(dict(pairs)) < len(pairs):
        raise ValueError("duplicate field")
    return dict(pairs)
