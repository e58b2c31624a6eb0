"""``models.py``: the enums, dataclasses and type aliases that users program against."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from .. import ir
from ..common import graph
from ..table.codecs import Codecs
from . import literals, type_hints
from .defaults import default_argument, factory_argument
from .formatting import formatted
from .rendering import render
from .type_hints import Schema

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
            found[name] = [
                _attribute(catalog, declaration, f) for f in declaration.fields
            ]
            if extra := declaration.struct and declaration.struct.extra:
                found[name].append(type_hints.normalised(catalog, extra))
        elif _is_alias(declaration):
            schema = type_hints.normalised(catalog, declaration.shape)
            is_long = len(schema.get("anyOf", ())) > _LONGEST_UNION
            found[name] = schema["anyOf"] if is_long else [schema]
    return found


def _attribute(catalog: ir.Catalog, owner: ir.Declaration, field: ir.Field) -> Schema:
    presence = field.presence
    may_be_none = "none" in (presence.missing, presence.skip) or _is_grouped(
        owner, field
    )
    may_be_none &= (owner.name, field.key) not in catalog.python.never_none
    shape = ir.Option(field.shape) if may_be_none else field.shape
    schema = type_hints.normalised(catalog, shape)
    return type_hints.or_unset(schema) if presence.missing == "unset" else schema


def _is_grouped(owner: ir.Declaration, field: ir.Field) -> bool:
    """Tell whether a field belongs to a flattened Option, which may be None as a whole."""
    return bool(owner.struct and owner.struct.group_of(field.key))


def module(codecs: Codecs, derived: Mapping[str, list[str]]) -> str:
    """Return the source, given the annotations that were derived from ``schemas``."""
    declarations = codecs.catalog.declarations.values()
    # Enums come first, since defaults use their members.
    classes = [
        _enum(d, d.shape.plain, codecs.catalog.python)
        for d in declarations
        if isinstance(d.shape.plain, ir.UnitEnum)
    ]
    classes += [
        _dataclass(codecs, d, derived[d.name]) for d in declarations if d.is_class
    ]
    aliases = list(_aliases(codecs.catalog, derived))
    code = [cls.head.partition('"')[0] for cls in classes]
    code += [line.code for cls in classes for line in cls.lines]
    # An alias may be written in quotes, so its annotation is looked at as it was derived.
    code += [line.code for line in aliases]
    code += [" ".join(derived[d.name]) for d in declarations if _is_alias(d)]
    used = literals.names_in("\n".join(code))
    return render("models.py", classes=classes, aliases=aliases, used=used)


def _is_alias(declaration: ir.Declaration) -> bool:
    return not declaration.is_class and not isinstance(
        declaration.shape.plain, ir.UnitEnum
    )


def _head(header: str, doc: str, fallback: str) -> str:
    docstring = literals.docstring(doc, 4) or literals.docstring(fallback, 4)
    return formatted(f"{header}\n{docstring}")


def _line(code: str, doc: str, indent: int = 4) -> Line:
    return Line(formatted(code, indent), literals.docstring(doc, indent))


def _enum(
    declaration: ir.Declaration, shape: ir.UnitEnum, python: ir.PythonNames
) -> Class:
    base = "enum.StrEnum" if isinstance(shape.values[0], str) else "enum.IntEnum"
    header = f"class {shape.name}({'_runtime.OpenEnum' if shape.is_open else base}):"
    lines = [
        _line(f"{python.members[shape.name][value]} = {literals.value(value)}", doc)
        for value, doc in zip(shape.values, shape.docs, strict=True)
    ]
    lines += [
        _line(f"{alias} = {literals.value(value)}", "")
        for value, alias in python.member_aliases[shape.name].items()
    ]
    doc = declaration.doc.strip() or f"The values of {shape.name}."
    return Class(_head(header, doc, ""), lines)


def _dataclass(codecs: Codecs, declaration: ir.Declaration, hints: list[str]) -> Class:
    name = declaration.name
    attributes = codecs.catalog.python.attributes.get(name, {})
    if hidden := type_hints.HIDEABLE.intersection(attributes.values()):
        hints = [type_hints.with_hidden_names(hint, hidden) for hint in hints]
    lines = []
    for field, hint in zip(declaration.fields, hints, strict=False):
        if field.is_tag:
            ending = f"typing.ClassVar[{hint}] = {literals.value(field.tag_value)}"
        else:
            ending = hint + _assignment(codecs, declaration, field)
        lines.append(_line(f"{attributes[field.key]}: {ending}", field.doc))
    if declaration.struct and declaration.struct.extra:
        factory = factory_argument(codecs.catalog, name, "dict")
        code = f"extra: {hints[-1]} = dataclasses.field({factory})"
        lines.append(_line(code, "Every key that no field takes."))
    frozen = "frozen=True, " if codecs.catalog.frozen else ""
    header = f"@dataclasses.dataclass({frozen}slots=True, kw_only=True)\n"
    header += f"class {name}(_runtime.Model):"
    return Class(_head(header, declaration.doc, f"A value of {name}."), lines)


def _assignment(codecs: Codecs, owner: ir.Declaration, field: ir.Field) -> str:
    """Return what follows a field's annotation: its default, and whether it is shown."""
    presence, arguments = field.presence, []
    if presence.missing == "unset":
        arguments = ["default=_runtime.UNSET"]
    elif _is_grouped(owner, field):
        arguments = ["default=None"]
    elif presence.missing == "default":
        arguments = [default_argument(codecs, field, owner.name)]
    elif presence.missing == "none":
        arguments = [] if codecs.catalog.must_be_given(field) else ["default=None"]
    if field.skip_serializing:
        arguments.append("repr=False")
    if len(arguments) == 1 and arguments[0].startswith("default="):
        return f" = {arguments[0].removeprefix('default=')}"
    return f" = dataclasses.field({', '.join(arguments)})" if arguments else ""


def _aliases(catalog: ir.Catalog, derived: Mapping[str, list[str]]) -> Iterator[Line]:
    """Yield each alias after those that it names outside a container."""
    pending = {name: None for name in derived if not catalog[name].is_class}
    groups = graph.components(
        pending, lambda name: [u for u in catalog.bare_uses(name) if u in pending]
    )
    for [name] in groups:
        hints = [type_hints.with_forward_references(h, pending) for h in derived[name]]
        hint = f"typing.Union[{', '.join(hints)}]" if hints[1:] else hints[0]
        code = f"{name}: typing.TypeAlias = {hint}"
        if name in catalog.newtypes:
            code = f'{name} = typing.NewType("{name}", {hint})'
        line = _line(code, catalog[name].doc, 0)
        if hints[1:]:  # ruff would have us write this union with ``|``.
            line = line._replace(code=line.code.replace("\n", "  # noqa: UP007\n", 1))
        yield line
        del pending[name]
