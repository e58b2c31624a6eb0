"""Finding schema files and their overlays, and parsing them strictly."""

from __future__ import annotations

import copy
import json
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..common.graph import digest
from ..common.textfiles import label, read_text
from ..common.writing import PACKAGE_MANIFEST
from ..common.yaml_text import SUFFIXES, Located, is_yaml, single_document
from ..errors import Place, SerdewireError
from ..runtime.errors import DecodeError
from ..runtime.parsing import parse
from ..runtime.values import Repeated
from . import recognition
from .dialects import JSON_TYPES

MANIFEST = "manifest.json"
EXPORT_FORMAT = 1
OVERLAY_SUFFIX = ".serde.json"
SOURCE_FORM_SUFFIX = ".source"
SCHEMA_SUFFIXES = (".json", *SUFFIXES)

_BUNDLE = "_schema.json"
_SCHEMA_KEYWORDS = {"$schema", "$ref", "$defs", "definitions", "properties", "enum"}
_SCHEMA_KEYWORDS |= {"const", "allOf", "anyOf", "oneOf"}


def overlay_of(path: Path) -> Path:
    return path.with_name(path.stem + OVERLAY_SUFFIX)


def source_form_of(path: Path) -> Path:
    """Return the file of patches that turn an exported schema back into its author's.

    Its name does not end in ``.json``, so other tools do not take it for a schema.
    """
    return overlay_of(path).with_suffix(SOURCE_FORM_SUFFIX)


def notes_of(path: Path) -> Path:
    """Return the file in which ``learn`` notes what it added to a schema's overlay."""
    return overlay_of(path).with_suffix(".learned")


def content_digest(path: Path) -> str:
    return digest(json.dumps(read_document(path)))


def overlay_is_stale(path: Path) -> bool:
    """Tell whether a schema has changed since ``learn`` last wrote its overlay."""
    try:
        notes = read_json(notes_of(path))
        return isinstance(notes, dict) and notes.get("schema") != content_digest(path)
    except SerdewireError:
        return False


def read_document(path: Path, name: str | None = None) -> Any:
    """Parse a file as YAML if its name says so, and otherwise as JSON."""
    if not is_yaml(path):
        return read_json(path, name)
    name = name or label(path)
    return copy.deepcopy(parse_yaml(read_text(path, name), name).value)


@lru_cache(maxsize=256)
def parse_yaml(text: str, name: str) -> Located:
    """Parse a schema's YAML, which is slow enough to keep. Do not change the result."""
    return single_document(text, name)


def read_json(path: Path, name: str | None = None) -> Any:
    """Parse a JSON file, refusing repeated keys."""
    name = name or label(path)
    try:
        value = parse(read_text(path, name))
    except DecodeError as error:
        line = re.search(r"at line (\d+)", error.message)
        place = f"{name}:{line[1]}" if line else Place(name, error.path)
        raise SerdewireError(place, error.message) from None
    _refuse_duplicate_keys(value, name, [])
    return value


def _refuse_duplicate_keys(value: Any, name: str, path: list[str | int]) -> None:
    if isinstance(value, Repeated):
        seen: set[str] = set()
        for key, _ in value.pairs:
            if key in seen:
                message = f"the key {key!r} is repeated; keep one"
                raise SerdewireError(Place(name).child(*path, key), message)
            seen.add(key)
    if isinstance(value, dict | list):
        members = value.items() if isinstance(value, dict) else enumerate(value)
        for step, item in members:
            if isinstance(item, dict | list):
                _refuse_duplicate_keys(item, name, [*path, step])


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
            _refuse_schemas_in_output(source, is_source=True)
            files = schema_files_in(
                source / "schemas" if export_manifest(source) else source
            )
            if not files:
                raise SerdewireError(
                    label(source), "holds no *.json schema file, and no schema in YAML"
                )
        elif _is_overlay(source):
            stem = source.name.removesuffix(OVERLAY_SUFFIX)
            beside = [source.with_name(stem + suffix) for suffix in SCHEMA_SUFFIXES]
            files = [path for path in beside if path.exists()][:1]
            if not files:
                raise SerdewireError(label(source), f"is an overlay; give {stem}.json")
        else:
            files = [source]
        found.update((file.resolve(), file) for file in files)
    return [
        found[key] for key in sorted(found, key=lambda path: (path.name, path.parts))
    ]


