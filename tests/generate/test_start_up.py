"""Ctrl-C ends a command quietly, even while it is still being imported."""

import subprocess
import sys

import pytest

import serdewire.cli

INTERRUPT = """
import runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
def interrupt(event, arguments):
    if event == "import" and arguments[0] in ("click", "agent_wire"):
        signal.raise_signal(signal.SIGINT)
sys.addaudithook(interrupt)
"""


@pytest.mark.parametrize(
    "start",
    [
        "from serdewire.cli import main; main()",
        "runpy.run_module('serdewire', run_name='__main__')",
        "runpy.run_module('agent_protocols', run_name='__main__')",
    ],
)
def test_ctrl_c_during_imports(start):
    done = subprocess.run(
        [sys.executable, "-c", INTERRUPT + start], capture_output=True
    )
    assert (done.returncode, done.stderr) == (130, b"")


def test_the_group_is_importable():
    assert "generate" in serdewire.cli.group.commands
