"""``make compat`` passes without comparing only in a repository of one commit."""

import subprocess

from tests.support import ROOT


def git(*words):
    author = ["-c", "user.name=a", "-c", "user.email=a@example.org"]
    subprocess.run(["git", *author, *words], check=True, capture_output=True)


def compat(folder):
    """Return the exit status and the output, with ``echo`` in place of serdewire."""
    command = ["make", "-s", "-f", ROOT / "Makefile", "-o", ".venv/tools", "compat"]
    # VENV is given because a make that runs the tests passes its own on.
    done = subprocess.run(
        [*command, "SERDEWIRE=echo", "VENV=.venv"],
        cwd=folder,
        capture_output=True,
        text=True,
    )
    return done.returncode, done.stdout.strip()


def test_only_a_first_commit_needs_no_comparison(here):
    assert compat(here)[0] != 0
    git("init", "full")
    git("-C", "full", "commit", "--allow-empty", "-m", "one")
    assert compat("full") == (
        0,
        "Nothing was compared: the repository has a single commit.",
    )
    git("-C", "full", "commit", "--allow-empty", "-m", "two")
    assert compat("full") == (0, "diff --against HEAD~1")
    git("clone", "--depth", "1", (here / "full").as_uri(), "shallow")
    assert compat("shallow")[0] != 0
