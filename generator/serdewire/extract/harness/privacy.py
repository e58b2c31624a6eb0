"""Telling whether one module of a crate may name a type of another."""

from __future__ import annotations

from dataclasses import replace

from tree_sitter import Query, QueryCursor

from ..rust import syntax
from ..rust.index import Index
from ..rust.model import Source, Type
from ..rust.scopes import RustPath

_VISIBILITIES = Query(syntax.RUST, "(visibility_modifier) @visibility")


def is_visible(index: Index, rust: Type, module: RustPath) -> bool:
    """Tell whether a module of a type's own crate can surely reach that type by its path."""
    crate, item = index.crate(rust.package), index.item(rust)
    assert crate is not None and item is not None
    for length in range(1, len(rust.path)):
        holder, name = rust.path[:length], rust.path[length]
        if module[:length] == holder:  # A module sees all that its ancestors hold.
            continue
        if any(e.name == name and e.is_public for e in crate.modules[holder]):
            continue
        if holder != rust.path[:-1] or not _is_for_whole_crate(item.source):
            return replace(rust, args=()) in index.exports(rust.package)
    return True


def _is_for_whole_crate(source: Source) -> bool:
    """Tell whether the item that starts on a line is ``pub(crate)``."""
    if not source.file.is_file():
        return False
    tree = syntax.parse(source.file.read_text("utf-8"))
    marks = QueryCursor(_VISIBILITIES).captures(tree).get("visibility", [])
    on_line = (mark for mark in marks if mark.start_point.row + 1 == source.line)
    return "pub(crate)" in map(syntax.text_of, on_line)
