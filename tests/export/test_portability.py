"""An export's file names and version suit every system, and old exports still open."""

import shutil
import tomllib

import pytest

from serdewire.export.filenames import schema_paths
from serdewire.export.versions import python_version
from serdewire.lower.catalogs import load_catalog
from tests.support import DATA, TEXT, read_json, struct, write_json

RELEASED = DATA / "released/export"


def test_awkward_names_get_files_of_their_own_and_open_again(cli, here):
    names = ["Url", "URL", "Aux", "Com1", "Plain", "L" + "\xf6" * 150]
    write_json(
        here / "s.json",
        {"$defs": {n: struct({f"k{i}": TEXT}) for i, n in enumerate(names)}},
    )
    (here / "serdewire.toml").write_text('version = "1.2.0-nightly"')
    done = cli("export", "s.json", "--out", "out")
    assert done.status == 0 and "the bindings have 1.2.0.dev0+nightly" in done.err
    project = tomllib.loads((here / "out/python/pyproject.toml").read_text())
    assert project["project"]["version"] == "1.2.0.dev0+nightly"
    paths = read_json(here / "out/manifest.json")["schemas"]
    assert [read_json(here / "out" / paths[name])["title"] for name in names] == names
    assert paths["Plain"] == "schemas/Plain.schema.json"
    stems = {
        path.removeprefix("schemas/").split(".")[0].lower() for path in paths.values()
    }
    assert len(stems) == len(names) and not stems & {"aux", "com1"}
    assert max(len(stem.encode()) for stem in stems) <= 100
    assert sorted(load_catalog([here / "out"]).names) == sorted(names)


@pytest.mark.parametrize(
    "names", [("Stra\xdfe", "STRASSE"), ("K\u0131", "KI"), ("A\u01f0", "AJ\u030c")]
)
def test_names_that_some_system_takes_for_one(names):
    assert all("-" in path for path in schema_paths(names).values())


def test_a_package_is_not_named_after_a_windows_device(cli, here):
    write_json(here / "s.json", TEXT)
    assert (
        "no name for a package"
        in cli("export", "s.json", "--out", "out", "--package", "aux").err
    )


@pytest.mark.parametrize(
    ("version", "expected", "is_faithful"),
    [
        ("0", "0", True),
        ("1.2.0", "1.2.0", True),
        ("v1.2.0", "1.2.0", True),
        ("1.2.0-beta.1", "1.2.0b1", True),
        ("1.2.0-alpha", "1.2.0a0", True),
        ("1.2.0-rc.2+build--5", "1.2.0rc2+build.5", True),
        ("1.2.0.post1", "1.2.0.post1", True),
        ("2025-06-18", "2025.6.18", True),
        ("1.2.0-1", "1.2.0.dev0+1", False),
        ("1.2.0-alpha.beta", "1.2.0.dev0+alpha.beta", False),
        ('draft "3"', "0+draft.3", False),
    ],
)
def test_versions(version, expected, is_faithful):
    assert python_version(version) == (expected, is_faithful)


def test_an_export_of_the_first_release_opens(cli):
    assert sorted(load_catalog([RELEASED / "shared"]).names) == ["Order", "State"]
    done = cli("diff", RELEASED / "shared", RELEASED / "order.json")
    assert done == (0, "Passed: 0 findings.\n", "")


def test_a_package_manifest_of_the_first_release_says_what_is_ours(cli, here):
    (here / "wire").mkdir()
    (here / "wire/models.py").write_text("# An edit that took the marker away.\n")
    assert cli("generate", RELEASED / "order.json", "--out", "wire").status == 2
    shutil.copy(RELEASED / "wire/.serdewire.json", here / "wire")
    assert cli("generate", RELEASED / "order.json", "--out", "wire").status == 0
    assert "class Order" in (here / "wire/models.py").read_text()
