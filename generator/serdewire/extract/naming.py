"""The name of each definition: its Rust name, with no more added than it takes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping

from ..common.graph import digest
from ..lower.names import pascal
from .rust.model import Type
from .rust.scopes import RustPath


def definition_names(
    types: Collection[Type], first: Collection[Type], generics: Collection[Type]
) -> dict[Type, str]:
    """Name each type. ``Page<Order>`` is PageOfOrder, and ``v1::Item`` may be V1Item.

    Those that come ``first`` are named as if there were no others. The ``generics``
    themselves are named without their parameters.
    """
    plain = _item_names(_items(first), {})
    names = _names(first, generics, plain, ())
    plain |= _item_names(_items(types) - plain.keys(), plain.values())
    others = [rust for rust in types if rust not in names and rust.kind != "parameter"]
    names |= _names(others, generics, plain, names.values())
    for parameter in sorted(rust for rust in types if rust.kind == "parameter"):
        name = parameter.name
        while name in names.values():
            name += "T"
        names[parameter] = name
    return names


def _items(types: Collection[Type]) -> set[RustPath]:
    return {part.path for rust in types for part in rust.walk() if part.kind == "named"}


def _names(
    types: Collection[Type],
    generics: Collection[Type],
    plain: Mapping[RustPath, str],
    taken: Collection[str],
) -> dict[Type, str]:
    def name(rust: Type) -> str:
        if rust.kind == "reference":
            return name(rust.args[0])
        if rust.kind == "named":
            own = plain[rust.path]
        else:
            own = pascal(rust.name or ("Unit" if not rust.args else rust.kind))
        args = [pascal(name(arg)) for arg in rust.args]
        return f"{own}Of{'And'.join(args)}" if args else own

    found = {t: plain[t.path] if t in generics else name(t) for t in types}
    counts = Counter([*found.values(), *taken])
    for rust, wanted in found.items():
        # Two versions of one crate, or a type that is itself called PageOfOrder.
        if counts[wanted] > 1 and (rust.args or taken or _has_twin(rust, types)):
            version = rust.package.rpartition("@")[2].rpartition("#")[2]
            found[rust] = f"{wanted}_{digest(str(rust), *rust.path, version)[:4]}"
    return found


def _has_twin(rust: Type, types: Collection[Type]) -> bool:
    return any(other.path == rust.path and other != rust for other in types)


def _item_names(
    paths: Collection[RustPath], taken: Collection[str]
) -> dict[RustPath, str]:
    """Put before the names that several types have as many modules as tell them apart."""
    lengths = dict.fromkeys(paths, 1)
    while True:
        names = {
            path: "".join(map(pascal, path[-length:-1])) + path[-1]
            for path, length in lengths.items()
        }
        counts = Counter([*names.values(), *taken])
        clashing = [p for p in paths if counts[names[p]] > 1 and lengths[p] < len(p)]
        # A name that has its modules already gives way to one that has none.
        longer = {names[path] for path in clashing if lengths[path] > 1}
        clashing = [p for p in clashing if lengths[p] > 1 or names[p] not in longer]
        if not clashing:
            return names
        for path in clashing:
            lengths[path] += 1
