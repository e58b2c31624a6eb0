"""A client's view of the package of lsp-types, with a real `ruff server` at the other end."""

import importlib
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from serdewire.generate import generate
from serdewire.settings import Settings
from tests.linting import assert_pyright_passes, run_tool

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lsp")
    schemas = (HERE / "lsp_types.json",)
    generate(Settings(schemas=schemas, out=folder / "lsp_wire", rich_types=True))
    shutil.copy(HERE / "lsp_client.py", folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield folder


@pytest.fixture
def lsp(project):
    return importlib.import_module("lsp_wire")


def test_a_session_with_ruff(project, lsp):
    client = importlib.import_module("lsp_client")
    uri = lsp.Uri((project / "sample.py").as_uri())
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    (project / "ruff.toml").write_text('lint.select = ["F401"]')
    command = [sys.executable, "-m", "ruff", "server"]
    with subprocess.Popen(command, cwd=project, **pipes) as server:
        rpc = client.Transport(server.stdout, server.stdin)
        review = client.review(rpc, uri, "import os\nx=1\n")
    assert server.returncode == 0 and review.server.server_info.name == "ruff"

    [unused] = review.diagnostics
    assert (unused.code, unused.tags) == ("F401", [lsp.DiagnosticTag.UNNECESSARY])
    assert unused.range.start == lsp.Position(line=0, character=7)
    [removal] = review.actions[0].edit.changes[uri]
    assert (removal.new_text, removal.range.end.line) == ("", 1)
    assert [edit.new_text for edit in review.formatting] == ["\nx = 1\n"]


@pytest.mark.slow
def test_the_client_passes_strict_mypy(project):
    done = run_tool(project, "mypy", "--strict", "lsp_client.py")
    assert done.returncode == 0, done.stdout


@pytest.mark.node
def test_the_client_passes_pyright(project, pyright):
    assert_pyright_passes(pyright, project, "lsp_client.py")


def test_one_bad_number_deep_in_a_code_action_is_named(lsp):
    start, end = {"line": 0, "character": 0}, {"line": -1, "character": 0}
    edit = {"range": {"start": start, "end": end}, "newText": ""}
    change = {"textDocument": {"uri": "file:///a", "version": 1}, "edits": [edit]}
    action = {"title": "Mend", "edit": {"documentChanges": [change]}}
    with pytest.raises(lsp.DecodeError) as refusal:
        lsp.codecs.CodeActionResponse.from_dict([action])
    place = "/0/edit/documentChanges/0/edits/0/range/end/line"
    for error in (refusal.value, pickle.loads(pickle.dumps(refusal.value))):
        assert (error.kind, error.path) == ("no-variant", "/0")
        assert (error.closest.kind, error.closest.path) == ("range", place)
        assert str(error) == (
            "/0: expected a variant of CodeActionOrCommand, found an object; the closest "
            f"variant fails at {place}: expected an integer from 0 to 4294967295, found -1"
        )


def test_repr_shows_only_what_was_set(lsp):
    shown = repr(lsp.ServerCapabilities(hover_provider=True))
    assert shown == "ServerCapabilities(hover_provider=True)"
