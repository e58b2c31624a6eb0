"""Generated packages pass mypy and pyright."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.emit.declared import SCHEMA
from tests.emit.test_generics import PROGRAM
from tests.linting import assert_clean
from tests.support import CODEX, ROOT, ZOO, needs_shared

SCHEMAS = [
    pytest.param(ROOT / "schema", id="agent_wire"),
    pytest.param(ZOO / "schemas/deserialize.json", id="zoo"),
    pytest.param(CODEX, id="codex", marks=needs_shared),
]


@pytest.fixture(scope="module")
def pyright(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pyright")
    shutil.copy(Path(__file__).with_name("package.json"), folder)
    install = ["npm", "install", "--silent", "--no-audit", "--no-fund"]
    subprocess.run(install, cwd=folder, check=True)
    return folder / "node_modules/.bin/pyright"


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
    command = [pyright, "--pythonpath", sys.executable, folder.name, "program.py"]
    done = subprocess.run(command, cwd=folder.parent, capture_output=True, text=True)
    assert done.stdout.startswith("0 errors, 0 warnings"), done.stdout
