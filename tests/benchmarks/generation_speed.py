"""Generating, importing and comparing large schemas, beside datamodel-codegen."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from ..support import CODEX, GITHUB, snapshot
from .measuring import SERDEWIRE, best_of, peak_of_all_processes, report, run

PEER = str(Path(sys.executable).with_name("datamodel-codegen"))
VEGA = "vega@5.30.0"
# Each schema, and the fields that are edited.
SCHEMAS = {
    "Codex": (CODEX, [("ByteRange", "end")]),
    "GitHub": (GITHUB, [("label", "id"), ("user", "id")]),
}


def _edited(schema, definition, field, number):
    """Give a field an annotation that no cache can hold: a list of a new literal."""
    schema = json.loads(json.dumps(schema))
    edit = {"type": "array", "items": {"const": f"edit {number}"}}
    schema["definitions"][definition]["properties"][field] = edit
    return json.dumps(schema)


def _compare_imports(folder):
    ours, theirs = (
        [sys.executable, "-c", f"import {name}"] for name in ("wire", "pydantic_models")
    )
    if subprocess.run(theirs, cwd=folder, capture_output=True).returncode:
        return print("Imports are not compared, since pydantic's models fail to import")
    ratio = best_of(4, *ours, cwd=folder) / best_of(4, *theirs, cwd=folder)
    report("importing our bindings / pydantic's", ratio, at_most=1.0)


def _from_nothing(folder, schema):
    """Return our command, its options, and the seconds that the peer takes."""
    cache, package = folder / "cache", folder / "wire"
    options = {"cwd": folder, "SERDEWIRE_CACHE_DIR": cache}
    ours = [SERDEWIRE, "generate", schema, "--out", package]
    theirs = [PEER, "--input", schema, "--input-file-type", "jsonschema"]
    theirs += ["--output-model-type", "pydantic_v2.BaseModel"]
    theirs += ["--formatters", "black", "--output", "pydantic_models.py"]

    def afresh(measure):
        shutil.rmtree(cache, ignore_errors=True)
        shutil.rmtree(package, ignore_errors=True)
        return measure(*ours, **options)

    rounds = [(run(*theirs, **options)[0], afresh(run)[0]) for _ in range(3)]
    peer, cold = map(min, zip(*rounds, strict=True))
    report("datamodel-codegen --formatters black", peer, "s")
    report("generate from nothing / datamodel-codegen", cold / peer, at_most=1.0)
    megabytes = afresh(peak_of_all_processes)
    report("peak memory, with the worker", megabytes, "MB", at_most=300)
    return ours, options, peer


def large_schema(folder, source, edits):
    original = json.loads(source.read_bytes())
    schema, package = folder / "schema.json", folder / "wire"
    schema.write_text(json.dumps(original))
    ours, options, peer = _from_nothing(folder, schema)
    size = sum(map(len, snapshot(package).values())) / source.stat().st_size
    report("size of the package / of the schema", size, at_most=10)
    check = best_of(3, *ours, "--check", **options)
    report(
        "generate --check, nothing changed / datamodel-codegen",
        check / peer,
        at_most=0.2,
    )
    _compare_imports(folder)
    for definition, field in edits:
        times = []
        for number in range(3):
            schema.write_text(_edited(original, definition, field, number))
            times.append(run(*ours, **options)[0])
            assert f"edit {number}" in (package / "models.py").read_text("utf-8")
        what = f"generate after editing {definition}.{field} / datamodel-codegen"
        report(what, min(times) / peer, at_most=0.5)
    if source == CODEX:
        seconds = best_of(3, SERDEWIRE, "diff", source, schema, status=1, **options)
        report("diff of a one-field change", seconds, "s", at_most=3)


def wide_unions(folder):
    """Compare on Vega's schema, which comes from its npm package."""
    command = "npm", "pack", "--silent", VEGA
    archive = subprocess.check_output(command, cwd=folder, text=True).strip()
    shutil.unpack_archive(folder / archive, folder, filter="data")
    _from_nothing(folder, folder / "package/build/vega-schema.json")


def start_up():
    ratio = best_of(20, SERDEWIRE, "--help") / best_of(20, sys.executable, "-c", "")
    report("serdewire --help / starting Python", ratio, at_most=8)


def main(folder):
    for title, (source, edits) in SCHEMAS.items():
        if source.exists():
            print(f"{title}'s schema:", flush=True)
            (folder / title).mkdir()
            large_schema(folder / title, source, edits)
        else:
            print(f"Skipped {title}'s schema: SERDEWIRE_SHARED must name its folder")
    print("Vega's schema:", flush=True)
    wide_unions(folder)
    start_up()
