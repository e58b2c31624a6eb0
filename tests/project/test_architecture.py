"""Imports run one way."""

import ast
import sys
from importlib.util import resolve_name

from tests.support import ROOT

BASE = "__init__ errors limits graph textfiles tables settings parallel cache writing"
# Each part may import from the layers before its own, and from itself.
LAYERS = [
    "runtime",
    BASE,
    "ir schemas",
    "lower",
    "catalogs emit samples",
    "generate validate conform compat",
    "export",
    "cli",
    "__main__",
]
LAYER_OF = {part: index for index, layer in enumerate(LAYERS) for part in layer.split()}


def imports(home):
    """Yield each module's path under ``home``, and each dotted name that it imports."""
    for path in sorted(home.rglob("*.py")):
        package = ".".join(path.parent.relative_to(home.parent).parts)
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            names = [
                alias.name
                for alias in getattr(node, "names", ())
                if isinstance(alias, ast.alias)
            ]
            if isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                names = [f"{module}.{name}" for name in names]
            yield from ((path.relative_to(home), name.split(".")) for name in names)


def test_the_toolkits_layers():
    for path, (top, *rest) in imports(ROOT / "generator/serdewire"):
        part = path.parts[0].removesuffix(".py")
        assert top not in ("agent_wire", "agent_protocols"), path
        if top == "serdewire" and rest[0] not in (part, "__version__"):
            both_are_base = {part, rest[0]} <= set(BASE.split())
            assert (
                both_are_base or LAYER_OF[rest[0]] < LAYER_OF[part]
            ), f"{path} imports {rest[0]}"


def test_the_bindings_and_protocols_stand_alone():
    for home in (ROOT / "generated/agent_wire", ROOT / "protocols/agent_protocols"):
        for path, (top, *_) in imports(home):
            assert top in {
                home.name,
                "agent_wire",
                *sys.stdlib_module_names,
            }, f"{path} imports {top}"


def test_the_toolkit_knows_no_particular_schema():
    for path in (ROOT / "generator").rglob("*.*"):
        if path.suffix in (".py", ".jinja2"):
            text = path.read_text("utf-8").lower()
            assert "peermessage" not in text and "elicitation" not in text, path
