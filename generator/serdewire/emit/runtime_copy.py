"""``_runtime``: the copy of those modules of the runtime that a package imports."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection
from pathlib import Path

from .. import runtime
from ..common.graph import reachable
from ..common.writing import MARKER
from .literals import WIDTH

# These two only gather the names of other modules.
_FACADES = ("__init__", "wire")
_IMPORT = re.compile(r"^ *from \.(\w*) import ([\w, ]*)", re.MULTILINE)
_USE = re.compile(r"\b(?:_runtime|wire)\.(\w+)")


def files(code: str, imported: Collection[str]) -> dict[str, str]:
    """Return the text of each file by name.

    ``code`` is the package's own, and ``imported`` are the names that it imports outright.
    """
    folder = Path(runtime.__file__).parent
    texts = {path.stem: path.read_text("utf-8") for path in folder.glob("*.py")}
    used = {*_USE.findall(code), *imported}
    texts |= {name: _exporting_only(used, texts[name]) for name in _FACADES}

    def imports(name: str) -> list[str]:
        found = _IMPORT.findall(texts[name])
        return [m.strip() for one, some in found for m in (one or some).split(",")]

    needed = reachable([*_FACADES, "bundled"], imports)
    return {
        f"_runtime/{name}.py": f"# {MARKER}\n{texts[name]}" for name in sorted(needed)
    }


def _exporting_only(used: set[str], source: str) -> str:
    """Write a module of imports again, without the names that are not used."""
    tree = ast.parse(source)
    lines, exported = [f'"""{ast.get_docstring(tree)}"""', ""], []
    for statement in tree.body:
        if isinstance(statement, ast.ImportFrom):
            if names := [alias.name for alias in statement.names if alias.name in used]:
                start = f"from .{statement.module} import "
                line = start + ", ".join(names)
                lines.append(
                    line if len(line) <= WIDTH else f"{start}({_column(names)})"
                )
                exported += names
    quoted = [f'"{name}"' for name in sorted(exported)]
    return "\n".join([*lines, "", f"__all__ = [{_column(quoted)}]", ""])


def _column(items: list[str]) -> str:
    return "".join(f"\n    {item}," for item in items) + "\n" * bool(items)
