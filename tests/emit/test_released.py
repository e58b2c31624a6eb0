"""Packages keep what version 0.1.0 gave them.

That version wrote everything in released/: its agent_wire, and the output of
tests/interface.py for its agent_wire and its zoo.
"""

import hashlib
import shutil
from pathlib import Path

import pytest

import agent_wire
from tests.interface import interface
from tests.support import CODEX, ROOT, ZOO, needs_shared, snapshot

RELEASED = Path(__file__).with_name("released")


def lost_lines(package, listing):
    released = (RELEASED / listing).read_text("utf-8").splitlines()
    assert len(released) > 50
    return sorted(set(released) - set(interface(package)))


def test_agent_wire_keeps_its_interface():
    assert lost_lines(agent_wire, "agent_wire.txt") == []


def test_the_zoo_keeps_its_interface(bindings):
    assert lost_lines(bindings(ZOO / "schemas/deserialize.json"), "zoo.txt") == []


@pytest.mark.slow
@needs_shared
def test_codex_keeps_its_types(bindings):
    """The listing would be a copy of the schema, so only its digest is kept."""
    package = bindings(CODEX)
    members = [line for line in interface(package) if " = " in line or ": " in line]
    # Matching by position is an addition, which the release's listing cannot have.
    members = [line for line in members if ".__match_args__ = " not in line]
    digest = hashlib.sha256("".join(f"{line}\n" for line in members).encode())
    assert digest.hexdigest() == (RELEASED / "codex.sha256").read_text().strip()


def test_generating_over_a_released_package_leaves_no_stale_file(cli, here):
    shutil.unpack_archive(RELEASED / "agent_wire.tar.xz", here, filter="data")
    assert (here / "agent_wire/_decode.py").exists()
    for folder in ("agent_wire", "fresh"):
        done = cli("generate", ROOT / "schema", "--out", folder)
        assert (done.status, done.err) == (0, "")
    assert snapshot(here / "agent_wire") == snapshot(here / "fresh")
