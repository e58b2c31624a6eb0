"""Generic types: their uses in a crate, and the generic that each use belongs to.

A generic is translated like a use whose arguments are its own parameters. To the compiled
crate, each parameter is ``serde_json::Value``.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from ..common import graph
from .rust.index import Index
from .rust.model import Type
from .translate import Translator
from .translate.drafts import annotate, references

_OWNED = {"str": "String", "slice": "Vec"}


def uses(translator: Translator, offered: Collection[Type]) -> list[Type]:
    """Return the uses of the ``offered`` generics in signatures, impls and aliases.

    A use is passed over if one of its arguments is a private type of a library.
    """
    index, found = translator.index, set()

    def is_offered(part: Type) -> bool:
        is_own = part.kind == "named" and part.package in index.roots
        return not is_own or replace(part, args=()) in offered

    for package in index.roots:
        crate = index.crate(package)
        for written in crate.uses if crate else ():
            for part in _parts(index, _owned(written)):
                if part.args and replace(part, args=()) in offered:
                    found.add(index.resolved(part))
    return [
        rust
        for rust in sorted(found)
        if all(_is_concrete(part) and is_offered(part) for part in rust.walk())
        and index.instance(rust).serde.remote in (None, "Self")
        and translator.has_serde(rust)
    ]


def _parts(index: Index, rust: Type) -> Iterator[Type]:
    """Yield a type and all inside it, seeing through the aliases of crates that are read."""
    is_at_hand = index.is_at_hand(replace(rust, args=()))
    item = index.item(rust) if is_at_hand else None
    if item and item.kind == "alias":
        yield from _parts(index, index.instance(rust).target)
    elif not rust.is_too_deep:
        yield from [rust] if item else []
        for arg in rust.args:
            yield from _parts(index, arg)


def _owned(rust: Type) -> Type:
    """Return a type without references, which a signature has only to spare a copy."""
    if rust.kind != "reference":
        return replace(rust, args=tuple(map(_owned, rust.args)))
    held = _owned(rust.args[0])
    name = _OWNED.get(held.name if held.kind == "primitive" else held.kind)
    return Type("named", ("std", name), held.args) if name else held


def _is_concrete(rust: Type) -> bool:
    if rust.kind == "constant":
        return rust.value is not None
    return rust.kind not in ("parameter", "opaque")


def generic_of(index: Index, rust: Type) -> Type | None:
    """Return the generic of a struct or an enum, if it has parameters."""
    item = index.item(rust)
    if item is None or item.kind == "alias" or not item.parameters:
        return None
    return replace(rust, args=tuple(Type("parameter", (p,)) for p in item.parameters))


def define_generics(translator: Translator, roots: Iterable[Type]) -> list[Type]:
    """Define the generic of each use that these types hold, and return those."""
    found: dict[Type, None] = {}

    def needs(rust: Type) -> list[Type]:
        held = references(translator.definitions[rust])
        generic = generic_of(translator.index, rust)
        if generic is None or not translator.index.instance(rust).is_derived:
            return held
        translator.define(generic)
        found[generic] = None
        return [*held, generic]

    graph.reachable(roots, needs)
    return list(found)


def needless(translator: Translator, roots: Iterable[Type]) -> set[Type]:
    """Return the generics that Rust cannot be asked about, and whose uses say all there is."""
    index, definitions = translator.index, translator.definitions
    held = graph.reachable(roots, lambda rust: references(definitions[rust]))
    used = {generic_of(index, rust) for rust in held if not rust.is_generic}
    return {
        rust
        for rust in held
        if rust in used and not index.instance(rust).takes_any_json
        if not (_parameters(translator, rust) and _has_one_layout(translator, rust))
    }


def link(translator: Translator, used: Collection[Type]) -> None:
    """Give each generic among these types its parameters, and each use its generic."""
    definitions = translator.definitions
    for rust in used:
        generic = generic_of(translator.index, rust)
        if generic is None or generic not in used:
            continue
        parameters = _parameters(translator, generic)
        if rust == generic:
            annotate(definitions[rust], parameters=parameters)
        elif parameters and _has_one_layout(translator, generic):
            annotate(definitions[rust], instance_of=generic)


def _parameters(translator: Translator, generic: Type) -> list[Type]:
    """Return the parameters that show in JSON. Associated types come after Rust's own."""
    held = _held(translator, generic)
    own = [arg for arg in generic.args if arg in held]
    return own + [rust for rust in held if rust.kind == "parameter" and rust not in own]


def _held(translator: Translator, generic: Type) -> list[Type]:
    return graph.reachable([generic], lambda t: references(translator.definitions[t]))


def _has_one_layout(translator: Translator, generic: Type) -> bool:
    """Tell whether all uses of a generic differ only in the places of its parameters."""
    return translator.index.instance(generic).is_derived and not any(
        rust in translator.shaped_by_arguments for rust in _held(translator, generic)
    )
