"""Choosing the types to extract."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from ..errors import SerdewireError, suggest
from . import generics
from .rust.model import Type
from .rust.syntax import parse_type
from .translate import Translator, library

_WELL_KNOWN = {name: "std" for name in ("String", "Vec", "Option", "Box", "Result")}
_WELL_KNOWN |= {name: "std" for name in ("HashMap", "BTreeMap", "HashSet", "BTreeSet")}
_WELL_KNOWN |= {"Value": "serde_json"}


class Roots(NamedTuple):
    """``added`` are those of the ``types`` that are taken for the sake of generics.

    They give way to the others where a name is wanted twice.
    """

    types: list[Type]
    added: list[Type]


def public_types(
    translator: Translator, can_be_asked: Callable[[Type], bool] = lambda rust: True
) -> Roots:
    """Return every public type that serialises or deserialises.

    With a generic one come those of its uses in signatures and impls that can be asked.
    """
    index, found = translator.index, Roots([], [])
    exports = index.offered()
    for rust in sorted(exports, key=lambda each: exports[each]):
        item = index.item(rust)
        if item is None or item.serde.remote not in (None, "Self"):
            continue
        if item.kind == "enum" and not item.variants:  # It has no values.
            continue
        if None in item.parameters.values():
            generic = generics.generic_of(index, rust)
            if generic and translator.has_serde(generic):
                found.added.append(generic)
        elif item.kind != "alias":
            if translator.has_serde(rust):
                found.types.append(index.resolved(rust))
        elif not item.parameters and translator.has_serde(rust):
            found.types.append(rust)
    uses = filter(can_be_asked, generics.uses(translator, exports))
    found.added.extend(rust for rust in uses if rust not in found.types)
    return Roots([*found.types, *found.added], found.added)


def defined(translator: Translator, chosen: Roots) -> Roots:
    """Define these types, and return them with the generic of each use that they hold."""
    for rust in chosen.types:
        translator.define(rust)
    found = generics.define_generics(translator, chosen.types)
    further = [rust for rust in found if rust not in chosen.types]
    types = [*chosen.types, *further]
    needless = generics.needless(translator, types)
    return Roots(
        [rust for rust in types if rust not in needless],
        [rust for rust in (*chosen.added, *further) if rust not in needless],
    )


def named_type(translator: Translator, text: str) -> Type:
    """Return the type that ``--type`` names."""
    try:
        rust = _resolve(translator, parse_type(text), text)
    except ValueError:
        raise SerdewireError(
            text, "is not a Rust type, such as my_crate::Message"
        ) from None
    index = translator.index
    item = index.item(rust)
    if item is None:
        raise SerdewireError(text, "is not a struct, an enum or an alias of this crate")
    missing = [p for p, default in item.parameters.items() if default is None][
        len(rust.args) :
    ]
    if missing:
        message = (
            f"is generic; give its arguments, as in {rust.name}<{', '.join(missing)}>"
        )
        raise SerdewireError(text, message)
    if not translator.has_serde(rust):
        message = "neither serialises nor deserialises; does it need a feature?"
        raise SerdewireError(item.source, f"{text} {message}")
    return rust if item.kind == "alias" and not rust.args else index.resolved(rust)


def _resolve(translator: Translator, written: Type, text: str) -> Type:
    args = tuple(_resolve(translator, arg, text) for arg in written.args)
    if written.kind != "named":
        return replace(written, args=args)
    index, path = translator.index, written.path
    tops = [index.top(package) for package in index.roots]
    if path[1:] and path[0] in ("crate", *(top.name for top in tops)):
        tops, path = [top for top in tops if path[0] in (top.name, "crate")], path[1:]
    defined = [rust for top in tops for rust in index.defined_in(top.package)]
    fitting = sorted({found for top in tops if (found := index.find(top, path))})
    fitting = fitting or [rust for rust in defined if rust.path[-len(path) :] == path]
    if len(fitting) == 1:
        return replace(fitting[0], args=args)
    known = Type("named", (_WELL_KNOWN.get(written.name, path[0]), written.name), args)
    if not fitting and library.is_known(known):
        return known
    public = index.offered()
    names = [
        "::".join(public.get(rust, rust.path))
        for rust in fitting or defined
        if fitting or translator.has_serde(rust)
    ]
    if fitting:
        raise SerdewireError(
            text, f"could be any of {', '.join(names)}; name one in full"
        )
    advice = (
        suggest("::".join((tops[0].name, *path)), names)
        if names
        else "it has no serde types"
    )
    searched = "the workspace" if tops[1:] else tops[0].name
    raise SerdewireError(
        text, f"{searched} has no such type with these features; {advice}"
    )
