"""The one adapter to datamodel-code-generator, which derives every type annotation.

It is given a normalised schema that is built from the IR: a class whose fields have
every type that a package needs. The library renames whatever it finds awkward, so that
schema calls our types ``T0``, ``T1`` and so on, and their names are put back afterwards.
"""

from __future__ import annotations

import ast
import json
import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any, TypeAlias, assert_never

from .. import ir
from ..errors import SerdewireError
from . import literals

Schema: TypeAlias = dict[str, Any]

_DEFINITIONS = "#/$defs/"
_NULL: Schema = {"type": "null"}
_FIELD = re.compile(r"^    f\d+: (.*)", re.MULTILINE)
_OWN_TYPE = re.compile(r"\bF\d")  # The library names its own types for their field.
_STRING_OR_NAME = re.compile(rf"{literals.STRING_LITERAL.pattern}|(?<![\w.])[^\W\d]\w*")
_FORMATS: dict[ir.LibraryKind, str] = {
    "DateTime": "date-time",
    "NaiveDateTime": "date-time",
    "Date": "date",
    "Time": "time",
    "Duration": "duration",
    "Uuid": "uuid",
    "Decimal": "decimal",
    "Base64": "binary",
}
_KEY_TYPES = {
    "integer": "int",
    "number": "float",
    "string": "str",
    "binary": "bytes",
    "date-time": "datetime.datetime",
    "date": "datetime.date",
    "time": "datetime.time",
    "uuid": "uuid.UUID",
    "decimal": "decimal.Decimal",
}
# The library imports these by name, where one of our types might take that name.
_QUALIFIED = {
    **{name: f"datetime.{name}" for name in ("datetime", "date", "time", "timedelta")},
    **{"UUID": "uuid.UUID", "Decimal": "decimal.Decimal", "Literal": "typing.Literal"},
}
_MODULES = ("datetime", "decimal", "uuid")
HIDEABLE = frozenset(
    {"bool", "bytes", "dict", "float", "int", "list", "set", "str", "tuple", *_MODULES}
)
"""The names in annotations that a field of the same name would hide."""


def _named(python: str) -> Schema:
    """Refer to a type by its Python spelling, which ``derive`` turns into a real ``$ref``."""
    return {"$ref": python}


_SIMPLE: dict[type, Schema] = {
    ir.Json: _named("Json"),
    ir.Null: _NULL,
    ir.Bool: {"type": "boolean"},
    ir.Int: {"type": "integer"},
    ir.Float: {"type": "number"},
    ir.Str: {"type": "string"},
}


def normalised(catalog: ir.Catalog, shape: ir.Shape) -> Schema:
    """Return a schema that says no more than a shape's Python type does."""
    match shape:
        case ir.Ref():
            is_null = isinstance(catalog.resolve(shape), ir.Null)
            return _NULL if is_null else _named(shape.name)
        case ir.Custom():
            return normalised(catalog, shape.inner)
        case ir.Struct() | ir.DataVariant() | ir.UnitEnum() | ir.UnitVariant():
            return _named(shape.name)
        case ir.Json() | ir.Null() | ir.Bool() | ir.Int() | ir.Float() | ir.Str():
            return _SIMPLE[type(shape)]
        case ir.LibraryType():
            return _library_type(shape, catalog.rich_types)
        case ir.Literal():
            return {"enum": list(shape.values)}
        case ir.Option():
            inner = normalised(catalog, shape.inner)
            is_open = catalog.generics.is_open(shape.inner)
            has_null = catalog.takes_null(shape.inner) and not is_open
            return inner if has_null else _union([inner, _NULL])
        case ir.Enum():
            return _union([normalised(catalog, leaf) for leaf in shape.leaves()])
        case ir.List():
            array = {
                "type": "array",
                "items": _unnamed(normalised(catalog, shape.item)),
            }
            return array | {"uniqueItems": catalog.is_python_set(shape)}
        case ir.Tuple():
            return _tuple([normalised(catalog, item) for item in shape.items])
        case ir.Map():
            return _map(catalog, shape)
    assert_never(shape)


def _tuple(items: list[Schema]) -> Schema:
    if not items:
        return _named("tuple[()]")  # The library would write tuple[Any].
    length = {"minItems": len(items), "maxItems": len(items)}
    items = list(map(_unnamed, items))
    return {"type": "array", "prefixItems": items, "items": False, **length}


def _map(catalog: ir.Catalog, shape: ir.Map) -> Schema:
    value = normalised(catalog, shape.value)
    if shape.matching:
        value = _union([normalised(catalog, shape.matching[1]), value])
    keys = _keys(catalog, shape.key) if shape.has_typed_keys else {}
    return {"type": "object", "additionalProperties": value, **keys}


def _unnamed(item: Schema) -> Schema:
    """The library names an array that is an item of a tuple or a set, unless it is a branch."""
    return {"anyOf": [item]} if item.get("type") == "array" else item


def _library_type(shape: ir.LibraryType, is_rich: bool) -> Schema:
    kind = shape.type.kind
    if kind == "RawValue":
        return _named("_runtime.RawJson")
    if not is_rich:
        return {"type": "string"}
    if kind == "DisplayFromStr":
        return {"type": "number" if shape.type.number.startswith("f") else "integer"}
    return {"type": "string", "format": _FORMATS[kind]}


