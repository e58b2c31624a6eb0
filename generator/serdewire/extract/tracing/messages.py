"""The real messages that a crate has: its JSON files, and the JSON in its source."""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tree_sitter import Query, QueryCursor

from ...common.textfiles import repository_root
from ...samples.real_messages import ONE_ON_EACH_LINE, files_of, messages_in
from ...settings import ConformSettings
from ..document import MARK
from ..harness import literals
from ..rust import syntax

_LARGEST = 2**20
_JSON_MACROS = Query(
    syntax.RUST,
    '(macro_invocation macro: (_) @name (token_tree) @body (#match? @name "json$"))',
)
_TRAILING_COMMA = re.compile(r",(\s*[}\]])")


class Message(NamedTuple):
    """``file`` is the file that holds just this message, if there is one."""

    text: str
    file: Path | None = None


def in_crate(folder: Path) -> list[Message]:
    """Return each distinct JSON object or array in a crate's files."""
    found: dict[str, Message] = {}
    for path in _not_ignored(folder, list(_files(folder))):
        for message in _in_file(path):
            if _is_message(message.text) and (
                message.file or message.text not in found
            ):
                found[message.text] = message
    return list(found.values())


def in_settings(options: ConformSettings) -> Iterator[tuple[str, str]]:
    """Yield each message that ``conform.samples`` names, after the Rust path of its type."""
    for name, patterns in options.samples.items():
        rust = options.types[name].rust if name in options.types else ""
        for file in (file for each in patterns for file in files_of(options, each)):
            yield from ((rust, t) for _, t in messages_in(file) if isinstance(t, str))


def _files(folder: Path) -> Iterator[Path]:
    """Yield a crate's own files, and none that a tool has put beside them."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if _is_own(Path(parent, name)))
        paths = (Path(parent, name) for name in sorted(names) if name[0] != ".")
        yield from (p for p in paths if p.is_file() and p.stat().st_size <= _LARGEST)


def _not_ignored(folder: Path, files: list[Path]) -> list[Path]:
    """Leave out what git ignores, so that every checkout gives the same schema."""
    if not repository_root(folder) or not shutil.which("git"):
        return files
    command = ["git", "check-ignore", "--stdin", "-z"]
    names = b"\0".join(map(os.fsencode, [folder, *files]))
    done = subprocess.run(command, cwd=folder, input=names, capture_output=True)
    ignored = {Path(os.fsdecode(name)) for name in done.stdout.split(b"\0")}
    return (
        files if folder in ignored else [file for file in files if file not in ignored]
    )


def _is_own(folder: Path) -> bool:
    marks = ("CACHEDIR.TAG", "pyvenv.cfg", ".serdewire.json")
    is_of_a_tool = folder.name[0] == "." or folder.name in ("target", "node_modules")
    return not is_of_a_tool and not any((folder / mark).exists() for mark in marks)


def _in_file(path: Path) -> list[Message]:
    if path.suffix == ".rs":
        texts = [text for _, text in literals.in_file(path)]
        return list(map(Message, [*texts, *_macro_bodies(path)]))
    if path.suffix not in (".json", *ONE_ON_EACH_LINE):
        return []
    file = path if path.suffix == ".json" else None
    return [
        Message(text, file) for _, text in messages_in(path) if isinstance(text, str)
    ]


def _macro_bodies(path: Path) -> list[str]:
    source = path.read_text("utf-8", errors="replace")
    if "json!" not in source:
        return []
    bodies = QueryCursor(_JSON_MACROS).captures(syntax.parse(source)).get("body", [])
    texts = (syntax.text_of(body)[1:-1] for body in bodies)
    return sorted(_TRAILING_COMMA.sub(r"\1", text) for text in texts)


def _is_message(text: str) -> bool:
    """Tell whether a text is a JSON object or array that is not empty, and no schema of ours."""
    with suppress(ValueError, RecursionError):
        is_ours = MARK in text
        return (
            not is_ours and text.lstrip()[:1] in ("{", "[") and bool(json.loads(text))
        )
    return False
