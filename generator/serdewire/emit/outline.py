"""A module of the runtime as a list of statements, of which some can be left out."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, cast

from .literals import WIDTH

_Import = ast.Import | ast.ImportFrom
_Block = ast.FunctionDef | ast.ClassDef


class Name(NamedTuple):
    """A name at the top level of a module of the runtime."""

    module: str
    name: str


class Entry(NamedTuple):
    """An entry of an ``OnDemand`` table. Its key is a string, or the name of a class."""

    key: str | Name
    uses: frozenset[Name]
    lines: range


@dataclass
class Statement:
    """``lines`` count from 0, and take in the comment above it and the docstring below."""

    node: ast.stmt
    lines: range
    defines: list[str]
    uses: frozenset[Name] = frozenset()
    entries: list[Entry] = field(default_factory=list)


class Outline:
    """Says what each statement defines and uses, and writes the module with fewer of them."""

    def __init__(self, module: str, source: str) -> None:
        self._module, self._lines = module, source.splitlines()
        tree = ast.parse(source)
        docstring, *nodes = tree.body
        self._docstring = self._lines[: docstring.end_lineno]
        self.imported = dict(_relative_imports(tree))
        self.statements: list[Statement] = []
        for node in nodes:
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                last = self.statements[-1]
                last.lines = range(last.lines.start, _lines_of(node).stop)
            else:
                self.statements.append(self._statement(node))

    def _statement(self, node: ast.stmt) -> Statement:
        start = min(
            part.lineno for part in (node, *getattr(node, "decorator_list", ()))
        )
        while self._lines[start - 2].startswith("#"):
            start -= 1
        made = Statement(node, range(start - 1, _lines_of(node).stop), _defined(node))
        match node:
            case ast.AnnAssign(
                annotation=ast.Subscript(value=ast.Name("OnDemand")),
                value=ast.Dict(keys, values),
            ):
                made.uses = self._uses(node.annotation)
                pairs = zip(keys, values, strict=True)
                made.entries = [self._entry(k, value) for k, value in pairs if k]
            case ast.Import() | ast.ImportFrom():
                pass  # Each of its names is followed alone, through ``imported``.
            case _:
                made.uses = self._uses(node)
        return made

    def _entry(self, key: ast.expr, value: ast.expr) -> Entry:
        uses = self._uses(key) | self._uses(value)
        lines = range(key.lineno - 1, _lines_of(value).stop)
        match key:
            case ast.Attribute(ast.Name(module), name):
                return Entry(Name(module, name), uses, lines)
            case ast.Name(name):
                return Entry(self.imported[name], uses, lines)
        return Entry(ast.literal_eval(key), uses, lines)

    def _uses(self, tree: ast.AST) -> frozenset[Name]:
        found = set()
        for node in ast.walk(tree):
            if isinstance(node, ast.Name):
                found.add(Name(self._module, node.id))
            elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
                if self.imported.get(node.value.id) == Name("__init__", node.value.id):
                    found.add(Name(node.value.id, node.attr))
        return frozenset(found)

    def source(self, names: Collection[str], entries: Collection[Entry]) -> str:
        """Write the statements that define some names, with only some entries of tables."""
        lines, previous = list(self._docstring), None
        for statement in self.statements:
            node = statement.node
            kept = [n for n in statement.defines if n in names or n == "annotations"]
            if statement.defines == ["__all__"]:
                listed = ast.literal_eval(cast(ast.Assign, node).value)
                quoted = [f'"{name}"' for name in listed if name in names]
                text = f"__all__ = [{_column(quoted)}]"
            elif not kept:
                continue
            elif isinstance(node, ast.ImportFrom):
                text = _import_from(node, kept)
            else:
                text = self._text(statement, entries)
            lines += [*[""] * self._blank_lines(previous, statement), text]
            previous = statement
        return "\n".join([*lines, ""])

    def _text(self, statement: Statement, entries: Collection[Entry]) -> str:
        unused = {n for e in statement.entries if e not in entries for n in e.lines}
        text = "\n".join(self._lines[n] for n in statement.lines if n not in unused)
        return text.replace("= {\n}", "= {}")

    def _blank_lines(self, above: Statement | None, below: Statement) -> int:
        """Return how many blank lines black wants between two statements."""
        if isinstance(below.node, _Block) or (above and isinstance(above.node, _Block)):
            return 2
        if above is None or "" in self._lines[above.lines.stop : below.lines.start]:
            return 1
        return 0


def _lines_of(node: ast.stmt | ast.expr) -> range:
    return range(node.lineno - 1, node.end_lineno or node.lineno)


def _relative_imports(tree: ast.Module) -> Iterator[tuple[str, Name]]:
    """Yield each name that comes from another module, also inside a function."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.level:
            for alias in node.names:
                yield alias.asname or alias.name, Name(
                    node.module or "__init__", alias.name
                )


def _defined(node: ast.stmt) -> list[str]:
    if isinstance(node, _Block):
        return [node.name]
    if isinstance(node, _Import):
        return [alias.asname or alias.name for alias in node.names]
    if isinstance(node, ast.Try | ast.If):
        return [name for inner in node.body for name in _defined(inner)]
    # A statement of any other kind would define nothing, and so never be copied.
    assert isinstance(node, ast.Assign | ast.AnnAssign), ast.unparse(node)
    target = node.targets[0] if isinstance(node, ast.Assign) else node.target
    return [part.id for part in ast.walk(target) if isinstance(part, ast.Name)]


def _import_from(node: ast.ImportFrom, names: list[str]) -> str:
    start = f"from {'.' * node.level}{node.module or ''} import "
    aliases = [ast.unparse(a) for a in node.names if (a.asname or a.name) in names]
    line = start + ", ".join(aliases)
    return line if len(line) <= WIDTH else f"{start}({_column(aliases)})"


def _column(items: list[str]) -> str:
    return "\n" + "".join(f"    {item},\n" for item in items) if items else ""
