"""Adding statements to the source of a crate's copy, in the modules that they are about."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from tree_sitter import Node, Query, QueryCursor

from ..rust import syntax
from .statements import Statement

_PARTS = Query(
    syntax.RUST, "(mod_item body: (_) @module) (inner_attribute_item) @attribute"
)
_STRICT_LEVEL = re.compile(rb"\b(deny|forbid)(?=\s*\()")
_TOP = """
pub extern crate serdewire_support as __serdewire;
pub struct __SerdewireModule<const NUMBER: usize>;
"""
_MODULE = """
impl crate::__serdewire::Module for crate::__SerdewireModule<{number}> {{
fn register<__F: crate::__serdewire::Format>(__r: &mut crate::__serdewire::Registry) {{
use crate::__serdewire::{{self as __s, Lacking as _}};
{statements}
}}}}
"""


class Injected(NamedTuple):
    """``files`` are new texts by path, and ``modules`` has the package of each module's number."""

    files: dict[Path, str]
    modules: list[str]


def inject(statements: Iterable[Statement], tops: Iterable[Path]) -> Injected:
    """Add statements to their homes. ``tops`` has the first file of each package's library."""
    firsts = [Path(os.path.normpath(top)) for top in tops]
    by_file: dict[Path, list[Statement]] = {top: [] for top in firsts}
    for statement in statements:
        file = Path(os.path.normpath(statement.home.source.file))
        by_file.setdefault(file, []).append(statement)
    done = Injected({}, [])
    for file, own in by_file.items():
        text = _with_statements(file.read_bytes(), own, done.modules)
        done.files[file] = text + _TOP if file in firsts else text
    return done


def _with_statements(
    source: bytes, statements: list[Statement], modules: list[str]
) -> str:
    parts = QueryCursor(_PARTS).captures(syntax.parse(source.decode()))
    by_end: dict[int, list[Statement]] = defaultdict(list)
    for statement in statements:
        line = statement.home.source.line
        by_end[_end_of_module(parts.get("module", []), line, len(source))].append(
            statement
        )
    # Cargo caps the lints of a published crate, but not those of its copy.
    edits = [
        (node.start_byte, node.end_byte, _STRICT_LEVEL.sub(b"allow", node.text or b""))
        for node in parts.get("attribute", [])
    ]
    for end, own in by_end.items():
        code = "\n".join(statement.code for statement in own)
        text = _MODULE.format(number=len(modules), statements=code)
        edits.append((end, end, text.encode()))
        modules.append(own[0].home.package)
    for start, end, replacement in sorted(edits, reverse=True):
        source = source[:start] + replacement + source[end:]
    return source.decode()


def _end_of_module(bodies: list[Node], line: int, end_of_file: int) -> int:
    """Return the offset at which the innermost module around a line ends."""
    around = [b for b in bodies if b.start_point.row < line <= b.end_point.row + 1]
    return min((body.end_byte - 1 for body in around), default=end_of_file)
