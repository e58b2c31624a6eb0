"""The core as a service gets it: beside its bindings, with nothing of the toolkit."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.benchmarks.messages import HOLD
from tests.support import ROOT

pytestmark = pytest.mark.native

USE = f"""
import importlib.metadata, agent_wire
assert [d.name for d in importlib.metadata.distributions()] == ["serdewire-native"]
assert agent_wire.codecs.PeerMessageHoldFrame.is_native
assert agent_wire.PeerMessageHoldFrame.from_json({HOLD!r}).to_json_bytes() == {HOLD!r}
"""


def run(*words):
    environment = os.environ | {"PYTHONPATH": ""}
    subprocess.run(list(map(str, words)), env=environment, check=True)


def wheel(folder):
    build = "wheel", "-q", "--no-build-isolation", "--wheel-dir", folder
    run(sys.executable, "-m", "pip", *build, ROOT / "native")
    [path] = folder.glob("*-cp311-abi3-*.whl")
    return path


def git_url(folder):
    ignored = shutil.ignore_patterns("target", "Cargo.lock")
    shutil.copytree(ROOT / "native", folder / "native", ignore=ignored)
    author = "-c", "user.name=t", "-c", "user.email=t@example.invalid"
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "copy"]):
        run("git", "-C", folder, *author, *words)
    return f"git+{folder.as_uri()}#subdirectory=native"


def test_it_installs_and_the_bindings_find_it(here):
    """The two builds write the same file in cargo's folder, so they must take turns."""
    shutil.copytree(ROOT / "generated/agent_wire", here / "agent_wire")
    for source in (wheel, git_url):
        service, wanted = here / f"from_{source.__name__}", source(
            here / source.__name__
        )
        run(sys.executable, "-m", "venv", "--without-pip", service)
        run(sys.executable, "-m", "pip", "--python", service, "install", "-q", wanted)
        run(service / "bin/python", "-c", USE)
