"""The files of a generated package that only list its types, or are copied into it."""

from __future__ import annotations

import json
import re

from .. import ir
from ..common.writing import MARKER
from . import runtime_copy
from .rendering import render

_DIGITS = re.compile(r"\d+")


def with_supporting_files(
    catalog: ir.Catalog, models: str, table: str
) -> dict[str, str]:
    """Return the text of each file by name, given that of the models and of the table."""
    exported = sorted(catalog.declarations, key=_import_order)
    from_runtime = _runtime_names(catalog)
    code = {
        "__init__.py": render("__init__.py", names=exported, from_runtime=from_runtime),
        "_shapes.py": table,
        "codecs.py": render("codecs.py", names=catalog.names),
        "fixtures.py": render("fixtures.py"),
        "models.py": models,
    }
    copied = runtime_copy.files("\n".join(code.values()), [*from_runtime, "Json"])
    return code | copied | {"_schema.json": _bundle(catalog), "py.typed": ""}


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


def _import_order(name: str) -> tuple[bool, str, str]:
    """Sort as isort does, so that linters leave the import alone."""
    padded = _DIGITS.sub(lambda digits: digits[0].zfill(20), name.lower())
    return not (name.isupper() and len(name) > 1), padded, name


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
