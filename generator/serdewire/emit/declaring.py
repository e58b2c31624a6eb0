"""The one adapter to datamodel-code-generator, which declares our classes.

It renames things silently, so every class that it writes is read back and compared
with its blueprint. One that differs is declared again under stand-in names, which
the template turns back into the real ones.
"""

from __future__ import annotations

import ast
import warnings
from collections import defaultdict
from typing import Any

from ..errors import SerdewireError
from .classes import Attribute, Blueprint
from .rendering import TEMPLATES

_SEPARATOR = "\n# next class\n"  # The first line of both templates.
_PLAIN_TYPES = {"str": "string", "int": "integer", "float": "number", "bool": "boolean"}


def declare(blueprints: list[Blueprint]) -> list[str]:
    """Return the source of each class."""
    sources: dict[str, str] = {}
    for disguised in (False, True):
        pending = [b for b in blueprints if b.name not in sources]
        try:
            text = _generate(pending, disguised) if pending else ""
        except Exception:  # It has no one error for the names that it cannot take.
            if disguised:
                raise
            continue
        sources |= _faithful(text, {b.name: b for b in pending})
    for blueprint in blueprints:
        if blueprint.name not in sources:
            message = (
                "datamodel-code-generator changed this class; install version 0.114"
            )
            raise SerdewireError(blueprint.name, message)
    return [sources[blueprint.name] for blueprint in blueprints]


def _generate(blueprints: list[Blueprint], disguised: bool) -> str:
    import datamodel_code_generator as library

    definitions = {}
    template_data: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    for index, blueprint in enumerate(blueprints):
        real = [blueprint.name, *(attribute.name for attribute in blueprint.attributes)]
        stand_ins = [f"Class{index}", *(f"name{n}" for n in range(len(real) - 1))]
        name, *members = stand_ins if disguised else real
        definitions[name] = _schema(blueprint, members, disguised)
        template_data[name] = {
            "spelled": dict(zip(stand_ins, real, strict=True)) if disguised else {},
            "doc": blueprint.doc,
            "base": blueprint.base,
            "hints": [_own_hint(a, disguised) for a in blueprint.attributes],
            "endings": [attribute.ending for attribute in blueprint.attributes],
        }
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        text = library.generate(
            # Under its usual name, the root would clash with a type called Model.
            {"title": "SerdewireRoot", "$defs": definitions},
            input_file_type=library.InputFileType.JsonSchema,
            output_model_type=library.DataModelType.DataclassesDataclass,
            target_python_version=library.PythonVersion.PY_311,
            formatters=[],
            skip_root_model=True,
            custom_class_name_generator=lambda name: name,
            custom_template_dir=TEMPLATES / "classes",
            extra_template_data=template_data,
            allow_remote_refs=False,
            disable_timestamp=True,
            use_standard_collections=True,
            use_union_operator=True,
            use_x_python_type_as_written=True,
        )
    return str(text)


def _own_hint(attribute: Attribute, disguised: bool) -> str:
    """Return the hint if the template must write it: the library drops module names."""
    return attribute.hint if disguised or "." in attribute.hint else ""


def _schema(
    blueprint: Blueprint, members: list[str], disguised: bool
) -> dict[str, Any]:
    """Return the flat schema of one class. All is required, so that nothing moves."""
    if blueprint.base:
        values = members if disguised else list(blueprint.values)
        kind = "string" if isinstance(values[0], str) else "integer"
        return {"type": kind, "enum": values, "x-enum-varnames": members}
    properties = {
        name: _property("str" if _own_hint(attribute, disguised) else attribute.hint)
        for name, attribute in zip(members, blueprint.attributes, strict=True)
    }
    return {
        "type": "object",
        "properties": properties,
        "required": members,
        "additionalProperties": False,
    }


def _property(hint: str) -> dict[str, str]:
    if hint in _PLAIN_TYPES:
        return {"type": _PLAIN_TYPES[hint]}
    # With no type beside it, a plain name in x-python-type is ignored.
    return {"type": "string", "x-python-type": hint}


def _faithful(text: str, blueprints: dict[str, Blueprint]) -> dict[str, str]:
    """Return the classes of ``text`` that are what their blueprints say."""
    found = {}
    for source in text.split(_SEPARATOR)[1:]:
        try:
            [cls] = ast.parse(source).body
        except (SyntaxError, ValueError):
            continue
        if isinstance(cls, ast.ClassDef) and cls.name in blueprints:
            wanted = [
                (a.name, _normal(a.hint)) for a in blueprints[cls.name].attributes
            ]
            if _attributes(cls) == wanted:
                found[cls.name] = source.rstrip() + "\n"
    return found


def _normal(expression: str) -> str:
    has_literal = '"' in expression
    return (
        ast.unparse(ast.parse(expression, mode="eval")) if has_literal else expression
    )


def _attributes(cls: ast.ClassDef) -> list[tuple[str, str]]:
    found = []
    for line in cls.body:
        if isinstance(line, ast.AnnAssign):
            found.append((ast.unparse(line.target), ast.unparse(line.annotation)))
        elif isinstance(line, ast.Assign):
            found.append((ast.unparse(line.targets[0]), ast.unparse(line.value)))
    return found
