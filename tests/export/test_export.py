"""What an export holds, and that others can use it."""

import hashlib
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import jsonschema
import pytest

from serdewire.lower.catalogs import load_catalog
from serdewire.table import Codecs
from tests.support import (
    DATA,
    ROOT,
    TEXT,
    ZOO,
    read_json,
    read_lines,
    ref,
    snapshot,
    struct,
    write_json,
)

SOURCES = [
    ROOT / "schema",
    ZOO / "schemas/schemars08.json",
    ZOO / "schemas/deserialize.json",
    DATA / "zoo.schema.json",
]


@pytest.mark.parametrize(
    "source",
    [SOURCES[0], *(pytest.param(path, marks=pytest.mark.slow) for path in SOURCES[1:])],
    ids=lambda path: path.stem,
)
def test_an_export_is_repeatable_and_as_good_as_its_source(cli, here, source):
    assert (
        cli("export", source, "--out", "a").status
        == cli("export", source, "--out", "b").status
        == 0
    )
    files, manifest = snapshot(here / "a"), read_json(here / "a/manifest.json")
    assert files == snapshot(here / "b")
    del files["manifest.json"]
    assert manifest["files"] == {
        name: hashlib.sha256(data).hexdigest() for name, data in files.items()
    }
    for name in manifest["roots"]:
        schema = read_json(here / f"a/schemas/{name}.schema.json")
        jsonschema.Draft202012Validator.check_schema(schema)
        assert schema["title"] == name and not re.search(
            r'"\$ref": "[^#]', json.dumps(schema)
        )
    assert cli("diff", source, "a").out == "Passed: 0 findings.\n"
    assert cli("generate", "a", "--out", "again").status == 0
    for name in ("models.py", "_shapes.py"):
        assert (here / "again" / name).read_bytes() == files[
            f"python/{manifest['package']}/{name}"
        ]
    assert cli("conform", "--schema", "a", "--replay", "a/cases.jsonl").status == 0


def test_exporting_again_removes_only_its_own_files(cli, here):
    for title in ("Old", "New"):
        write_json(here / "s.json", TEXT | {"title": title})
        assert cli("export", "s.json", "--out", "out").status == 0
        (here / "out/notes.txt").touch()
    assert os.listdir(here / "out/schemas") == ["New.schema.json"]
    write_json(
        here / "out/manifest.json",
        read_json(here / "out/manifest.json") | {"format_version": 2},
    )
    assert "upgrade serdewire" in cli("generate", "out", "--out", "wire").err


@pytest.mark.node
def test_ajv_agrees_with_our_validators(cli, here):
    for name in ("package.json", "check_with_ajv.mjs"):
        shutil.copy(Path(__file__).with_name(name), here)
    subprocess.run(
        ["npm", "install", "--silent", "--no-audit", "--no-fund"], check=True
    )
    for source in SOURCES:
        assert cli("export", source, "--out", "out").status == 0
        codecs = Codecs(load_catalog([source]))
        # JavaScript cannot tell the integers around the edges of 64 bits apart, and
        # Ajv overlooks a required property whose name is empty.
        cases = [
            (case["type"], case["input"])
            for case in read_lines(here / "out/cases.jsonl")
            if not re.search(r"[:,\[]-?\d{16}|^-?\d{16}", case["input"])
            if (case["kind"], case.get("path")) != ("missing", "/")
        ]
        command = ["node", "check_with_ajv.mjs", "out"]
        done = subprocess.run(
            command, input=json.dumps(cases), capture_output=True, text=True
        )
        verdicts = json.loads(done.stdout or pytest.fail(done.stderr))
        for (name, text), verdict in zip(cases, verdicts, strict=True):
            assert verdict == (codecs[name].validate(json.loads(text)) == []), (
                name,
                text,
            )
        assert set(verdicts) == {True, False}


def test_the_types_own_schemas_grow_linearly(cli, here):
    def size(count):
        chain = {f"T{n}": struct({"next": ref(f"T{n + 1}")}, []) for n in range(count)}
        write_json(here / "s.json", {"$defs": chain | {f"T{count}": TEXT}})
        assert cli("export", "s.json", "--out", "out").status == 0
        types = read_json(here / "out/manifest.json")["types"].values()
        return sum((here / "out" / t["own_schema"]).stat().st_size for t in types)

    assert size(20) < 2.1 * size(10)


def test_the_bindings_of_an_export_have_no_mixins(cli, here):
    write_json(here / "s.json", {"$defs": {"Note": struct({"text": TEXT})}})
    (here / "serdewire.toml").write_text('[mixins]\nNote = "our_app:NoteMethods"')
    assert cli("export", "s.json", "--out", "out").status == 0
    assert not any(b"our_app" in data for data in snapshot(here / "out").values())


@pytest.mark.slow
def test_the_memory_for_a_union_grows_linearly(here):
    def peak(count):
        variants = [
            struct({"t": {"const": f"v{n}"}, f"x{n}": TEXT}) for n in range(count)
        ]
        write_json(here / "s.json", {"title": "T", "oneOf": variants})
        process = subprocess.Popen(["serdewire", "export", "s.json", "--out", "out"])
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        return usage.ru_maxrss

    assert peak(400) < 2 * peak(200)
