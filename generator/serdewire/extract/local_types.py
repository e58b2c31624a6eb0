"""Finding the serde types that a binary defines inside functions, where nothing can name them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from tree_sitter import Node, Query, QueryCursor

from .rust import syntax
from .rust.model import Source
from .sources import rust_files

_IN_FUNCTIONS = Query(
    syntax.RUST,
    """(function_item body: (block
        (attribute_item)+ @attribute . [(struct_item name: (_) @type) (enum_item name: (_) @type)]))""",
)
_DERIVE = re.compile(r"derive\s*\(.*\b(Serialize|Deserialize)\b", re.DOTALL)
_HELPERS = re.compile(r"serialize|^visit_|^tests?$")


def warnings(folders: Iterable[Path]) -> Iterator[str]:
    """Yield a warning for each such type in the Rust files of some folders."""
    files = {f for folder in folders for f in rust_files(folder) if f.suffix == ".rs"}
    for file in sorted(filter(Path.is_file, files)):
        tree = syntax.parse(file.read_text("utf-8", errors="replace"))
        for _, found in QueryCursor(_IN_FUNCTIONS).matches(tree):
            [name], attributes = found["type"], map(syntax.text_of, found["attribute"])
            if any(map(_DERIVE.search, attributes)) and not _is_helper(name):
                yield (
                    f"{Source(file, name.start_point.row + 1)}: {syntax.text_of(name)} is "
                    "left out, since it is inside a function; move it to the module"
                )


def _is_helper(node: Node) -> bool:
    """Tell whether a type is part of a test, or of a hand-written impl, which is traced."""
    while node.parent:
        node = node.parent
        name = syntax.text_of(node.child_by_field_name("name"))
        if node.type in ("function_item", "mod_item") and _HELPERS.search(name):
            return True
    return False
