import importlib
import itertools
import os
import shutil
import subprocess
import sys
from typing import NamedTuple

import pytest
from hypothesis import settings

from serdewire.cli import run
from serdewire.generate import generate
from serdewire.lower.catalogs import load_catalog
from serdewire.settings import Settings
from serdewire.table import Codecs
from tests.support import ROOT, write_json

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
_numbers = itertools.count()


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(scope="session", autouse=True)
def _environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SERDEWIRE_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        patch.setenv(
            "CARGO_TARGET_DIR", os.environ.get("CARGO_TARGET_DIR", str(ROOT / "target"))
        )
        patch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)
        for name in ("GITHUB_ACTIONS", "SERDEWIRE_DEBUG"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def cli(here, capsys):
    """Run a command in this process."""

    def call(*words):
        outcome = Outcome(run(list(map(str, words))), *capsys.readouterr())
        assert "a fault in serdewire" not in outcome.err, outcome.err
        return outcome

    return call


@pytest.fixture(scope="session")
def bindings(tmp_path_factory):
    """Generate and import a package, from a schema or the path of one."""

    def build(schema, **options):
        folder, name = tmp_path_factory.mktemp("bindings"), f"wire{next(_numbers)}"
        path = (
            write_json(folder / "s.json", schema)
            if isinstance(schema, dict)
            else schema
        )
        generate(Settings(schemas=(path,), out=folder / name, **options))
        sys.path.insert(0, str(folder))
        try:
            return importlib.import_module(name)
        finally:
            sys.path.remove(str(folder))

    return build


@pytest.fixture
def compiled(here):
    """Compile a schema's codecs in memory."""

    def build(schema, **options):
        return Codecs(
            load_catalog([write_json(here / "s.json", schema)], Settings(**options)),
            native=True,
        )

    return build


@pytest.fixture(scope="session")
def pyright(tmp_path_factory):
    """The path of pyright, which npm installs."""
    folder = tmp_path_factory.mktemp("pyright")
    shutil.copy(ROOT / "tests/emit/package.json", folder)
    install = ["npm", "install", "--silent", "--no-audit", "--no-fund"]
    subprocess.run(install, cwd=folder, check=True)
    return folder / "node_modules/.bin/pyright"
