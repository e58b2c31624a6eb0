"""Which new named type each old one has become."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Set
from functools import cache, partial
from pathlib import Path

from ... import ir
from ..leaves import are_different_variants, selectors_of
from .files import renamed_files


def pair_types(
    old: ir.Catalog, new: ir.Catalog, bodies: Mapping[str, list[str]]
) -> dict[str, str]:
    """Match old types to new ones, by the strongest evidence first, and one to one.

    ``bodies`` has the successors of each inline body of a route, so those need no guess.
    """
    pairs: dict[str, str] = {}
    free = dict.fromkeys(new.names)
    by_fingerprint: dict[str, list[str]] = {}
    by_location: dict[tuple[str, str], list[str]] = {}
    for name in new.names:
        by_fingerprint.setdefault(new.fingerprints[name], []).append(name)
        by_location.setdefault(_location(new[name]), []).append(name)
    inner_old, inner_new = _inner_types(old), _inner_types(new)
    new_members = cache(partial(_member_names, new))

    def match(candidates: Callable[[str], Iterable[str]]) -> None:
        for name in (name for name in old.names if name not in pairs):
            if counterpart := next((c for c in candidates(name) if c in free), None):
                pairs[name] = counterpart
                del free[counterpart]

    def copies(name: str) -> list[str]:
        return by_fingerprint.get(old.fingerprints[name], [])

    def only_root(name: str) -> list[str]:
        if not old[name].is_root:
            return []
        roots = [other for other in free if new[other].is_root]
        lost = [
            other for other in old.names if old[other].is_root and other not in pairs
        ]
        return roots if lost == [name] and len(roots) == 1 else []

    def prefixed(name: str) -> list[str]:
        """Find a type that got its file's name as a prefix, since another took its name."""
        if name not in new.declarations or _location(new[name]) == _location(old[name]):
            return []
        others = by_location.get(_location(old[name]), ())
        return [other for other in others if other.endswith(name)]

    def alike(name: str) -> list[str]:
        """Find the types that share most of its keys or variants, the closest first."""
        tags, ours = selectors_of(old, old[name].shape), _member_names(old, name)
        shares = {other: _share(ours, new_members(other)) for other in free}
        found = [
            other
            for other, share in shares.items()
            if share > 0.5
            and not are_different_variants(tags, selectors_of(new, new[other].shape))
        ]
        return sorted(found, key=lambda other: -shares[other])

    match(prefixed)
    match(lambda name: [name] if name in copies(name) else [])
    # schemars numbers the instances of a generic type by first use, so names move.
    # This is allowed only for types that others use, since those users are compared.
    match(lambda n: [c for c in copies(n) if n in inner_old and c in inner_new])
    match(lambda name: [name])
    match(lambda name: bodies[name] if name in bodies else copies(name))
    match(lambda name: [] if name in bodies else only_root(name))
    match(lambda name: [] if name in bodies else alike(name))
    return pairs | _renamed_roots(old, new, {*pairs, *bodies}, set(pairs.values()))


def _renamed_roots(
    old: ir.Catalog, new: ir.Catalog, settled: set[str], taken: set[str]
) -> dict[str, str]:
    """Pair the roots that are left over, by finding the files that were renamed."""
    before, after = _roots_by_file(old, settled), _roots_by_file(new, taken)
    return {before[a]: after[b] for a, b in renamed_files(before, after).items()}


def _roots_by_file(catalog: ir.Catalog, taken: Collection[str]) -> dict[Path, str]:
    return {
        catalog.files[catalog[name].place.file]: name
        for name in catalog.names
        if catalog[name].is_root and name not in taken
    }


def _location(declaration: ir.Declaration) -> tuple[str, str]:
    """Return a type's file name and pointer. Folders and git refs differ by side."""
    file = declaration.place.file.rpartition(":")[2]
    return Path(file).name, declaration.place.pointer


def _inner_types(catalog: ir.Catalog) -> set[str]:
    names = catalog.declarations
    used = {other for name in names for other in catalog.uses(name) if other != name}
    return {name for name in used if not catalog[name].is_root}


def _member_names(catalog: ir.Catalog, name: str) -> set[tuple[str, object]]:
    """Return the keys of a struct, or the names that an enum's variants have on the wire."""
    shape = catalog[name].shape.plain
    if isinstance(shape, ir.UnitEnum):
        return {("variant", value) for value in shape.values}
    if isinstance(shape, ir.Enum):
        return {("variant", v.key) for v in shape.variants if v.key is not None}
    return {("key", field.key) for field in catalog[name].fields}


def _share(a: Set[object], b: Set[object]) -> float:
    """Return the part of all members that both sets have."""
    return len(a & b) / len(a | b) if a else 0
