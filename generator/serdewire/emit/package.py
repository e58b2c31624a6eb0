"""The files of a generated package that only list its types, or are copied into it."""

from __future__ import annotations

import json
import re

from .. import ir
from ..common.writing import MARKER
from ..runtime.python_types import LIBRARY_SCALARS
from ..schemas.dialects import walk
from ..table.codec_options import source_keepers
from . import constants, literals, runtime_copy
from .rendering import render

# A package has to name its own deprecated classes. Only their users should hear of it.
_MAY_NAME_DEPRECATED = (
    "# mypy: disable-error-code=deprecated\n# pyright: reportDeprecated=false\n"
)


def with_supporting_files(
    catalog: ir.Catalog, models: str, table: str
) -> dict[str, str]:
    """Return the text of each file by name, given that of the models and of the table."""
    parameters = catalog.generics.parameters
    exported = sorted(catalog.declarations.keys() - parameters, key=_import_order)
    modules = ["base", "codecs", "fixtures"]
    if catalog.constants.free:
        modules = sorted([*modules, "constants"])
    from_runtime = _runtime_names(catalog)
    public = sorted([*exported, *from_runtime, *modules], key=literals.export_order)
    code = {
        "__init__.py": render(
            "__init__.py",
            names=exported,
            from_runtime=from_runtime,
            public=public,
            modules=modules,
        ),
        "_shapes.py": table,
        "base.py": render("base.py"),
        "codecs.py": _codecs(catalog),
        "fixtures.py": render("fixtures.py"),
        "models.py": models,
        "strategies.py": render("strategies.py"),
    }
    if "@_runtime.deprecated(" in models:
        for name in ("__init__.py", "_shapes.py", "codecs.py", "models.py"):
            code[name] = code[name].replace("\n", f"\n{_MAY_NAME_DEPRECATED}", 1)
    if catalog.constants.free:
        code["constants.py"] = constants.module(catalog)
    copied = runtime_copy.files("\n".join(code.values()), _words(catalog, models))
    data = {
        ".gitattributes": render("gitattributes"),
        "_schema.json": _bundle(catalog),
        "py.typed": "",
    }
    return code | copied | data


def _codecs(catalog: ir.Catalog) -> str:
    generics = catalog.generics
    names = tuple(name for name in catalog.names if name not in generics.parameters)
    arguments = {
        name: f"[{', '.join('typing.Any' for _ in own)}]"
        for name, own in generics.of.items()
    }
    return render("codecs.py", names=names, arguments=arguments)


def _runtime_names(catalog: ir.Catalog) -> list[str]:
    """Return what the package exports of its runtime, leaving out what no type needs."""
    names = ["DecodeError", "EncodeError", "Json", "Violation"]
    for declaration in catalog.declarations.values():
        if any(field.presence.missing == "unset" for field in declaration.fields):
            names += ["UNSET", "Unset"]
        used = (s for s in declaration.shape.walk() if isinstance(s, ir.LibraryType))
        if any(shape.type.kind == "RawValue" for shape in used):
            names.append("RawJson")
    return sorted(set(names) - catalog.declarations.keys(), key=_import_order)


def _words(catalog: ir.Catalog, models: str) -> set[str]:
    """Return the keywords, formats, settings and classes that the runtime may look up."""
    words = {"$ref"}  # The validator refers to the schemas of an inline class.
    for schema in walk(catalog.bundle):
        words.update(schema, [schema.get("format", "")])
    # A generic type may be given any argument, also one that no field has.
    is_open = bool(catalog.generics.of)
    used = set(re.findall(r"(?:datetime|decimal|uuid)\.\w+", models))
    words.update(name for name in LIBRARY_SCALARS if is_open or name in used)
    if catalog.lossless:
        words.add("lossless")
    elif "decimal.Decimal" in words or source_keepers(catalog):
        words.add("keep_source")
    return words


def _import_order(name: str) -> tuple[bool, str, str]:
    """Sort as isort does, so that linters leave the import alone."""
    return not literals.is_constant_name(name), literals.padded(name.lower()), name


def _bundle(catalog: ir.Catalog) -> str:
    """Write the validators' schema with a line for each type, which keeps diffs local."""
    parts = [f'{{"$comment": "{MARKER}"']
    for key, value in catalog.bundle.items():
        text = json.dumps(value)
        if isinstance(value, dict) and value:
            lines = (f"  {json.dumps(k)}: {json.dumps(v)}" for k, v in value.items())
            text = "{\n" + ",\n".join(lines) + "\n }"
        parts.append(f" {json.dumps(key)}: {text}")
    return ",\n".join(parts) + "\n}\n"
