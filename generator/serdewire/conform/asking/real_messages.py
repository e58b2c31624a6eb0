"""Reading the real messages that the setting ``conform.samples`` names."""

from __future__ import annotations

import glob
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from ...common.textfiles import label
from ...logs.streams import lines
from ...runtime.cases import Case
from ...settings import ConformSettings
from ..cases import REAL

_ONE_ON_EACH_LINE = (".jsonl", ".ndjson")


def files_of(options: ConformSettings, pattern: str) -> list[Path]:
    folder = options.folder or Path()
    found = glob.glob(pattern, root_dir=folder, recursive=True)
    return [folder / name for name in sorted(found) if (folder / name).is_file()]


class RealMessages:
    """``origins`` has the file and line of each message of the types ``names``."""

    def __init__(self, options: ConformSettings, names: Collection[str]) -> None:
        self.origins: dict[Case, str] = {}
        self.problems: list[str] = []
        for name in names:
            for pattern in options.samples.get(name, ()):
                self._add(name, pattern, files_of(options, pattern))

    def _add(self, name: str, pattern: str, files: list[Path]) -> None:
        messages = [message for file in files for message in _messages(file)]
        for origin, data in messages:
            self.origins.setdefault(Case(name, REAL, _text(data)), origin)
        if not messages:
            what = "only empty files" if files else "no file"
            self.problems.append(f"conform.samples.{name}: {pattern!r} matches {what}")


def _messages(path: Path) -> Iterator[tuple[str, bytes]]:
    if path.suffix.lower() not in _ONE_ON_EACH_LINE:
        yield label(path), path.read_bytes()
        return
    with path.open("rb") as file:
        for number, line in enumerate(lines(file), 1):
            if line.strip():
                yield f"{label(path)}:{number}", line


def _text(data: bytes) -> str | bytes:
    """A case holds bytes only where they are not UTF-8."""
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8-sig")
    return data
