"""Results kept between runs. Losing or damaging them costs time and nothing else."""

from __future__ import annotations

import hashlib
import importlib.util
import json
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

from ..errors import SerdewireError
from .graph import digest
from .textfiles import replace_file

_KEPT_FILES = 64


def cache_folder() -> Path:
    if chosen := os.environ.get("SERDEWIRE_CACHE_DIR"):
        return Path(chosen).absolute()
    return platformdirs.user_cache_path("serdewire", appauthor=False).absolute()


@cache
def toolkit_digest() -> str:
    """Return a digest of the code that decides our output: ours, Python and libraries."""
    home = Path(__file__).parent.parent
    found = hashlib.sha256(sys.version.encode())
    for path in sorted([*home.rglob("*.py"), *home.rglob("*.jinja2")]):
        found.update(path.read_bytes())
    for library in ("black", "datamodel_code_generator", "jinja2", "jsonschema"):
        spec = importlib.util.find_spec(library)
        if spec and spec.origin:  # Quicker than asking for the version.
            found.update(f"{spec.origin}{os.stat(spec.origin).st_mtime_ns}".encode())
    return found.hexdigest()


class Cache:
    """Texts by key, in one file with a checksum. ``save`` keeps only what was ``put``."""

    def __init__(self, *name: str) -> None:
        self._path = cache_folder() / "generate" / digest(*name)
        self._stored: dict[str, str] = {}
        self._used: dict[str, str] = {}
        with suppress(OSError, ValueError):
            checksum, _, body = self._path.read_text("ascii").partition("\n")
            if checksum == digest(toolkit_digest(), body):
                self._stored = json.loads(body)

    def get(self, key: str) -> str | None:
        return self._stored.get(key)

    def put(self, key: str, text: str) -> None:
        self._used[key] = text

    def save(self) -> None:
        body = json.dumps(self._used)
        with suppress(OSError, SerdewireError):
            replace_file(self._path, f"{digest(toolkit_digest(), body)}\n{body}")
            files = sorted(self._path.parent.iterdir(), key=os.path.getmtime)
            for oldest in files[:-_KEPT_FILES]:
                oldest.unlink()
