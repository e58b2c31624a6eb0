"""What each dataclass, enum and alias of ``models.py`` says."""

from __future__ import annotations

from typing import NamedTuple

from .. import graph, ir
from . import literals
from .hints import Hints
from .rendering import Piece, macros


class Attribute(NamedTuple):
    """A field and its annotation, or a member and its value. ``ending`` follows that."""

    name: str
    hint: str
    ending: str


class Blueprint(NamedTuple):
    """One class. An enum has a ``base`` and ``values``."""

    name: str
    doc: str
    attributes: tuple[Attribute, ...]
    base: str = ""
    values: tuple[ir.Scalar, ...] = ()


def blueprints(catalog: ir.Catalog) -> list[Blueprint]:
    """Return the classes: enums first, since defaults use their members."""
    enums, classes = [], []
    for name, declaration in catalog.declarations.items():
        shape = declaration.shape
        doc = literals.docstring(declaration.doc, 4)
        if isinstance(shape, ir.Enum):
            enums.append(_enum(shape, doc or f'    """The values of {name}."""'))
        elif declaration.is_class:
            fields = (
                _fields(catalog, shape.body) if isinstance(shape, ir.Struct) else ()
            )
            doc = doc or f'    """A value of {name}."""'
            classes.append(Blueprint(name, doc, fields))
    return enums + classes


def _documented(ending: str, doc: str) -> str:
    docstring = literals.docstring(doc, 4)
    return f"{ending}\n{docstring}" if docstring else ending


def _enum(shape: ir.Enum, doc: str) -> Blueprint:
    members = tuple(
        Attribute(name, literals.value(value), _documented("", text))
        for name, value, text in zip(
            shape.members, shape.values, shape.docs, strict=True
        )
    )
    base = "enum.StrEnum" if isinstance(shape.values[0], str) else "enum.IntEnum"
    base = "_runtime.OpenEnum" if shape.is_open else base
    return Blueprint(shape.name, doc, members, base, shape.values)


def _fields(catalog: ir.Catalog, struct: ir.Struct) -> tuple[Attribute, ...]:
    hints = Hints(catalog, hidden={field.name for field in struct.fields})
    fields = [
        Attribute(
            field.name,
            hints.of_field(field),
            _documented(_default(catalog, field), field.doc),
        )
        for field in struct.fields
    ]
    if struct.extra:
        ending = _documented(_factory("{}"), "Every key that no field takes.")
        fields.append(Attribute("extra", hints.of(struct.extra), ending))
    return tuple(fields)


def _default(catalog: ir.Catalog, field: ir.Field) -> str:
    if field.is_tag and isinstance(field.shape, ir.Constant):
        return f" = {literals.value(field.shape.values[0])}"
    if field.missing == "default" and field.default:
        value = field.default.value
        is_shared = isinstance(value, str | int | float) or (
            isinstance(value, ir.Member) and value.name is not None
        )
        spelled = literals.value(value)
        shapes = catalog.resolve(field.shape).walk()
        if isinstance(value, dict | list) and value:
            # mypy would infer a narrower type for the literal than a union allows.
            if any(isinstance(catalog.resolve(s), ir.Json | ir.Choice) for s in shapes):
                spelled = f"typing.cast(typing.Any, {spelled})"
        return f" = {spelled}" if is_shared else _factory(spelled)
    return " = None" if field.missing == "none" else ""


def _factory(value: str) -> str:
    return f" = dataclasses.field(default_factory=lambda: {value})"


def aliases(catalog: ir.Catalog) -> list[Piece]:
    """Return the type aliases, each after those that it names outside a container."""
    later = {
        name: None
        for name, declaration in catalog.declarations.items()
        if not declaration.is_class and not isinstance(declaration.shape, ir.Enum)
    }
    groups = graph.components(
        later, lambda n: [u for u in catalog.bare_uses(n) if u in later]
    )
    hints, pieces = Hints(catalog, later=later), []
    for [name] in groups:
        hint, doc = hints.of(catalog[name].shape), catalog[name].doc
        pieces.append(Piece(macros("package").alias(name, hint, doc)))
        del later[name]
    return pieces
