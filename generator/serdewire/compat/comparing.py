"""Comparing two sets of schemas, step by step."""

from __future__ import annotations

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from .. import ir
from ..common.limits import guarding_depth
from ..common.textfiles import label
from ..errors import Notice, Place, SerdewireError, suggest
from ..lower.catalogs import LoadedSchemas, load_schemas
from ..schemas.files import linked_folders, schema_files_in
from ..schemas.lines import Lines
from ..settings import DiffSettings, Settings
from .findings import RULES, Finding, LocatedFinding
from .pairing.types import pair_types
from .proving.changes import Changes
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
        changes = Changes(routes, pairs)
    found = changes.findings
    wire_places = {(item.finding.file, item.finding.pointer) for item in found}
    reach = Reach(routes.old.catalog, routes.new.catalog, pairs)
    repeats = reach.repeats([item.finding for item in found])
    found = [item for index, item in enumerate(found) if index not in repeats]
    found += [
        LocatedFinding(finding, is_new)
        for finding, is_new in source_findings(old, new, changes.renamed, types)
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
        finding = replace(finding, types=(*holders, *users), roles=finding.roles or own)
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
