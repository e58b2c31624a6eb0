"""Comparing two sets of schemas, step by step."""

from __future__ import annotations

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from .. import ir
from ..common import graph
from ..common.limits import guarding_depth
from ..common.textfiles import label
from ..errors import Notice, Place, SerdewireError, suggest
from ..lower.catalogs import LoadedSchemas, load_schemas
from ..schemas.files import linked_folders, schema_files_in
from ..schemas.lines import Lines
from ..settings import DiffSettings, Settings
from .findings import RULES, Finding, LocatedFinding
from .pairing.types import pair_types
from .proving.directions import Direction
from .reporting.reach import Reach
from .reporting.roots import removed_roots
from .reporting.source import source_findings
from .revisions.history import History
from .roles import ROLES, Role, globs_of, roles_in, stated_roles
from .routes.parts import Routes
from .verdicts import Comparison, judge


def diff(
    settings: Settings, old: Sequence[Path] = (), *, against: str | None = None
) -> Comparison:
    """Compare the schemas ``old``, or those at a git ref, with the settings' own."""
    if bool(old) == (against is not None):
        raise SerdewireError("", "give either the old schemas or a git ref")
    for waiver in settings.diff.waivers:
        if waiver.rule and waiver.rule not in RULES:
            message = f"a waiver names the rule {waiver.rule!r}; {suggest(waiver.rule, RULES)}"
            raise SerdewireError(label(settings.file) if settings.file else "", message)
    new = load_schemas(settings.required_schemas(), settings, with_routes=True)
    if against is None:
        before = load_schemas(list(map(Path, old)), settings, with_routes=True)
        return _compare(before, new, settings, [])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        history = History(settings, against, folder, new.schemas.files.values())
        return _compare(history.load(), new, settings, history.notices)


def _compare(
    old: LoadedSchemas, new: LoadedSchemas, settings: Settings, notices: list[Notice]
) -> Comparison:
    with guarding_depth(""):
        routes = Routes(old, new)
    notices = [
        *notices,
        *routes.notices,
        *_unsearched_links(settings.required_schemas(), routes.new.catalog),
        *_idle_settings(
            settings, {*routes.old.generated.names, *routes.new.generated.names}
        ),
    ]
    return judge(_findings(routes, settings.diff), settings.diff, notices)


def _idle_settings(settings: Settings, names: set[str]) -> list[Notice]:
    """Warn of the globs of requests and responses that have no effect."""
    place, found = Place(label(settings.file) if settings.file else ""), []
    for glob, role in globs_of(settings.diff):
        if not settings.diff.deploy:
            return [Notice(place, f"diff.{role}s has no effect without diff.deploy")]
        if not any(fnmatchcase(name, glob) for name in names):
            message = f"{glob!r} in diff.{role}s matches no type"
            found.append(Notice(place, f"{message}; {suggest(glob, sorted(names))}"))
    return found


def _unsearched_links(sources: Sequence[Path], catalog: ir.Catalog) -> list[Notice]:
    """Name the linked folders that the search for schemas passes over."""
    read = {path.resolve() for path in catalog.files.values()}
    message = "is a link to a folder, so it is not searched; list it as a schema"
    return [
        Notice(Place(label(link)), message)
        for source in sources
        for link in linked_folders(source)
        if any(file.resolve() not in read for file in schema_files_in(link))
    ]


