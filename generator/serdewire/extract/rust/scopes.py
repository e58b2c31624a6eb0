"""What a type's name means where it stands in a string, as in ``from = "Raw"``.

rustdoc leaves such strings as they are, and drops a module's private imports.
"""

from __future__ import annotations

from dataclasses import replace

from .index import Index
from .model import Item, Type
from .syntax import parse_type


def named_in_attribute(index: Index, owner: Type, text: str) -> Type | None:
    """Return the type of the owner's crate that a path in one of its attributes means."""
    try:
        path = parse_type(text).path
    except ValueError:
        return None
    module = replace(owner, path=owner.path[:-1], args=())
    while path[1:] and path[0] in ("crate", "self", "super"):
        length = {"crate": 1, "self": len(module.path), "super": -1}[path[0]]
        module, path = replace(module, path=module.path[:length]), path[1:]
    if found := index.find(module, path):
        return found
    crate = index.crate(owner.package)
    fitting = [p for p in (crate.items if crate else ()) if p[-len(path) :] == path]
    return replace(module, path=fitting[0]) if len(fitting) == 1 else None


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
