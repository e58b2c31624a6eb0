"""Generating, importing and comparing a large schema, beside datamodel-codegen."""

import json
import shutil
import sys
from pathlib import Path

from ..support import CODEX
from .measuring import SERDEWIRE, best_of, report, run

PEER = str(Path(sys.executable).with_name("datamodel-codegen"))


def _edited(schema, width):
    """Return the Codex schema with one integer field of a much-used type changed."""
    schema = json.loads(json.dumps(schema))
    schema["definitions"]["ByteRange"]["properties"]["end"]["format"] = width
    return json.dumps(schema)


def codex(folder):
    original = json.loads(CODEX.read_text())
    schema, cache = folder / "codex.json", folder / "cache"
    schema.write_text(json.dumps(original))
    options = {"cwd": folder, "SERDEWIRE_CACHE_DIR": cache}
    ours = [SERDEWIRE, "generate", schema, "--out", "codex_wire"]
    theirs = [PEER, "--input", schema, "--input-file-type", "jsonschema"]
    theirs += ["--output-model-type", "pydantic_v2.BaseModel"]
    theirs += ["--formatters", "black", "--output", "codex_models.py"]
    peer, cold = [], []
    for _ in range(3):
        peer.append(run(*theirs, **options)[0])
        shutil.rmtree(cache, ignore_errors=True)
        shutil.rmtree(folder / "codex_wire", ignore_errors=True)
        cold.append(run(*ours, **options)[0])
    check, edits = best_of(3, *ours, "--check", **options), []
    for width in ("uint8", "uint16", "uint32"):
        schema.write_text(_edited(original, width))
        edits.append(run(*ours, **options)[0])
    report("datamodel-codegen --formatters black", min(peer), "s")
    report(
        "generate from nothing / datamodel-codegen", min(cold) / min(peer), at_most=1.5
    )
    report(
        "generate after a one-field edit / the same",
        min(edits) / min(peer),
        at_most=0.5,
    )
    report(
        "generate --check, nothing changed / the same", check / min(peer), at_most=0.2
    )
    imports = [
        best_of(
            4,
            sys.executable,
            "-c",
            f"import {name}",
            cwd=folder,
            PYTHONDONTWRITEBYTECODE="",
        )
        for name in ("codex_wire", "codex_models")
    ]
    report("importing our bindings / pydantic's", imports[0] / imports[1], at_most=1.0)
    seconds = best_of(3, SERDEWIRE, "diff", CODEX, schema, status=1, **options)
    report("diff of a one-field change", seconds, "s", at_most=3)


def _tree(count):
    """Return a schema in which each definition refers to an earlier one."""
    definitions = {}
    for index in range(count):
        fields = {
            "name": {"type": "string"},
            "size": {"type": "integer", "format": "uint32"},
            "mode": {"enum": [f"on{index}", "off"]},
            "parent": {"type": "array", "items": {"$ref": f"#/$defs/T{index // 2}"}},
        }
        definitions[f"T{index}"] = {"properties": fields, "required": ["name", "size"]}
    return json.dumps({"$defs": definitions})


def scaling(folder):
    costs = []
    for count in (300, 3000):
        (folder / f"{count}.json").write_text(_tree(count))
        command = SERDEWIRE, "generate", f"{count}.json", "--out", f"tree{count}"
        costs.append(run(*command, cwd=folder, SERDEWIRE_CACHE_DIR=folder / "cache"))
    for index, what in enumerate(("time", "memory")):
        ratio = costs[1][index] / costs[0][index]
        report(f"{what} for 3,000 definitions / for 300", ratio, at_most=12)


def start_up():
    ratio = best_of(20, SERDEWIRE, "--help") / best_of(20, sys.executable, "-c", "")
    report("serdewire --help / starting Python", ratio, at_most=8)


def main(folder):
    if CODEX.exists():
        codex(folder)
    else:
        print(f"Skipped the Codex schema: set SERDEWIRE_CODEX, or put it at {CODEX}")
    scaling(folder)
    start_up()
