"""Reading the real messages that the setting ``conform.samples`` names."""

from __future__ import annotations

import glob
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ..common.textfiles import label
from ..logs.streams import lines
from ..settings import ConformSettings

ONE_ON_EACH_LINE = (".jsonl", ".ndjson")


def files_of(options: ConformSettings, pattern: str) -> list[Path]:
    folder = options.folder or Path()
    found = glob.glob(pattern, root_dir=folder, recursive=True)
    return [folder / name for name in sorted(found) if (folder / name).is_file()]


def messages_in(path: Path) -> Iterator[tuple[str, str | bytes]]:
    """Yield each message of a file with its place. It is bytes only if it is not UTF-8."""
    if path.suffix.lower() not in ONE_ON_EACH_LINE:
        yield label(path), _text(path.read_bytes())
        return
    with path.open("rb") as file:
        for number, line in enumerate(lines(file), 1):
            if line.strip():
                yield f"{label(path)}:{number}", _text(line)


def _text(data: bytes) -> str | bytes:
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8-sig")
    return data
