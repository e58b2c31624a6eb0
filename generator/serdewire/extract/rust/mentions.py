"""What a type's name means where it stands in a string, as in ``from = "Raw"``."""

from __future__ import annotations

from .index import Index
from .model import Item, Type
from .syntax import parse_type


def named_in_attribute(index: Index, owner: Type, text: str) -> Type | None:
    """Return the type that a path in one of the owner's attributes means.

    No further published crate is read for it.
    """
    crate = index.crate(owner.package)
    try:
        path = parse_type(text).path
    except ValueError:
        return None
    for package, meant in crate.scopes.meanings(owner.path[:-1], path) if crate else ():
        found = Type("named", meant, package=package)
        if index.is_at_hand(found) and index.item(found := index.defined(found)):
            return found
    return None


def converted_type(index: Index, owner: Type, item: Item, text: str) -> Type | None:
    """Return the type that ``from``, ``try_from`` or ``into`` names.

    The impl that the attribute needs has that type, as the compiler resolved it.
    """
    try:
        written = parse_type(text)
    except ValueError:
        return None
    others = list(dict.fromkeys(t for t in item.conversions if t.path != owner.path))
    for other in others:
        if _is_spelled(other, written, item):
            return other
    if not written.args and (found := named_in_attribute(index, owner, text)):
        return found
    return others[0] if len(others) == 1 else None


def _is_spelled(rust: Type, written: Type, item: Item) -> bool:
    if written.name in item.parameters:
        return True
    pairs = zip(rust.args, written.args, strict=False)
    return (rust.kind, rust.name) == (written.kind, written.name) and all(
        _is_spelled(argument, spelling, item) for argument, spelling in pairs
    )
