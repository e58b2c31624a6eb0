"""The two commands for every day, without Rust."""

import subprocess

from serdewire.extract.sources import Sources
from serdewire.generate import watch
from serdewire.settings import ExtractSettings, load_settings
from tests.extract.recordings import CRATES
from tests.support import write_json

SETTINGS = 'schemas = ["id.json"]\nout = "id_wire"\n'


def write_id(here, kind):
    write_json(here / "id.json", {"title": "Id", "type": kind})


def test_neither_passes_without_settings(cli):
    assert cli("check").status == cli("sync").status == 2


def test_sync_extracts_and_then_generates(cli, here, without_cargo):
    cli("extract", CRATES / "shop", "--type", "Sku")
    (here / "schema/shop.json").unlink()
    assert cli("sync").status == 0
    assert "Sku" in (here / "shop_wire/models.py").read_text()


def test_check_runs_every_step_and_gives_the_worst_status(cli, here):
    write_id(here, "string")
    (here / "serdewire.toml").write_text(SETTINGS + '[diff]\nagainst = "HEAD"\n')
    assert cli("sync").status == 0
    no_repository = cli("check")
    assert no_repository.status == 2
    assert no_repository.out.endswith("Passed: generate. Could not run: diff.\n")
    git = ["git", "-c", "user.name=A", "-c", "user.email=a@example.com"]
    for words in (["init", "-q"], ["add", "id.json"], ["commit", "-qm", "Add"]):
        subprocess.run([*git, *words], check=True)
    assert cli("check").status == 0
    write_id(here, "integer")
    done = cli("check")
    assert done.status == 1 and "not run, since extract.crate is not set" in done.out
    assert done.out.endswith("Failed: generate, diff. Run `serdewire sync`.\n")


def test_a_save_of_rust_starts_another_run(here):
    for name in ("crate/Cargo.toml", "shared/lib.rs", "crate/target/CACHEDIR.TAG"):
        (here / name).parent.mkdir(exist_ok=True)
        (here / name).touch()
    (here / "serdewire.toml").write_text(SETTINGS)
    sources, kinds = Sources(), ["integer", "string"]

    def extract():
        with sources.reading(ExtractSettings(crate="crate")) as folders:
            write_id(here, kinds.pop())
            folders.add(here / "shared")

    runs = watch(load_settings, first=extract, is_due=sources.changed)
    assert next(runs).changes
    (here / "crate/target/built.rs").touch()
    assert not sources.changed()
    (here / "shared/more.rs").touch()
    assert sources.changed()
    assert next(runs).changes and not kinds and not sources.changed()


def test_check_takes_the_arguments_that_its_hook_gave_generate(cli, here):
    (here / "id.json").write_text('{"title": "Id", "type": "string"}')
    arguments = ("id.json", "--out", "id_wire", "--strict")
    assert cli("check", *arguments).status == 1
    assert cli("generate", *arguments).status == cli("check", *arguments).status == 0
