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

from ...common.textfiles import label, replace_file
from ...errors import Place, SerdewireError
from ...schemas import xserde
from ...schemas.files import content_digest, overlay_of, read_json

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
                for key, value in entries.get(pointer, {}).items():
                    if key in entry and entry[key] == value:
                        self.earlier.setdefault(pointer, {})[key] = entry.pop(key)
            if pointer in self.earlier and not entry:
                del self.entries[spelled]

    def add(self, learned: Mapping[str, dict[str, Any]]) -> None:
        spellings = {xserde.pointer_of(key): key for key in self.entries}
        for pointer in sorted(learned):
            entry = self.entries.setdefault(spellings.get(pointer, pointer), {})
            xserde.of_entry(entry).update(learned[pointer])
            self.learned[pointer] = learned[pointer]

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

    def add(
        self,
        files: Mapping[str, Path],
        learned: Mapping[Place, dict[str, Any]],
        unasked: Collection[Place],
    ) -> None:
        """Add the annotations, and the earlier ones for places that were not asked about."""
        for name, path in files.items():
            overlay = self._of(overlay_of(path))
            overlay.schema = path
            kept = {
                p: e for p, e in overlay.earlier.items() if Place(name, p) in unasked
            }
            new = {p.pointer: entry for p, entry in learned.items() if p.file == name}
            overlay.add(kept | new)

    def save(self) -> list[Path]:
        return [path for path, overlay in self._files.items() if overlay.save()]
