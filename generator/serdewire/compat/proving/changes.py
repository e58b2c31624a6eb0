"""The findings of all the types that have changed, in each way that a message travels."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ... import ir
from ...common import graph
from ..findings import LocatedFinding
from ..roles import REQUEST
from ..routes.omissions import with_omissions
from ..routes.parts import Routes
from .directions import Direction


class Changes:
    """Compares the types in ``pairs``, which maps each old name to the new one.

    ``renamed`` has the new name of each type that the comparison found under another.
    """

    def __init__(self, routes: Routes, pairs: dict[str, str]) -> None:
        self._routes, self._pairs = routes, pairs
        old, new = routes.old.catalog, routes.new.catalog
        self._changed = _changed(old, new, pairs)
        self._edited = {
            a for a in self._changed if old.schema_of(a) != new.schema_of(pairs[a])
        }
        self.renamed: dict[str, str] = {}
        self.findings: list[LocatedFinding] = []
        for direction in ("backward", "forward"):
            said: set[object] = set()
            for batch in self._by_way(direction):
                # What holds in several ways of travelling is reported once.
                self.findings += [item for item in batch if _key(item) not in said]
                said.update(map(_key, batch))

    def _by_way(self, direction: str) -> Iterator[list[LocatedFinding]]:
        routes, pairs = self._routes, self._pairs
        writer, reader = routes.old.catalog, routes.new.catalog
        names = [name for name in self._changed if routes.is_compared(name, direction)]
        edited = self._edited.intersection(names)
        if direction == "forward":
            names, edited = [pairs[n] for n in names], {pairs[n] for n in edited}
            writer, reader, pairs = reader, writer, {b: a for a, b in pairs.items()}
        parts = routes.old.parts | routes.new.parts
        ways = _writer_reader_pairs(writer, reader)
        for ours, theirs in ways:
            comparer = Direction(direction, ours, theirs, pairs, parts)
            yield comparer.findings(names, edited)
            if direction == "backward":
                self.renamed = comparer.structure.renamed | self.renamed
        bodies = (name for name, role in routes.roles() if role == REQUEST)
        sent = set(graph.reachable(bodies, lambda name: writer[name].refers_to))
        if requests := [name for name in names if name in sent]:
            client, server = ways[-1]
            comparer = Direction(
                direction, with_omissions(client), server, pairs, parts
            )
            yield [
                LocatedFinding(replace(finding, roles=(REQUEST,)), is_new)
                for finding, is_new in comparer.findings(requests, edited=set())
                if finding.kind == "wire"
            ]


def _key(item: LocatedFinding) -> object:
    finding = item.finding
    return finding.rule, finding.holders, finding.file, finding.pointer


def _changed(old: ir.Catalog, new: ir.Catalog, pairs: dict[str, str]) -> list[str]:
    """Return the old names of the types that differ, if only in a type that they use."""
    # Fingerprints leave out readOnly and writeOnly, so those are compared separately.
    asymmetric = [c.users_of(set(c.asymmetric)) for c in (old, new)]

    def is_changed(a: str, b: str) -> bool:
        if old.fingerprints[a] != new.fingerprints[b]:
            return True
        is_asymmetric = a in asymmetric[0] or b in asymmetric[1]
        return is_asymmetric and _field_directions(old, a) != _field_directions(new, b)

    return [a for a, b in pairs.items() if is_changed(a, b)]


def _field_directions(catalog: ir.Catalog, name: str) -> list[tuple[str, bool, bool]]:
    """Return the key and the skips of each field that a type holds, at any depth."""
    fields = (
        f for n in graph.reachable([name], catalog.uses) for f in catalog[n].fields
    )
    return [(field.key, field.skip_serializing, field.is_ignored) for field in fields]


def _writer_reader_pairs(
    writer: ir.Catalog, reader: ir.Catalog
) -> list[tuple[ir.Catalog, ir.Catalog]]:
    """Return the writer and reader of each way that a message can travel.

    With one-way fields, a message from Rust differs from a message to Rust, which
    comes last. ``request_views`` changes what Python asks of its user, and not what
    a message means, so it plays no part.
    """
    writer, reader = map(ir.views.without_request_views, (writer, reader))
    if not (writer.asymmetric or reader.asymmetric):
        return [(writer, reader)]
    return [
        (ir.views.as_rust_writes(writer), ir.views.as_python_receives(reader)),
        (ir.views.as_python_sends(writer), ir.views.as_rust_reads(reader)),
    ]
