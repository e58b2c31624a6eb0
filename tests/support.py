"""Paths and small builders that many tests share."""

import json
import os
import shlex
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests/data"
ORACLE = ROOT / "tests/oracle"
ZOO = ORACLE / "zoo"
SERVICES = ORACLE / "services"
# These are not ours to copy, so what needs them is skipped where they are absent.
CODEX = Path(
    os.environ.get(
        "SERDEWIRE_CODEX", ROOT.parent / "shared/corpus/codex-v2.schema.json"
    )
)
REAL = Path(os.environ.get("SERDEWIRE_REAL", ROOT.parent / "shared/real"))
GITHUB = REAL / "github-webhooks.schema.json"

TEXT = {"type": "string"}
MAYBE_TEXT = {"type": ["string", "null"]}
BYTE = {"type": "integer", "format": "uint8"}


def struct(properties, required=None, **more):
    """Return an object's schema. Every property is required unless some are named."""
    names = list(properties) if required is None else required
    return {"type": "object", "properties": properties, "required": names, **more}


def root(schema, **definitions):
    return {
        "title": "Root",
        **schema,
        **({"$defs": definitions} if definitions else {}),
    }


def ref(name):
    return {"$ref": f"#/$defs/{name}"}


def write_json(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value, indent=1), encoding="utf-8")
    return path


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def read_lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def snapshot(folder):
    paths = [
        p for p in folder.rglob("*") if p.is_file() and "__pycache__" not in p.parts
    ]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def python_command(*words):
    return shlex.join([sys.executable, *map(str, words)])
