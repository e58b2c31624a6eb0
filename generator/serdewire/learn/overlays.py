"""Overlay files, in which what people wrote stands beside what was learned.

``x.serde.learned`` holds a copy of what was learned. An annotation that still equals
its copy may be replaced. Any other was written or edited by a person, and is kept.

The two files cannot be replaced in one step. So while the overlay is replaced, the
copy holds both the earlier annotations and, under ``pending``, the new ones.
"""

from __future__ import annotations

import copy
import json
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from ..common.textfiles import label, replace_file
from ..errors import Place, SerdewireError
from ..schemas import xserde
from ..schemas.files import content_digest, overlay_of, read_json

_FORMAT_VERSION = 1


class _Overlay:
    def __init__(self, path: Path) -> None:
        self.path, self.copy_path = path, path.with_suffix(".learned")
        self.before = read_json(path) if path.exists() else {}
        xserde.of_overlay(self.before, label(path))
        copies = _read_copy(self.copy_path)
        self.schema: Path | None = None
        self.entries: dict[str, Any] = copy.deepcopy(self.before)
        self.earlier: dict[str, dict[str, Any]] = {}
        self.learned: dict[str, dict[str, Any]] = {}
        for spelled in [key for key in self.entries if key != "$comment"]:
            pointer = xserde.pointer_of(spelled)
            entry = xserde.of_entry(self.entries[spelled])
            for entries in copies:
                if taken := _take(entry, entries.get(pointer, {})):
                    _fill(self.earlier.setdefault(pointer, {}), taken)
            if pointer in self.earlier and not entry:
                del self.entries[spelled]
        self._given = copy.deepcopy(self.entries)

    def set_learned(self, learned: Mapping[str, dict[str, Any]]) -> None:
        self.entries, self.learned = copy.deepcopy(self._given), {}
        spellings = {xserde.pointer_of(key): key for key in self.entries}
        for pointer in sorted(learned):
            entry = self.entries.setdefault(spellings.get(pointer, pointer), {})
            if added := _fill(xserde.of_entry(entry), learned[pointer]):
                self.learned[pointer] = added

    def save(self) -> bool:
        if self.entries != self.before:
            # With no digest of the schema, `generate` asks for learning again.
            both = {"format_version": _FORMAT_VERSION, "pending": self.learned}
            replace_file(self.copy_path, _to_text(both | self.earlier))
            replace_file(self.path, _to_text(self.entries))
        if self.schema and (self.learned or self.copy_path.exists()):
            head = {
                "format_version": _FORMAT_VERSION,
                "schema": content_digest(self.schema),
            }
            replace_file(self.copy_path, _to_text(head | self.learned))
        return bool(self.entries != self.before)


def _is_shared(key: str, *values: Any) -> bool:
    """A person and ``learn`` may each have parts of one patch, or of its properties."""
    return key in (xserde.PATCH, "properties") and all(type(v) is dict for v in values)


def _take(entry: dict[str, Any], learned: dict[str, Any]) -> dict[str, Any]:
    """Remove from an entry all that equals what was learned, and return that."""
    taken = {}
    for key, value in learned.items():
        if key in entry and entry[key] == value:
            taken[key] = entry.pop(key)
        elif _is_shared(key, entry.get(key), value) and (
            part := _take(entry[key], value)
        ):
            taken[key] = part
    return taken


def _fill(entry: dict[str, Any], learned: dict[str, Any]) -> dict[str, Any]:
    """Add to an entry all that it does not have yet, and return that."""
    added = {}
    for key, value in learned.items():
        if key not in entry:
            entry[key], added[key] = copy.deepcopy(value), value
        elif _is_shared(key, entry[key], value) and (part := _fill(entry[key], value)):
            added[key] = part
    return added


def _read_copy(path: Path) -> list[dict[str, dict[str, Any]]]:
    """Return the annotations of the last whole run, and those of an interrupted one."""
    content = read_json(path) if path.exists() else {"format_version": _FORMAT_VERSION}
    if (
        not isinstance(content, dict)
        or content.pop("format_version", 0) != _FORMAT_VERSION
    ):
        raise SerdewireError(label(path), "has an unknown format; upgrade serdewire")
    content.pop("schema", None)
    pending = content.pop("pending", {})
    return [xserde.of_overlay(part, label(path)) for part in (content, pending)]


def _to_text(entries: Mapping[str, Any]) -> str:
    """Write one entry to a line, which makes for short diffs."""
    lines = (f"  {json.dumps(key)}: {json.dumps(entries[key])}" for key in entries)
    return "{\n" + ",\n".join(lines) + "\n}\n"


class Overlays:
    def __init__(self) -> None:
        self._files: dict[Path, _Overlay] = {}

    def _of(self, path: Path) -> _Overlay:
        return self._files.get(path) or self._files.setdefault(path, _Overlay(path))

    def entries(self, path: Path) -> Any:
        """Return an overlay's content: people's annotations, and any added since."""
        return self._of(path).entries

    def set_learned(
        self,
        files: Mapping[str, Path],
        learned: Mapping[Place, dict[str, Any]],
        unasked: Collection[Place],
    ) -> None:
        """Set what is learned. Places that were not asked about keep what they had."""
        for name, path in files.items():
            overlay = self._of(overlay_of(path))
            overlay.schema = path
            kept = {
                p: e for p, e in overlay.earlier.items() if Place(name, p) in unasked
            }
            new = {p.pointer: entry for p, entry in learned.items() if p.file == name}
            overlay.set_learned(kept | new)

    def save(self) -> list[Path]:
        return [path for path, overlay in self._files.items() if overlay.save()]