def _keys(catalog: ir.Catalog, key: ir.Shape) -> Schema:
    """The library takes every key for a string, unless it is given a ``$ref``."""
    schema = normalised(catalog, key)
    if "$ref" not in schema:
        schema = _named(_KEY_TYPES[schema.get("format") or schema["type"]])
    return {"propertyNames": schema}


def or_unset(schema: Schema) -> Schema:
    return _union([schema, _named("_runtime.Unset")])


def _union(schemas: list[Schema]) -> Schema:
    """Return one flat ``anyOf`` without repeats, with one ``Literal`` and with null last."""
    flat = [option for schema in schemas for option in schema.get("anyOf", [schema])]
    values = {repr(v): v for option in flat for v in option.get("enum", ())}
    flat = [{"enum": [*values.values()]} if "enum" in o else o for o in flat]
    options = sorted({repr(o): o for o in flat}.values(), key=lambda o: o == _NULL)
    return options[0] if len(options) == 1 else {"anyOf": options}


def derive(schemas: Sequence[Schema]) -> list[str]:
    """Return the annotation for each normalised schema.

    Most schemas differ only in the types that they name, and the library is slow. So it
    sees one of each form.
    """
    forms = list(map(_form, schemas))
    distinct = list(dict.fromkeys(form for form, _ in forms))
    most_names = max((len(names) for _, names in forms), default=0)
    found = _annotations(list(map(json.loads, distinct)), most_names)
    by_form = dict(zip(distinct, found, strict=True))
    return [_respelled(by_form[form], names | _QUALIFIED) for form, names in forms]


def _form(schema: Schema) -> tuple[str, dict[str, str]]:
    """Return a schema as text with neutral names, and the type that each stands for."""
    neutral: dict[str, str] = {}

    def with_real_refs(value: Any) -> Any:
        if isinstance(value, list):
            return [with_real_refs(item) for item in value]
        if not isinstance(value, dict):
            return value
        if "$ref" in value:
            name = neutral.setdefault(value["$ref"], f"T{len(neutral)}")
            return {"$ref": _DEFINITIONS + name}
        return {key: with_real_refs(item) for key, item in value.items()}

    text = json.dumps(with_real_refs(schema))
    return text, {name: python for python, name in neutral.items()}


def _annotations(schemas: Sequence[Schema], names: int) -> list[str]:
    """Run the library on schemas that refer to so many neutral names."""
    import datamodel_code_generator as library

    fields = {f"f{n}": schema for n, schema in enumerate(schemas)}
    # Only the names of our types matter here, so any small definition will do.
    definitions = {f"T{n}": {"type": "string", "enum": [f"T{n}"]} for n in range(names)}
    source = library.generate(
        {"properties": fields, "required": list(fields), "$defs": definitions},
        input_file_type=library.InputFileType.JsonSchema,
        output_model_type=library.DataModelType.DataclassesDataclass,
        target_python_version=library.PythonVersion.PY_311,
        formatters=[],
        allow_remote_refs=False,
        enum_field_as_literal=library.LiteralType.All,
        use_standard_collections=True,
        use_tuple_for_fixed_items=True,
        use_union_operator=True,
        use_unique_items_as_set=True,
        use_standard_primitive_types=True,
        output_datetime_class=library.DatetimeClassType.Datetime,
    )
    found: list[str] = _FIELD.findall(str(source))
    if len(found) != len(schemas):
        message = "datamodel-code-generator left out a field; install version 0.114"
        raise SerdewireError("", message)
    if _OWN_TYPE.search(literals.STRING_LITERAL.sub("", "\n".join(found))):
        message = "datamodel-code-generator made up a type; install version 0.114"
        raise SerdewireError("", message)
    return found


def _respelled(annotation: str, names: Mapping[str, str]) -> str:
    def respell(match: re.Match[str]) -> str:
        if match[0][0] in "'\"":
            return literals.string(ast.literal_eval(match[0]))
        return names.get(match[0], match[0])

    return _STRING_OR_NAME.sub(respell, annotation)


def with_hidden_names(annotation: str, hidden: Collection[str]) -> str:
    """Write ``builtins.str`` or ``_uuid.UUID`` where a field is called ``str`` or ``uuid``."""
    names = {n: f"_{n}" if n in _MODULES else f"builtins.{n}" for n in hidden}
    return renamed(annotation, names)


def names_of(annotation: str) -> list[str]:
    """Return the names and the string literals in an annotation."""
    return _STRING_OR_NAME.findall(annotation)


def renamed(annotation: str, names: Mapping[str, str]) -> str:
    return _STRING_OR_NAME.sub(lambda match: names.get(match[0], match[0]), annotation)


def with_forward_references(annotation: str, undefined: Collection[str]) -> str:
    """Quote each type argument that names an alias which is not defined yet."""
    if not any(name in undefined for name in _STRING_OR_NAME.findall(annotation)):
        return annotation

    def respell(node: ast.expr) -> str:
        if isinstance(node, ast.BinOp):
            return f"{respell(node.left)} | {respell(node.right)}"
        if not isinstance(node, ast.Subscript) or not is_undefined(node):
            return text(node)
        arguments = (
            node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        )
        texts = [
            literals.string(text(a)) if is_undefined(a) else text(a) for a in arguments
        ]
        return f"{text(node.value)}[{', '.join(texts)}]"

    def text(node: ast.expr) -> str:
        return ast.get_source_segment(annotation, node) or ""

    def is_undefined(node: ast.expr) -> bool:
        return any(
            isinstance(n, ast.Name) and n.id in undefined for n in ast.walk(node)
        )

    return respell(ast.parse(annotation, mode="eval").body)
