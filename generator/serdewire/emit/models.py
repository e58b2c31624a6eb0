"""``models.py``: the enums, dataclasses and type aliases that users program against."""

from __future__ import annotations

import enum
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from .. import ir
from ..common import graph
from ..table.codecs import Codecs, StandIn
from . import literals, type_hints
from .formatting import formatted
from .rendering import render
from .type_hints import Schema

_BUILTINS = frozenset({"bool", "int", "float", "str", "list", "tuple", "dict"})
_LONGEST_UNION = 100  # Python's compiler recurses once for each ``|``.


class Line(NamedTuple):
    """One statement, and the docstring that follows it."""

    code: str
    doc: str = ""


class Class(NamedTuple):
    head: str
    lines: list[Line]


def schemas(catalog: ir.Catalog) -> dict[str, list[Schema]]:
    """Return the normalised schema of each annotation, by the type that holds it."""
    found = {}
    for name, declaration in catalog.declarations.items():
        if declaration.is_class:
            shapes = [_attribute_shape(field) for field in declaration.fields]
            extra = declaration.struct and declaration.struct.extra
            shapes += [extra] if extra else []
            found[name] = [type_hints.normalised(catalog, shape) for shape in shapes]
        elif not isinstance(declaration.shape, ir.UnitEnum):
            schema = type_hints.normalised(catalog, declaration.shape)
            is_long = len(schema.get("anyOf", ())) > _LONGEST_UNION
            found[name] = schema["anyOf"] if is_long else [schema]
    return found


def _attribute_shape(field: ir.Field) -> ir.Shape:
    return ir.Option(field.shape) if field.presence.missing == "none" else field.shape


def module(codecs: Codecs, derived: Mapping[str, list[str]]) -> str:
    """Return the source, given the annotations that were derived from ``schemas``."""
    declarations = codecs.catalog.declarations.values()
    # Enums come first, since defaults use their members.
    classes = [
        _enum(d, d.shape, codecs.catalog.python.members[d.name])
        for d in declarations
        if isinstance(d.shape, ir.UnitEnum)
    ]
    classes += [
        _dataclass(codecs, d, derived[d.name]) for d in declarations if d.is_class
    ]
    aliases = list(_aliases(codecs.catalog, derived))
    code = [cls.head.partition('"')[0] for cls in classes]
    code += [line.code for cls in classes for line in cls.lines]
    # An alias may be written in quotes, so its annotation is looked at as it was derived.
    code += [line.code for line in aliases] + [" ".join(h) for h in derived.values()]
    used = literals.names_in("\n".join(code))
    return render("models.py", classes=classes, aliases=aliases, used=used)


def _head(header: str, doc: str, fallback: str) -> str:
    docstring = literals.docstring(doc, 4) or literals.docstring(fallback, 4)
    return formatted(f"{header}\n{docstring}")


def _line(code: str, doc: str, indent: int = 4) -> Line:
    return Line(formatted(code, indent), literals.docstring(doc, indent))


def _enum(
    declaration: ir.Declaration, shape: ir.UnitEnum, members: Mapping[ir.Scalar, str]
) -> Class:
    base = "enum.StrEnum" if isinstance(shape.values[0], str) else "enum.IntEnum"
    header = f"class {shape.name}({'_runtime.OpenEnum' if shape.is_open else base}):"
    lines = [
        _line(f"{members[value]} = {literals.value(value)}", doc)
        for value, doc in zip(shape.values, shape.docs, strict=True)
    ]
    return Class(_head(header, declaration.doc, f"The values of {shape.name}."), lines)


def _dataclass(codecs: Codecs, declaration: ir.Declaration, hints: list[str]) -> Class:
    name = declaration.name
    attributes = codecs.catalog.python.attributes.get(name, {})
    if hidden := _BUILTINS.intersection(attributes.values()):
        hints = [type_hints.with_builtins_qualified(hint, hidden) for hint in hints]
    lines = []
    for field, hint in zip(declaration.fields, hints, strict=False):
        if field.is_tag:
            ending = f"typing.ClassVar[{hint}] = {literals.value(field.tag_value)}"
        else:
            ending = hint + _default(codecs, field, name)
        lines.append(_line(f"{attributes[field.key]}: {ending}", field.doc))
    if declaration.struct and declaration.struct.extra:
        code = f"extra: {hints[-1]}{_factory('{}')}"
        lines.append(_line(code, "Every key that no field takes."))
    header = "@dataclasses.dataclass(slots=True, kw_only=True)\n"
    header += f"class {name}(_runtime.Model):"
    return Class(_head(header, declaration.doc, f"A value of {name}."), lines)


def _default(codecs: Codecs, field: ir.Field, owner: str) -> str:
    """Return a field's default as source. It is what the decoder gives for a missing key."""
    if field.presence.missing != "default":
        return " = None" if field.presence.missing == "none" else ""
    value = codecs.decode(field.shape, owner, field.presence.default)
    source = literals.value(value, _instance)
    if isinstance(value, str | int | float) and getattr(value, "is_known", True):
        return f" = {source}"
    if isinstance(value, dict | list) and value:
        # mypy would infer a narrower type for the literal than a union allows.
        shapes = map(codecs.catalog.resolve, codecs.catalog.resolve(field.shape).walk())
        if any(isinstance(shape, ir.Json | ir.Enum) for shape in shapes):
            source = f"typing.cast(typing.Any, {source})"
    return _factory(source)


def _factory(source: str) -> str:
    return f" = dataclasses.field(default_factory=lambda: {source})"


def _instance(value: Any) -> str | None:
    """Return the source of an enum member or a dataclass, and None for other values."""
    cls = type(value).__name__
    if isinstance(value, enum.Enum):
        is_known = getattr(value, "is_known", True)
        return (
            f"{cls}.{value.name}"
            if is_known
            else f"{cls}({literals.value(value.value)})"
        )
    if isinstance(value, StandIn):
        arguments = (
            f"{k}={literals.value(v, _instance)}" for k, v in vars(value).items()
        )
        return f"{cls}({', '.join(arguments)})"
    return None


def _aliases(catalog: ir.Catalog, derived: Mapping[str, list[str]]) -> Iterator[Line]:
    """Yield each alias after those that it names outside a container."""
    pending = {name: None for name in derived if not catalog[name].is_class}
    groups = graph.components(
        pending, lambda name: [u for u in catalog.bare_uses(name) if u in pending]
    )
    for [name] in groups:
        hints = [type_hints.with_forward_references(h, pending) for h in derived[name]]
        hint = f"typing.Union[{', '.join(hints)}]" if hints[1:] else hints[0]
        yield _line(f"{name}: typing.TypeAlias = {hint}", catalog[name].doc, 0)
        del pending[name]
