"""The root types that are gone, so that nothing was compared with them."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from ... import ir
from ...common import graph
from ..findings import Finding


def removed_roots(old: ir.Catalog, compared: Collection[str]) -> Iterator[Finding]:
    """Yield a finding for each old root that is not among the ``compared`` types.

    Any other type is compared where it is used, whatever it is called now.
    """
    for name in _roots(old):
        if name not in compared:
            yield Finding(
                rule="root-removed",
                direction=None,
                type=name,
                holders=(name,),
                file=old[name].place.file,
                pointer=old[name].place.pointer,
                message=f"no new type matches {name}, so its messages may have no reader",
            )


def _roots(catalog: ir.Catalog) -> list[str]:
    """Return the roots of the files, and the types that only their own cycle refers to."""

    def targets(name: str) -> tuple[str, ...]:
        return catalog[name].refers_to

    entries = [name for name in catalog.names if catalog[name].is_root]
    for group in graph.components(catalog.names, targets):
        entries += {t for name in group for t in targets(name)}.difference(group)
    used = set(graph.reachable(entries, targets))
    return [name for name in catalog.names if catalog[name].is_root or name not in used]
