"""A process ends well whatever state it is in when it uses a codec, with or without the core.

hosts/released.tar.xz is the package that commit 43ce4f7 generated from hosts/schema.json.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.native.hosts.daemons import PLACES
from tests.support import ROOT

HOSTS = Path(__file__).with_name("hosts")
PROGRAMS = [
    "exit_beside_daemon_threads",
    "time_out",
    "nest_on_a_small_stack",
    pytest.param(
        "run_out_of_memory",
        marks=[
            pytest.mark.slow,
            pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc"),
        ],
    ),
]


def run(*words, **variables):
    done = subprocess.run(
        [sys.executable, *words],
        cwd=ROOT,
        env=os.environ | variables,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (done.returncode, done.stderr) == (0, "")


def run_program(package, program, engine):
    path = os.pathsep.join([str(package.parent), os.environ.get("PYTHONPATH", "")])
    is_pure = str(int(engine == "python"))
    run(
        HOSTS / "programs.py",
        package.name,
        program,
        engine,
        PYTHONPATH=path,
        SERDEWIRE_PURE=is_pure,
    )


@pytest.fixture(scope="module")
def package(bindings):
    return Path(bindings(HOSTS / "schema.json", rich_types=True).__file__).parent


@pytest.mark.parametrize(
    "engine", ["python", pytest.param("native", marks=pytest.mark.native)]
)
@pytest.mark.parametrize("program", [*PROGRAMS, "copy_used_codecs"])
def test_a_program(package, program, engine):
    run_program(package, program, engine)


@pytest.mark.native
@pytest.mark.parametrize("program", PROGRAMS)
def test_a_released_package_runs_natively_and_as_safely(here, program):
    shutil.unpack_archive(HOSTS / "released.tar.xz", here, filter="data")
    run_program(here / "released", program, "native")


@pytest.mark.native
@pytest.mark.parametrize("place", PLACES)
def test_exit_while_a_daemon_thread_is_in(place):
    run("-m", "tests.native.hosts.daemons", place)
