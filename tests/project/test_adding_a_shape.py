"""mypy names each place that a new shape or rule must touch, and the manual lists those."""

import ast
import re
import shutil

import pytest

from tests.linting import run_tool
from tests.support import ROOT

# For each heading of the manual: the module, its union, and a new member with its base.
DUMMIES = {
    "Adding a shape": ("ir/shapes.py", "Shape", "DummyShape", "BaseShape"),
    "Adding a custom rule": ("ir/custom.py", "CustomRule", "DummyRule", "object"),
}


def function_at(path, line):
    """Return the dotted name of the class and function around a line."""
    return ".".join(
        node.name
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.ClassDef | ast.FunctionDef)
        and node.lineno <= line <= node.end_lineno
    )


def add_member(path, union, name, base):
    start = f"{union}: TypeAlias = (\n"
    member = f"class {name}({base}):\n    pass\n\n\n{start}    {name} |\n"
    if base != "object":
        member = f"from .base import {base}\n{member}"
    path.write_text(path.read_text("utf-8").replace(start, member), "utf-8")


@pytest.mark.slow
def test_mypy_names_the_places_that_the_manual_lists(here):
    home = shutil.copytree(ROOT / "generator/serdewire", here / "serdewire")
    for module, *member in DUMMIES.values():
        add_member(home / module, *member)
    report = run_tool(here, "mypy", "--strict", "serdewire").stdout
    errors = re.findall(r"^serdewire/(\S+):(\d+): error: (.*)", report, re.M)
    assert errors and all("Dummy" in message for *_, message in errors), report
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    for heading, (_, _, name, _) in DUMMIES.items():
        named = {
            (file, function_at(home / file, int(line)))
            for file, line, message in errors
            if name in message
        }
        section = page.partition(f"## {heading}\n")[2].partition("\n## ")[0]
        listed = re.findall(r"^\| `(\S+\.py)` \| `(\S+)` \|", section, re.M)
        assert named == set(listed), report
        assert 0 < len(named) <= 9
