"""Reading users' small text files, however an editor saved them."""

from __future__ import annotations

import json
import os
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..errors import SerdewireError
from .limits import SCHEMA_BYTES


def label(path: Path) -> str:
    """Return a path as messages show it: relative, if it is under this folder."""
    absolute = Path(os.path.abspath(path))
    if absolute.is_relative_to(Path.cwd()):
        return absolute.relative_to(Path.cwd()).as_posix()
    return str(absolute)


def repository_root(folder: Path) -> Path | None:
    """Return the top of the git working tree that holds an absolute path."""
    return next(
        (p for p in (folder, *folder.parents) if os.path.exists(p / ".git")), None
    )


def read_text(path: Path, name: str | None = None) -> str:
    """Return the text of a file in UTF-8, UTF-16 or UTF-32, with or without a BOM."""
    name = name or label(path)
    try:
        with path.open("rb") as file:
            data = file.read(SCHEMA_BYTES + 1)
    except OSError as error:
        raise SerdewireError(name, f"cannot be read: {error.strerror}") from None
    if len(data) > SCHEMA_BYTES:
        limit = f"{SCHEMA_BYTES // 2**20} MiB"
        raise SerdewireError(name, f"is larger than the limit of {limit}; split it")
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        message = f"is not valid {encoding.upper()}; save the file as UTF-8"
        raise SerdewireError(f"{name}:{line}", message) from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise SerdewireError(label(path), f"invalid TOML: {error}") from None


@contextmanager
def replacing(path: Path) -> Iterator[Callable[[str], object]]:
    """Yield a function that writes to a temporary file, which then replaces ``path``.

    If anything fails before that, the earlier file is left whole.
    """
    is_device = path.exists() and not path.is_file()
    path = path if is_device else Path(os.path.realpath(path))
    temporary = path if is_device else path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        file = temporary.open("w", encoding="utf-8", newline="")
    except OSError as error:
        message = f"cannot be written: {error.strerror}"
        raise SerdewireError(label(path), message) from None
    try:
        with file:
            yield file.write
        if not is_device:
            temporary.replace(path)
    finally:
        if not is_device:
            temporary.unlink(missing_ok=True)


def replace_file(path: Path, text: str) -> None:
    with replacing(path) as write:
        write(text)
