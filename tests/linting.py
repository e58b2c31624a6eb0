"""Holding a generated package to black, ruff, mypy and pyright."""

import subprocess
import sys
from pathlib import Path


def run_tool(folder, *words):
    command = [sys.executable, "-m", *map(str, words)]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def assert_clean(package, *more):
    folder = Path(package.__file__).parent
    for words in (
        ("black", "--check", "--diff", "--fast", "-t", "py311"),
        (
            "ruff",
            "check",
            "--isolated",
            "--extend-select=E9,F,I,B,UP",
            "--target-version=py311",
        ),
        ("mypy", "--strict", *more),
    ):
        done = run_tool(folder.parent, *words, folder.name)
        assert done.returncode == 0, (done.stdout + done.stderr)[:3000]


def assert_pyright_passes(pyright, folder, *names):
    command = [pyright, "--pythonpath", sys.executable, *names]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.stdout.startswith("0 errors, 0 warnings"), done.stdout
