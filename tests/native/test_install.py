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


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_it_installs_and_the_bindings_find_it(here, way):
    pip = sys.executable, "-m", "pip"
    if way == "wheel":
        run(*pip, "wheel", "-q", "--no-build-isolation", "-w", "dist", ROOT / "native")
        [wanted] = (here / "dist").glob("*-cp311-abi3-*.whl")
    else:
        ignored = shutil.ignore_patterns("target", "Cargo.lock")
        shutil.copytree(ROOT / "native", here / "copy/native", ignore=ignored)
        author = "-c", "user.name=t", "-c", "user.email=t@example.invalid"
        for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "copy"]):
            run("git", "-C", "copy", *author, *words)
        wanted = f"git+{(here / 'copy').as_uri()}#subdirectory=native"
    run(sys.executable, "-m", "venv", "--without-pip", "service")
    run(*pip, "--python", "service", "install", "-q", wanted)
    shutil.copytree(ROOT / "generated/agent_wire", here / "agent_wire")
    run(here / "service/bin/python", "-c", USE)
