"""A generated package's public interface, as lines of text.

``python tests/interface.py PACKAGE`` prints them for any package that can be imported.
"""

import ast
import importlib
import sys
from pathlib import Path


def interface(package):
    """Return a line for each public name, method, field, enum member and alias."""
    lines = []
    for name in package.__all__:
        lines.append(name)
        value = getattr(package, name)
        if isinstance(value, type) and hasattr(value, "from_json"):
            methods = [m for m in dir(value) if callable(getattr(value, m))]
            lines[-1] += f" has {' '.join(m for m in methods if m[0] != '_')}"
    for module in (package.codecs, package.fixtures):
        prefix = module.__name__.rpartition(".")[2]
        lines += [f"{prefix}.{name}" for name in _public_names(module)]
    for node in ast.parse(Path(package.models.__file__).read_bytes()).body:
        if isinstance(node, ast.ClassDef):
            members = [
                n for n in node.body if isinstance(n, ast.AnnAssign | ast.Assign)
            ]
            lines += [f"{node.name}.{_member(member)}" for member in members]
        elif isinstance(node, ast.AnnAssign):
            lines.append(f"{node.target.id} = {ast.unparse(node.value)}")
    return sorted(lines)


def _public_names(module):
    return getattr(module, "__all__", None) or [
        name
        for name, value in vars(module).items()
        if name[0] != "_" and getattr(value, "__module__", "") == module.__name__
    ]


def _member(node):
    if isinstance(node, ast.Assign):
        return ast.unparse(node)
    default = " = ..." if node.value else ""
    return f"{node.target.id}: {ast.unparse(node.annotation)}{default}"


if __name__ == "__main__":
    print(*interface(importlib.import_module(sys.argv[1])), sep="\n")
