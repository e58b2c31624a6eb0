"""Writing, checking and watching a package."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

from serdewire.common.cache import cache_folder
from serdewire.errors import SerdewireError
from serdewire.generate import watch
from serdewire.settings import load_settings
from tests.support import (
    BYTE,
    ROOT,
    TEXT,
    ZOO,
    read_json,
    root,
    snapshot,
    struct,
    write_json,
)


@pytest.fixture
def project(cli, here):
    write_json(here / "s.json", root(struct({"a": TEXT})))
    (here / "serdewire.toml").write_text('schemas = ["s.json"]\nout = "wire"\n')
    assert cli("generate").status == 0
    return here


def change_schema(project):
    write_json(project / "s.json", root(struct({"a": TEXT, "fresh": BYTE})))


def test_the_shipped_bindings_are_current(cli):
    assert cli("generate", "--check", "--config", ROOT / "pyproject.toml").status == 0


def test_a_new_property_reaches_class_codec_validator_and_fixtures(cli, project):
    change_schema(project)
    cli("generate")
    for name in (
        "models.py",
        "_shapes.py",
        "_schema.json",
        "_fixtures.json",
    ):
        assert "fresh" in (project / "wire" / name).read_text()


def test_the_same_bytes_anywhere(here):
    for index, locale in enumerate(("C", "C.UTF-8")):
        folder = shutil.copytree(ZOO / "schemas", here / f"place{index}")
        (folder / "pyproject.toml").write_text(
            f"[tool.black]\nline-length = {60 + index}\n"
        )
        changes = {
            "LC_ALL": locale,
            "PYTHONHASHSEED": str(index),
            "PYTHONUTF8": "0",
            "SERDEWIRE_PURE": str(index),
        }
        command = [
            "serdewire",
            "generate",
            "serialize.json",
            "--out",
            here / f"wire{index}",
        ]
        subprocess.run(command, cwd=folder, env=os.environ | changes, check=True)
    assert snapshot(here / "wire0") == snapshot(here / "wire1")


@pytest.mark.parametrize(
    ("harm", "shown"),
    [
        (change_schema, "+    fresh: int"),
        (lambda p: (p / "wire/models.py").write_text("edited\n"), "-edited"),
        (
            lambda p: (p / "wire/_runtime/structs.py").unlink(),
            "missing: wire/_runtime/structs.py",
        ),
        (
            lambda p: shutil.copy(p / "wire/models.py", p / "wire/old.py"),
            "stale: wire/old.py",
        ),
        (
            lambda p: write_json(p / "s.serde.json", {"/properties/a": {"name": "b"}}),
            "+    b: str",
        ),
    ],
)
def test_check_fails_and_writes_nothing(cli, project, harm, shown):
    assert cli("generate", "--check").status == 0
    harm(project)
    before = snapshot(project)
    for _ in range(2):
        done = cli("generate", "--check")
        assert done.status == 1 and shown in done.out
    assert snapshot(project) == before


def test_check_allows_the_line_ends_of_a_windows_checkout(cli, project):
    models = project / "wire/models.py"
    models.write_bytes(models.read_bytes().replace(b"\n", b"\r\n"))
    assert cli("generate", "--check").status == 0


def test_other_files_are_neither_overwritten_nor_deleted(cli, project):
    (project / "wire/mine.py").write_text("mine")
    manifest = read_json(project / "wire/.serdewire.json")
    manifest["files"] |= {"mine.py": "0", "../s.json": "0"}
    write_json(project / "wire/.serdewire.json", manifest)
    change_schema(project)
    assert cli("generate").status == cli("generate", "--check").status == 0
    assert (project / "wire/mine.py").read_text() == "mine" and (
        project / "s.json"
    ).exists()
    (project / "app").mkdir()
    (project / "app/models.py").write_text("mine")
    done = cli("generate", "--out", "app")
    assert done.status == 2 and "app/models.py" in done.err
    assert snapshot(project / "app") == {"models.py": b"mine"}


@pytest.mark.parametrize("writes", [1, 4])
def test_a_killed_run_leaves_the_package_whole(cli, project, writes):
    before = snapshot(project / "wire")
    change_schema(project)
    script = f"""
import itertools, os, pathlib, serdewire.cli
count, write = itertools.count(), pathlib.Path.write_bytes
pathlib.Path.write_bytes = lambda *a: os.kill(os.getpid(), 9) if next(count) == {writes} else write(*a)
serdewire.cli.run(["generate"])
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == -signal.SIGKILL
    assert snapshot(project / "wire") == before
    assert cli("generate").status == 0
    assert sorted(path.name for path in project.iterdir()) == [
        "s.json",
        "serdewire.toml",
        "wire",
    ]


@pytest.mark.parametrize(
    "spoil",
    [lambda b: b[:99], lambda b: b.replace(b"class", b"clasp"), lambda b: b"\xff"],
)
def test_a_corrupt_cache_changes_nothing(cli, project, spoil):
    before = snapshot(project / "wire")
    for path in (cache_folder() / "generate").iterdir():
        path.write_bytes(spoil(path.read_bytes()))
    shutil.rmtree(project / "wire")
    assert cli("generate").status == 0 and snapshot(project / "wire") == before


def test_a_cache_that_cannot_be_written_is_no_error(cli, project, monkeypatch):
    monkeypatch.setenv("SERDEWIRE_CACHE_DIR", str(project / "s.json"))
    assert cli("generate", "--check").status == 0


def test_watch_survives_a_broken_save(project):
    runs = watch(load_settings)
    assert next(runs).changes == []
    (project / "s.json").write_text("{")
    assert isinstance(next(runs), SerdewireError)
    change_schema(project)
    assert next(runs).changes and "fresh" in (project / "wire/models.py").read_text()


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (
            "[tool.serdewire]\nschema = []",
            "tool.serdewire.schema is not a setting; did you mean 'schemas'",
        ),
        ("[tool.serdewire]\nstrict = 1", "must be true or false"),
        ("[tool.serdewire\n", "line 1"),
        (
            "[tool.serdewire.conform.types]\nA = 'x>(); evil(\"\")'",
            "must be a Rust type",
        ),
        ("[[tool.serdewire.diff.waivers]]\nrule = 'undecided'", "reason is missing"),
    ],
)
def test_bad_settings(cli, here, text, complaint):
    (here / "pyproject.toml").write_text(text)
    done = cli("generate")
    assert done.status == 2 and "pyproject.toml" in done.err and complaint in done.err


def test_what_else_is_in_the_folder_stays(cli, project):
    (project / "wire/data/empty").mkdir(parents=True)
    shutil.copy(project / "wire/models.py", project / "wire/copy.py")
    change_schema(project)
    assert "wire/copy.py: is a generated file" in cli("generate").err
    assert (project / "wire/data/empty").is_dir() and (
        project / "wire/copy.py"
    ).exists()
    write_json(project / "other/.serdewire.json", {"mine": 1})
    assert cli("generate", "--out", "other").status == 2


def test_generating_resolves_a_merge_conflict(cli, project):
    before = snapshot(project / "wire")
    for name in (".serdewire.json", "_schema.json"):
        (project / "wire" / name).write_bytes(b"<<<<<<< HEAD\n" + before[name])
    assert cli("generate").status == 0 and snapshot(project / "wire") == before
