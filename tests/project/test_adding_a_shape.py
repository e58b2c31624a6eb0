"""mypy names each place that a new shape must touch, and the manual lists those."""

import ast
import re
import shutil

import pytest

from tests.linting import run_tool
from tests.support import ROOT

UNION = "Shape: TypeAlias = (\n"
DUMMY = f"class Dummy(_Shape):\n    pass\n\n\n{UNION}    Dummy |\n"


def function_at(path, line):
    """Return the dotted name of the class and function around a line."""
    return ".".join(
        node.name
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.ClassDef | ast.FunctionDef)
        and node.lineno <= line <= node.end_lineno
    )


@pytest.mark.slow
def test_mypy_names_the_places_that_the_manual_lists(here):
    home = shutil.copytree(ROOT / "generator/serdewire", here / "serdewire")
    shapes = home / "ir/shapes.py"
    shapes.write_text(shapes.read_text("utf-8").replace(UNION, DUMMY), "utf-8")
    report = run_tool(here, "mypy", "--strict", "serdewire").stdout
    named = {
        (file, function_at(home / file, int(line)))
        for file, line in re.findall(r"^serdewire/(\S+):(\d+): error", report, re.M)
    }
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    section = page.partition("## Adding a shape")[2].partition("\n## ")[0]
    listed = re.findall(r"^\| `(\S+\.py)` \| `(\S+)` \|", section, re.M)
    assert named == set(listed), report
    assert 0 < len(named) <= 8
