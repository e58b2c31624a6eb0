"""Paths and small builders that many tests share."""

import json
import os
import shlex
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests/data"
ORACLE = ROOT / "tests/oracle"
ZOO = ORACLE / "zoo"
SERVICES = ORACLE / "services"
# The folder of files that are not ours to copy. Once it is named, a test that misses a
# file there fails, and is not skipped.
_SHARED = os.environ.get("SERDEWIRE_SHARED")
needs_shared = pytest.mark.skipif(
    not _SHARED, reason="SERDEWIRE_SHARED is not set; see docs/architecture.md"
)
SHARED = Path(_SHARED or "$SERDEWIRE_SHARED").absolute()
CODEX = SHARED / "corpus/codex-v2.schema.json"
REAL = SHARED / "real"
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
