"""``diff --against`` finds the old schemas wherever they were."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.support import TEXT, struct, write_json

OLD, NEW = struct({"id": {"type": "integer"}}), struct({"id": TEXT})
OTHER = {"title": "Other", "enum": ["x", "y"]}


def git(*words):
    options = "user.name=t user.email=t@example.invalid protocol.file.allow=always"
    settings = [word for option in options.split() for word in ("-c", option)]
    done = subprocess.run(
        ["git", *settings, *map(str, words)], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def lay_out(files):
    """A Path makes a link, None deletes, and a list is the settings' schemas."""
    for name, content in files.items():
        path = Path(name)
        path.unlink(missing_ok=True)
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Path):
            path.symlink_to(content)
        elif isinstance(content, list):
            path.write_text(f"schemas = {json.dumps(content)}\n")
        elif content is not None:
            write_json(path, content)
        elif not any(path.parent.iterdir()):
            path.parent.rmdir()


def commit(files):
    lay_out(files)
    git("add", "-A")
    git("commit", "-qm", "step")


@pytest.fixture
def repository(here, monkeypatch):
    for name in ("GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"):
        monkeypatch.delenv(name, raising=False)
    git("init", "-qb", "main", "repository")
    monkeypatch.chdir(here / "repository")
    return here / "repository"


def assert_breaks(done):
    assert done.status == 1 and "type-changed" in done.out, done


MOVES = {
    "renamed file": (
        {"a.json": OLD, "o.json": OTHER},
        ["a.json", "o.json"],
        {"a.json": None, "b.json": NEW},
        ["b.json", "o.json"],
    ),
    "two renamed files": (
        {"s/a.json": {"type": "integer"}, "s/o.json": {"enum": ["x", "y"]}},
        ["s"],
        {
            "s/b.json": TEXT,
            "s/a.json": None,
            "s/p.json": {"enum": ["x", "y", "z"]},
            "s/o.json": None,
        },
        ["s"],
    ),
    "renamed folder": (
        {"s/a.json": OLD},
        ["s"],
        {"s/a.json": None, "t/a.json": NEW},
        ["t"],
    ),
    "linked file in a folder": (
        {"real/a.json": OLD, "s/a.json": Path("../real/a.json"), "s/o.json": OTHER},
        ["s"],
        {"real/a.json": NEW},
        ["s"],
    ),
    "link that leads elsewhere": (
        {"v1.json": OLD, "v2.json": NEW, "a.json": Path("v1.json")},
        ["a.json"],
        {"a.json": Path("v2.json")},
        ["a.json"],
    ),
    "link to a folder that leads elsewhere": (
        {"v1/a.json": OLD, "v2/a.json": NEW, "s": Path("v1")},
        ["s/a.json"],
        {"s": Path("v2")},
        ["s"],
    ),
    "file that became a link": (
        {"a.json": OLD, "v2.json": NEW},
        ["a.json"],
        {"a.json": Path("v2.json")},
        ["a.json"],
    ),
    "link that became a file": (
        {"x/v1.json": OLD, "a.json": Path("x/v1.json")},
        ["a.json"],
        {"a.json": NEW},
        ["a.json"],
    ),
    "new link": ({"v/a.json": OLD}, ["v"], {"v/a.json": NEW, "s": Path("v")}, ["s"]),
}


@pytest.mark.parametrize("has_settings", [True, False])
@pytest.mark.parametrize("move", MOVES)
def test_a_break_is_found_after_a_move(cli, repository, move, has_settings):
    before, old_sources, after, sources = MOVES[move]
    commit(before | ({"serdewire.toml": old_sources} if has_settings else {}))
    lay_out(after | ({"serdewire.toml": sources} if has_settings else {}))
    assert_breaks(cli("diff", "--against", "HEAD", *([] if has_settings else sources)))


def test_a_renamed_folder_passes_and_its_package_is_no_schema(cli, repository):
    package = {"s/wire/_schema.json": NEW, "s/wire/_runtime/read.py": {}}
    commit({"s/a.json": OLD, **package})
    git("mv", "s", "t")
    assert cli("diff", "--against", "HEAD", "t") == (0, "Passed: 0 findings.\n", "")


