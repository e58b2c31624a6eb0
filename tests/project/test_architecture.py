"""Imports run one way."""

import ast
import sys
from importlib.util import resolve_name

import agent_wire
from serdewire import logs
from serdewire.common.graph import reachable
from tests.support import ROOT

# Each part may import from the layers before its own, and from itself.
LAYERS = [
    "runtime",
    "__init__ errors logs",
    "common",
    "settings ir rust",
    "schemas",
    "table",
    "lower",
    "emit samples",
    "probing",
    "extract",
    "generate validate conform compat",
    "export learn",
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
        if path.as_posix() == "conform/__init__.py" and rest[:1] == ["learn"]:
            continue  # It offers ``learn`` under its earlier name, on first use.
        if top == "serdewire" and rest[0] not in (part, "__version__"):
            assert LAYER_OF[rest[0]] < LAYER_OF[part], f"{path} imports {rest[0]}"


def test_the_bindings_stand_alone():
    for path, (top, *rest) in imports(ROOT / "generated/agent_wire"):
        if [top, *rest] == ["typing_extensions", "TypeForm"]:
            continue  # Only type checkers import it.
        if (path.name, top) == ("strategies.py", "hypothesis"):
            continue
        assert top in {"agent_wire", *sys.stdlib_module_names}, f"{path} imports {top}"


def test_the_protocols_import_nothing_private():
    public = {f"agent_wire.{name}" for name in agent_wire.__all__}
    public |= {f"serdewire.logs.{name}" for name in logs.__all__}
    for path, parts in imports(ROOT / "protocols/agent_protocols"):
        is_own = parts[0] in {"agent_protocols", *sys.stdlib_module_names}
        assert is_own or ".".join(parts) in public, f"{path} imports {parts}"


def test_the_runtime_holds_only_what_bindings_import():
    uses = {}
    for path, parts in imports(ROOT / "generated/agent_wire"):
        if parts[:2] == ["agent_wire", "_runtime"] and parts[2:]:
            uses.setdefault(path.stem if path.parts[1:] else "", set()).add(parts[2])
    copy = ROOT / "generated/agent_wire/_runtime"
    modules = {path.stem for path in copy.glob("*.py")}
    assert "times" not in modules  # No field of these bindings is a date or a time.
    imported = reachable(["", "__init__"], lambda name: uses.get(name, ()))
    assert modules <= set(imported)


def test_only_the_command_line_sets_the_recursion_limit():
    setters = [
        path.name
        for home in ("generator", "generated", "protocols")
        for path in (ROOT / home).rglob("*.py")
        if "setrecursionlimit" in path.read_text("utf-8")
    ]
    assert setters == ["commands.py"]


def test_the_toolkit_knows_no_particular_schema():
    for path in (ROOT / "generator").rglob("*.*"):
        if path.suffix in (".py", ".jinja2"):
            text = path.read_text("utf-8").lower()
            assert "peermessage" not in text and "elicitation" not in text, path
