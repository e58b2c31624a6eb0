"""What the page says of constants and generics."""

from __future__ import annotations

from collections.abc import Iterable

from markupsafe import Markup

from ... import ir
from .choices import Value
from .markup import anchor, code, listing, literal, prose, sentence
from .type_words import words


def constant_values(owner: str, constants: Iterable[ir.NamedValue]) -> list[Value]:
    """``owner`` is the type or the module that has the constants in Python."""
    return [
        Value(
            anchor(owner, constant.name),
            Markup("{} = {}").format(code(constant.name), literal(constant.value)),
            f"{owner}.{constant.name}",
            prose(constant.doc),
            constant.is_deprecated,
        )
        for constant in constants
    ]


def declared_notes(catalog: ir.Catalog, name: str) -> list[Markup]:
    generics, notes = catalog.generics, []
    if name in catalog.constants.flags:
        notes.append(sentence("These are flags, and a value may combine several."))
    elif name in catalog.constants.of:
        notes.append(sentence("Other values than these are valid too."))
    if name in generics.parameters:
        notes.append(sentence("This is a parameter, for which each use puts a type."))
    if name in generics.of:
        parameters = (words(ir.Ref(parameter)) for parameter in generics.of[name])
        notes.append(sentence("It is generic in {}.", listing(parameters, "and")))
    if (instance := generics.instances.get(name)) and instance.arguments:
        arguments = listing(map(words, instance.arguments), "and")
        notes.append(
            sentence("It is {} of {}.", words(ir.Ref(instance.generic)), arguments)
        )
    return notes
