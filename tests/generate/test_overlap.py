"""No run may write where a later one would read."""

import shutil

import pytest

from tests.support import DATA, TEXT, root, snapshot, struct, write_json


@pytest.fixture
def schemas(here):
    write_json(here / "s/a.json", root(struct({"id": {"$ref": "../common/id.json"}})))
    write_json(here / "s/inner/deep/b.json", TEXT)
    write_json(here / "common/id.json", TEXT)
    (here / "alias").symlink_to("s")
    (here / "links").mkdir()
    (here / "links/b.json").symlink_to("../s/inner/deep/b.json")


@pytest.mark.parametrize("command", ["generate", "export"])
@pytest.mark.parametrize(
    ("source", "out"),
    [
        ("s", "s"),
        ("s/a.json", "s"),
        ("s", "alias"),
        ("alias/a.json", "s/inner/.."),
        ("s", "common"),
        ("s", "s/inner"),
        ("links", "s/inner/deep"),
        ("links/b.json", "links"),
    ],
)
def test_an_overlap_is_refused(cli, here, schemas, command, source, out):
    before = snapshot(here)
    done = cli(command, source, "--out", out)
    assert done.status == 2 and "write to another folder" in done.err
    assert snapshot(here) == before


def test_only_a_package_may_hold_its_schemas_in_a_subfolder(cli, here):
    write_json(here / "wire/schemas/a.json", TEXT)
    assert cli("export", "wire/schemas", "--out", "wire").status == 2
    assert cli("generate", "wire/schemas", "--out", "wire").status == 0
    assert cli("generate", "wire/schemas", "--out", "wire", "--check").status == 0


def test_output_may_be_in_a_subfolder_of_the_schemas(cli, here):
    write_json(here / "s/a.json", TEXT)
    assert cli("generate", "s", "--out", "s/wire").status == 0
    assert cli("export", "s", "--out", "s/shared").status == 0
    assert (
        cli("generate", "s", "--out", "s/wire").out == "s/wire is up to date: 1 type.\n"
    )


@pytest.mark.parametrize(
    ("schema", "source"),
    [("a.json", "top/s"), ("a.json", "top"), ("schemas/a.json", "top/s/schemas")],
)
def test_an_export_among_schemas_is_an_error(cli, here, schema, source):
    shutil.copytree(DATA / "released/export/shared", here / "top/s")
    write_json(here / "top/s" / schema, TEXT)
    done = cli("generate", source, "--out", "wire")
    assert done.status == 2
    assert f"top/s: holds both an export and the schema top/s/{schema}" in done.err


@pytest.mark.parametrize("source", ["top/s", "top"])
def test_a_package_among_schemas_is_an_error(cli, here, source):
    for name in ("a.json", "_schema.json", "_runtime/read.py"):
        write_json(here / "top/s" / name, TEXT)
    done = cli("generate", source, "--out", "wire")
    assert done.status == 2 and "holds both a generated package and" in done.err