def _findings(routes: Routes, settings: DiffSettings) -> list[Finding]:
    old, new = routes.old.generated, routes.new.generated
    types = pair_types(old, new, routes.bodies())
    pairs = types | {name: name for name in routes.parts}
    with guarding_depth(""):
        found, renamed = _wire_findings(routes, pairs)
    wire_places = {(item.finding.file, item.finding.pointer) for item in found}
    reach = Reach(routes.old.catalog, routes.new.catalog, pairs)
    repeats = reach.repeats([item.finding for item in found])
    found = [item for index, item in enumerate(found) if index not in repeats]
    found += [
        LocatedFinding(finding, is_new)
        for finding, is_new in source_findings(old, new, renamed, types)
        if finding.rule != "attribute-changed"
        or (finding.file, finding.pointer) not in wire_places
    ]
    gone = removed_roots(old, {*types, *routes.vouched_for})
    found += [LocatedFinding(finding, is_new=False) for finding in gone]
    roles = _roles(routes, pairs, settings)
    located = list(routes.findings)
    for finding, is_new in found:
        holders = finding.holders
        travelling = holders if finding.direction else ()
        users = sorted(reach.of(travelling).difference(holders))
        own = tuple(r for r in ROLES if any(r in roles[name] for name in travelling))
        finding = replace(finding, types=(*holders, *users), roles=own)
        located.append(LocatedFinding(routes.named_in(finding), is_new))
    lines = Lines(old.files), Lines(new.files)
    placed = [
        replace(f, line=lines[is_new].of(f.file, f.pointer)) for f, is_new in located
    ]
    return sorted(placed, key=lambda f: (f.type, f.pointer, f.direction or "~", f.rule))


def _roles(
    routes: Routes, pairs: dict[str, str], settings: DiffSettings
) -> dict[str, set[Role]]:
    """Return the roles that each paired type has in either version, by its new name."""
    before, after = (
        [*side.routed, *routes.roles(), *stated_roles(settings, side.generated.names)]
        for side in (routes.old, routes.new)
    )
    # What is stated of one version holds for the other, which may be an export or have other names.
    old_names = {b: a for a, b in pairs.items()}
    old = roles_in(
        routes.old.catalog,
        before + [(old_names[n], r) for n, r in after if n in old_names],
    )
    new = roles_in(
        routes.new.catalog, after + [(pairs[n], r) for n, r in before if n in pairs]
    )
    return {b: old[a] | new[b] for a, b in pairs.items()}


def _wire_findings(
    routes: Routes, pairs: dict[str, str]
) -> tuple[list[LocatedFinding], dict[str, str]]:
    """Return the findings of both directions, and the new name of each renamed type."""
    old, new = routes.old.catalog, routes.new.catalog
    # Fingerprints leave out readOnly and writeOnly, so those are compared separately.
    asymmetric = [c.users_of(set(c.asymmetric)) for c in (old, new)]

    def is_changed(a: str, b: str) -> bool:
        if old.fingerprints[a] != new.fingerprints[b]:
            return True
        is_asymmetric = a in asymmetric[0] or b in asymmetric[1]
        return is_asymmetric and _field_directions(old, a) != _field_directions(new, b)

    changed = {a: b for a, b in pairs.items() if is_changed(a, b)}
    edited = {a: b for a, b in changed.items() if old.schema_of(a) != new.schema_of(b)}
    found: dict[tuple[object, ...], LocatedFinding] = {}
    renamed: dict[str, str] = {}
    for name, writer, reader in (("backward", old, new), ("forward", new, old)):
        names = [n for n in changed if routes.is_compared(n, name)]
        for ours, theirs in _writer_reader_pairs(writer, reader):
            direction = Direction(
                name, ours, theirs, pairs, routes.old.parts | routes.new.parts
            )
            earlier = {key[:-1] for key in found}
            for item in direction.findings(names, edited.keys() & names):
                f = item.finding
                key = name, f.rule, f.holders, f.file, f.pointer
                # What holds both for messages from Rust and to Rust is reported once.
                if key not in earlier:
                    found[*key, repr(f)] = item
            if name == "backward":
                renamed = direction.structure.renamed | renamed
        pairs, changed, edited = (
            {b: a for a, b in names.items()} for names in (pairs, changed, edited)
        )
    return list(found.values()), renamed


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

    With one-way fields, a message from Rust differs from a message to Rust.
    """
    if not (writer.asymmetric or reader.asymmetric):
        return [(writer, reader)]
    return [
        (ir.views.as_rust_writes(writer), ir.views.as_python_receives(reader)),
        (ir.views.as_python_sends(writer), ir.views.as_rust_reads(reader)),
    ]
