"""Finding schema files and their overlays, and parsing them strictly."""

from __future__ import annotations

import itertools
import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..errors import Place, SerdewireError
from ..runtime.errors import DecodeError
from ..runtime.parsing import parse_carefully
from ..runtime.values import Repeated
from ..textfiles import label, read_text

MANIFEST = "manifest.json"
EXPORT_FORMAT = 1
OVERLAY_SUFFIX = ".serde.json"


def overlay_of(path: Path) -> Path:
    return path.with_name(path.stem + OVERLAY_SUFFIX)


def read_json(path: Path, name: str | None = None) -> Any:
    """Parse a JSON file, refusing repeated keys."""
    name = name or label(path)
    try:
        value = parse_carefully(read_text(path, name))
    except DecodeError as error:
        line = re.search(r"at line (\d+)", error.message)
        place = f"{name}:{line[1]}" if line else Place(name, error.path)
        raise SerdewireError(place, error.message) from None
    _refuse_repeats(value, name, [])
    return value


def _refuse_repeats(value: Any, name: str, path: list[str | int]) -> None:
    if isinstance(value, Repeated):
        seen: set[str] = set()
        for key, _ in value.pairs:
            if key in seen:
                message = f"the key {key!r} is repeated; keep one"
                raise SerdewireError(Place(name).child(*path, key), message)
            seen.add(key)
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(item, dict | list):
                _refuse_repeats(item, name, [*path, key])


def export_manifest(folder: Path) -> dict[str, Any] | None:
    """Return the manifest of ``folder`` if it is an export."""
    path = folder / MANIFEST
    manifest = read_json(path) if path.is_file() else None
    if not isinstance(manifest, dict) or manifest.get("generator") != "serdewire":
        return None
    if manifest.get("format_version") != EXPORT_FORMAT:
        message = "this export has a newer format; upgrade serdewire"
        raise SerdewireError(Place(label(path), "/format_version"), message)
    return manifest


def schema_files(sources: Iterable[Path]) -> list[Path]:
    """Return the files that SCHEMA arguments stand for, in a stable order."""
    found: dict[Path, Path] = {}
    for source in sources:
        if not source.exists():
            raise SerdewireError(label(source), "no such file or folder")
        if source.is_dir():
            files = _in_folder(
                source / "schemas" if export_manifest(source) else source
            )
            if not files:
                raise SerdewireError(label(source), "holds no *.json schema file")
        elif _is_overlay(source):
            schema = source.name.removesuffix(OVERLAY_SUFFIX) + ".json"
            if not source.with_name(schema).exists():
                raise SerdewireError(label(source), f"is an overlay; give {schema}")
            files = [source.with_name(schema)]
        else:
            files = [source]
        found.update((file.resolve(), file) for file in files)
    return [
        found[key] for key in sorted(found, key=lambda path: (path.name, path.parts))
    ]


def _is_overlay(path: Path) -> bool:
    return path.name.endswith(OVERLAY_SUFFIX)


def _in_folder(folder: Path) -> list[Path]:
    """List schemas, passing over hidden folders and packages that we generated."""
    files: list[Path] = []
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if path.name.startswith("."):
            continue
        if path.is_dir():
            if not path.is_symlink() and not (path / "_runtime").is_dir():
                files += _in_folder(path)
        elif path.suffix.lower() == ".json" and not _is_overlay(path):
            files.append(path)
    return files


def line_of(path: Path | None, pointer: str) -> int:
    """Return the line on which a pointer's value starts, or as near as it leads."""
    try:
        text = read_text(path) if path else ""
    except SerdewireError:
        return 1
    skip, position = json.JSONDecoder(parse_int=str).raw_decode, 0

    def past(pattern: str, start: int) -> int:
        match = re.compile(pattern).match(text, start)
        return match.end() if match else start

    for part in pointer.split("/")[1:]:
        wanted = part.replace("~1", "/").replace("~0", "~")
        at = past(r"\s*", position)
        is_object, at = text[at : at + 1] == "{", past(r"[\[{]\s*", at)
        try:
            for index in itertools.count():
                key, at = skip(text, at) if is_object else (str(index), at)
                at = past(r"\s*:\s*", at)
                if key == wanted:
                    break
                at = past(r"\s*,\s*", skip(text, at)[1])
        except ValueError:
            break
        position = at
    return text.count("\n", 0, position) + 1
