"""``_runtime``: the copy of the runtime, with only what a package can reach.

A statement at the top level of a module is copied if the package's own code, or another
statement that is copied, uses a name that it defines. An entry of an ``OnDemand`` table
is copied if the package can look up its key.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path

from .. import runtime
from ..common.graph import reachable
from ..common.writing import MARKER
from .outline import Entry, Name, Outline

_USE = re.compile(r"\b(_runtime|wire|bundled)\.(\w+)")
_IMPORT = re.compile(r"^from \._runtime\.?(\w*) import (.*)", re.MULTILINE)


def files(code: str, words: Collection[str]) -> dict[str, str]:
    """Return the text of each file by name.

    ``code`` is the package's own. ``words`` are the strings that it may look up in tables.
    """
    starts, entries = list(_used_by(code)), set[Entry]()
    while True:
        names = set(reachable(starts, _uses))
        keys = {*words, *names}
        more = {e for name in names for e in _entries(name) if e.key in keys} - entries
        if not more:
            break
        entries |= more
        starts += [name for entry in more for name in entry.uses]
    texts = {}
    for module in sorted({"wire", *(name.module for name in names)}):
        kept = {name.name for name in names if name.module == module}
        source = _outline(module).source(kept, entries)
        texts[f"_runtime/{module}.py"] = f"# {MARKER}\n{source}"
    return texts


def _used_by(code: str) -> Iterator[Name]:
    for module, name in set(_USE.findall(code)):
        yield Name("__init__" if module == "_runtime" else module, name)
    for module, names in _IMPORT.findall(code):
        yield from (Name(module or "__init__", name) for name in names.split(", "))


@cache
def _outline(module: str) -> Outline:
    path = Path(runtime.__file__).with_name(f"{module}.py")
    return Outline(module, path.read_text("utf-8"))


@cache
def _uses(name: Name) -> list[Name]:
    outline = _outline(name.module)
    if name.name in outline.imported:
        return [outline.imported[name.name]]
    return [u for s in outline.statements if name.name in s.defines for u in s.uses]


def _entries(name: Name) -> list[Entry]:
    statements = _outline(name.module).statements
    return [entry for s in statements if name.name in s.defines for entry in s.entries]
