"""The package as users get it, outside the checkout."""

import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT, TEXT, root, struct, write_json

pytestmark = pytest.mark.install

USE = 'import {0}; assert {0}.Root.from_json(\'{{"a": "é"}}\').to_json() == \'{{"a":"é"}}\''


def run(*words):
    subprocess.run(list(map(str, words)), check=True)


def environment(folder, *wanted):
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    if wanted:
        run(
            sys.executable,
            "-m",
            "pip",
            "--python",
            folder,
            "install",
            "-q",
            "--no-compile",
            *wanted,
        )
    return folder / "bin"


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_installed_it_generates_a_package_that_needs_nothing(here, way):
    for name in ("generator", "generated", "protocols"):
        shutil.copytree(ROOT / name, here / "copy" / name)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, here / "copy")
    if way == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", "dist", "copy")
        [wanted] = (here / "dist").glob("*.whl")
    else:
        git = (
            "git",
            "-C",
            "copy",
            "-c",
            "user.name=t",
            "-c",
            "user.email=t@example.invalid",
        )
        for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "copy"]):
            run(*git, *words)
        wanted = f"git+{(here / 'copy').as_uri()}"
    tools = environment(here / "tools", wanted)
    write_json(here / "my.json", root(struct({"a": TEXT})))
    run(tools / "serdewire", "generate", "my.json", "--out", "my_pkg")
    run(environment(here / "empty") / "python", "-c", USE.format("my_pkg"))
    run(tools / "serdewire", "export", "my.json", "--out", "export")
    write_json(here / "log.json", {"id": "e", "plugin_name": "p", "source": "s"})
    run(tools / "serdewire", "validate", "log.json")
    run(tools / "python", "-m", "agent_protocols", "holds", "log.json")
    run(
        tools / "python",
        "-c",
        "from importlib.util import find_spec as f; assert not f('generator') and not f('generated')",
    )


def test_exported_bindings_install_by_themselves(cli, here):
    write_json(here / "my.json", root(struct({"a": TEXT})))
    assert cli("export", "my.json", "--out", "export").status == 0
    python = environment(here / "theirs", here / "export/python") / "python"
    run(
        python,
        "-c",
        USE.format("my_wire")
        + "; assert my_wire.Root.validate({}) and my_wire.fixtures.valid('Root')",
    )
