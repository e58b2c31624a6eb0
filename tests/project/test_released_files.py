"""The files that commit 43ce4f7 wrote still open whole.

In the archive, shop/ has what it extracted from our crate of that name, an export of that,
and the output of tests/interface.py for the package. services/ has a recording, with the
settings, schema and overlay that it was made from.
"""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from serdewire.conform import conform
from serdewire.settings import load_settings
from tests.extract.recordings import CRATES, without_cargo
from tests.interface import interface
from tests.support import DATA, read_json


@pytest.fixture
def released(here):
    shutil.unpack_archive(DATA / "released/43ce4f7.tar.xz", here, filter="data")
    return here


@pytest.fixture
def shop(released, monkeypatch):
    monkeypatch.chdir(released / "shop")


def test_an_extracted_schema_keeps_its_interface(shop, bindings):
    settings = load_settings()
    package = bindings(*settings.schemas, rich_types=settings.rich_types)
    listed = Path("interface.txt").read_text("utf-8").splitlines()
    assert len(listed) > 300 and set(listed) - set(interface(package)) == set()


def test_extracting_again_keeps_every_name(shop, released, cli):
    (released / "crates").symlink_to(CRATES)
    names, mapped = (
        read_json(Path("schema/shop.json"))["$defs"],
        load_settings().conform,
    )
    with without_cargo():
        assert cli("extract").status == 0
    assert names.keys() <= read_json(Path("schema/shop.json"))["$defs"].keys()
    assert mapped.types.items() <= load_settings().conform.types.items()


def test_the_serde_source_files_of_an_export_restore_the_schema(shop, cli):
    assert cli("diff", "shared", "schema/shop.json").out == "Passed: 0 findings.\n"
    for file in Path("shared/schemas").glob("*.serde.source"):
        file.unlink()
    assert cli("diff", "shared", "schema/shop.json").out != "Passed: 0 findings.\n"


def test_a_recording_is_not_stale(released):
    folder = released / "services"
    settings = replace(load_settings(folder / "serdewire.toml"), rich_types=True)
    report = conform(settings, replay=folder / "services.jsonl")
    assert report.passed and set(report.agreed) == set(settings.conform.types)
