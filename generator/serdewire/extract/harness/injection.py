"""Adding statements to the source of a crate's copy, in the modules that they are about."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from tree_sitter import Node, Query, QueryCursor

from ..rust import syntax
from .statements import Statement, quoted

_PARTS = Query(
    syntax.RUST, "(mod_item body: (_) @module) (inner_attribute_item) @attribute"
)
# All of a binary's code is dead here, and RUSTFLAGS may turn each warning into an error.
_NO_WARNINGS = b"#![allow(warnings)]"
_ALLOCATOR = re.compile(rb"#\[global_allocator\]")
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


def inject(
    statements: Iterable[Statement],
    tops: Iterable[Path],
    folder: Path,
    copy_of: Callable[[Path], Path],
) -> Injected:
    """Add statements to their homes. ``tops`` has the first file of each package's library.

    The statements stand in files in ``folder``, which the modules include. So every line of
    the crate keeps its number, in the compiler's errors and in a panic's message.
    """
    firsts = [Path(os.path.normpath(top)) for top in tops]
    by_file: dict[Path, list[Statement]] = {top: [] for top in firsts}
    for statement in statements:
        file = Path(os.path.normpath(statement.home.source.file))
        by_file.setdefault(file, []).append(statement)
    done = Injected({}, [])
    for file, own in by_file.items():
        source = file.read_bytes() + b"\n"
        tree = syntax.parse(source.decode())
        parts = QueryCursor(_PARTS).captures(tree)
        edits = _lint_edits(parts.get("attribute", []))
        if file in firsts:
            start = next(
                (n.start_byte for n in tree.children if n.type != "shebang"), 0
            )
            edits.append((start, start, _NO_WARNINGS))
        for end, group in _by_module(own, parts.get("module", []), len(source)).items():
            number, code = len(done.modules), "\n".join(s.code for s in group)
            included = folder / f"module{number}.rs"
            done.files[included] = _MODULE.format(number=number, statements=code)
            done.modules.append(group[0].home.package)
            edits.append(
                (end, end, f"include!({quoted(str(copy_of(included)))});".encode())
            )
        for start, end, replacement in sorted(edits, reverse=True):
            source = source[:start] + replacement + source[end:]
        # Each binary may choose an allocator, but the program can have only one.
        text = _ALLOCATOR.sub(b"", source).decode()
        done.files[file] = text + _TOP if file in firsts else text
    return done


def _lint_edits(attributes: list[Node]) -> list[tuple[int, int, bytes]]:
    """Cargo caps the lints of a published crate, but not those of its copy."""
    return [
        (node.start_byte, node.end_byte, _STRICT_LEVEL.sub(b"allow", node.text or b""))
        for node in attributes
    ]


def _by_module(
    statements: list[Statement], bodies: list[Node], end_of_file: int
) -> dict[int, list[Statement]]:
    """Group the statements of one file by the offset at which their module ends."""
    by_end: dict[int, list[Statement]] = defaultdict(list)
    for statement in statements:
        line = statement.home.source.line
        by_end[_end_of_module(bodies, line, end_of_file)].append(statement)
    return by_end


def _end_of_module(bodies: list[Node], line: int, end_of_file: int) -> int:
    """Return the offset at which the innermost module around a line ends."""
    around = [b for b in bodies if b.start_point.row < line <= b.end_point.row + 1]
    return min((body.end_byte - 1 for body in around), default=end_of_file)