def test_new_and_dropped_sources_are_named(cli, repository):
    commit({"a.json": OLD, "o.json": OTHER, "serdewire.toml": ["a.json", "o.json"]})
    lay_out({"n.json": TEXT, "serdewire.toml": ["a.json", "o.json", "n.json"]})
    done = cli("diff", "--against", "HEAD")
    assert done.status == 0 and "n.json: is not in HEAD" in done.err
    lay_out({"serdewire.toml": ["a.json"]})
    done = cli("diff", "--against", "HEAD", "--format", "github")
    assert "::warning file=o.json,title=type-removed in Other" in done.out
    assert "HEAD:o.json: is no longer in the settings" in done.err


def test_what_git_cannot_tell_is_an_error(cli, repository, here):
    write_json(here / "outside.json", OLD)
    commit({"s/a.json": here / "outside.json", "s/o.json": OTHER, "x.json": OLD})
    done = cli("diff", "--against", "HEAD", "s")
    assert done.status == 2 and "HEAD:s/a.json: leads out of the repository" in done.err
    lay_out({"x.json": None, "y.json": OTHER})
    done = cli("diff", "--against", "HEAD", "y.json", "s/o.json")
    assert done.status == 2 and "may be what was HEAD:x.json" in done.err


def test_a_linked_subfolder_is_named(cli, repository):
    commit({"real/a.json": OLD, "s/more": Path("../real"), "s/o.json": OTHER})
    assert "s/more: is a link to a folder" in cli("diff", "--against", "HEAD", "s").err


def test_three_dots_mean_the_merge_base(cli, repository):
    commit({"a.json": OLD})
    git("branch", "topic")
    commit({"a.json": NEW})
    git("switch", "-q", "topic")
    assert_breaks(cli("diff", "--against", "main", "a.json"))
    assert cli("diff", "--against", "main...", "a.json").status == 0
    git("checkout", "-q", "--orphan", "unrelated")
    commit({"o.json": OTHER})
    assert "no merge base" in cli("diff", "--against", "main...", "a.json").err


def test_in_the_hook_of_a_linked_worktree(cli, repository, here, monkeypatch):
    commit({"s/a.json": OLD})
    git("worktree", "add", "-q", here / "linked")
    monkeypatch.chdir(here / "linked")
    monkeypatch.setenv("GIT_DIR", str(repository / ".git/worktrees/linked"))
    monkeypatch.setenv(
        "GIT_INDEX_FILE", str(repository / ".git/worktrees/linked/index")
    )
    assert cli("diff", "--against", "HEAD", "s").status == 0
    lay_out({"s/a.json": NEW})
    assert_breaks(cli("diff", "--against", "HEAD", "s"))


def test_a_submodule_is_compared_with_the_commit_that_was_recorded(
    cli, repository, here, monkeypatch
):
    commit({"a.json": OLD})
    git("init", "-q", here / "outer")
    monkeypatch.chdir(here / "outer")
    git("submodule", "add", "-q", repository, "s/api")
    commit({"s/o.json": OTHER})
    lay_out({"s/api/a.json": NEW})
    git("-C", "s/api", "commit", "-qam", "break")
    for source in ("s", "s/api", "s/api/a.json"):
        assert_breaks(cli("diff", "--against", "HEAD", source))
    git("submodule", "deinit", "--force", "s/api")
    done = cli("diff", "--against", "HEAD", "s")
    assert done.status == 2 and "HEAD:s/api: is a submodule" in done.err


def test_annotations_have_paths_from_the_root(cli, repository, monkeypatch):
    commit({"api/a.json": OLD, "api/log.json": {"id": 1}})
    lay_out({"api/a.json": NEW})
    monkeypatch.chdir("api")
    done = cli("diff", "--against", "HEAD", "a.json", "--format", "github")
    assert "::error file=api/a.json,line=4," in done.out
    done = cli("validate", "log.json", "--schema", "a.json", "--format", "github")
    assert "::error file=api/log.json,line=1," in done.out