def _is_overlay(path: Path) -> bool:
    return path.name.endswith(OVERLAY_SUFFIX)


def schema_files_in(folder: Path) -> list[Path]:
    """List schemas, passing over hidden and linked folders, and over our own output."""
    files: list[Path] = []
    for path in _search(folder):
        if not path.is_dir():
            files.append(path)
        elif not path.is_symlink():
            _refuse_schemas_in_output(path, is_source=False)
    return files


def linked_folders(folder: Path) -> list[Path]:
    """List the links to folders that a search for schemas does not follow."""
    return [
        p
        for p in _search(folder)
        if p.is_dir() and p.is_symlink() and not _is_output(p)
    ]


def _search(folder: Path) -> Iterator[Path]:
    """Yield the JSON files and YAML schemas at any depth, and the folders that are not entered."""
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if path.name.startswith("."):
            continue
        if path.is_dir():
            yield from (
                [path] if path.is_symlink() or _is_output(path) else _search(path)
            )
        elif path.suffix.lower() == ".json" and not _is_overlay(path):
            yield path
        elif is_yaml(path) and _is_yaml_schema(path):
            yield path


def _is_yaml_schema(path: Path) -> bool:
    """Tell a schema from the other YAML that a folder may hold.

    YAML beside a JSON file of the same name is taken for another form of that file.
    """
    try:
        if not path.is_file() or path.with_suffix(".json").exists():
            return False
        name, text = label(path), read_text(path)
    except SerdewireError:
        return False
    return recognition.is_yaml_schema(text, lambda: parse_yaml(text, name).value)


def _is_output(folder: Path) -> bool:
    return (folder / "_runtime").is_dir() or export_manifest(folder) is not None


def _refuse_schemas_in_output(folder: Path, *, is_source: bool) -> None:
    """Refuse a folder that holds both our output and schemas of the user's own."""
    if folder.resolve().name == "schemas" and _is_export(folder.resolve().parent):
        root, output = folder.resolve().parent, "an export"
        ours = (export_manifest(root) or {}).get("files", ())
        found = list(_search(folder.resolve()))
    elif manifest := export_manifest(folder):
        root, output, ours = folder, "an export", manifest.get("files", ())
        # Packages that were installed into these folders may have schemas of their own.
        found = [
            path
            for path in _search(folder)
            if path.relative_to(folder).parts[0] not in ("python", "node_modules")
        ]
    elif (folder / _BUNDLE).is_file() and (folder / "_runtime").is_dir():
        root, output, ours = folder, "a generated package", [_BUNDLE]
        # A package may keep its schemas in a subfolder, which is then a source itself.
        found = [path for path in _search(folder) if is_source or path.parent == folder]
    else:
        return
    for path in found:
        if path.relative_to(root).as_posix() not in ours and _looks_like_schema(path):
            listing = MANIFEST if output == "an export" else PACKAGE_MANIFEST
            raise SerdewireError(
                label(root),
                f"holds both {output} and the schema {label(path)}; move the schema, "
                f"or delete {listing} and the files that it lists",
            )


def _is_export(folder: Path) -> bool:
    try:
        return export_manifest(folder) is not None
    except SerdewireError:
        return False  # Another tool's manifest, which we were not asked to read.


def _looks_like_schema(path: Path) -> bool:
    try:
        value = read_document(path)
    except SerdewireError:
        return False
    return isinstance(value, dict) and (
        not _SCHEMA_KEYWORDS.isdisjoint(value) or value.get("type") in JSON_TYPES
    )
