"""Generated packages pass mypy and pyright."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.emit.declared import SCHEMA
from tests.emit.test_generics import PROGRAM
from tests.linting import assert_clean, assert_pyright_passes
from tests.support import CODEX, ROOT, ZOO, needs_shared

SCHEMAS = [
    pytest.param(ROOT / "schema", id="agent_wire"),
    pytest.param(ZOO / "schemas/deserialize.json", id="zoo"),
    pytest.param(CODEX, id="codex", marks=needs_shared),
]


@pytest.mark.slow
@pytest.mark.parametrize("schema", SCHEMAS)
def test_strict_mypy_black_and_ruff(bindings, schema):
    assert_clean(bindings(schema))


@pytest.mark.node
@pytest.mark.parametrize("schema", SCHEMAS)
def test_pyright(bindings, pyright, schema):
    folder = Path(bindings(schema).__file__).parent
    command = [pyright, "--outputjson", "--pythonpath", sys.executable, folder.name]
    done = subprocess.run(command, cwd=folder.parent, capture_output=True, text=True)
    report = json.loads(done.stdout or pytest.fail(done.stderr))
    assert [
        f"{found['file']}:{found['range']['start']['line'] + 1}: {found['message']}"
        for found in report["generalDiagnostics"]
    ] == []
    assert report["summary"]["filesAnalyzed"] == len(list(folder.rglob("*.py")))


@pytest.mark.node
def test_pyright_follows_the_arguments_of_generics(bindings, pyright):
    folder = Path(bindings(SCHEMA, rich_types=True).__file__).parent
    (folder.parent / "program.py").write_text(PROGRAM.format(package=folder.name))
    assert_pyright_passes(pyright, folder.parent, folder.name, "program.py")
