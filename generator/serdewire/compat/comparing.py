"""Comparing two sets of schemas, and deciding what fails the build."""

from __future__ import annotations

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from .. import ir
from ..common import graph
from ..common.limits import guarding_depth
from ..common.textfiles import label
from ..errors import Notice, Place, SerdewireError, suggest
from ..lower.catalogs import load_catalog
from ..schemas.files import linked_folders, schema_files_in
from ..schemas.lines import Lines
from ..settings import DiffSettings, Settings, Waiver
from .findings import RULES, Finding
from .pairing.types import pair_renamed_roots, pair_types
from .proving.directions import Direction, LocatedFinding
from .reporting.reach import Reach
from .reporting.roots import removed_roots
from .reporting.source import source_findings
from .revisions.history import History


@dataclass(frozen=True)
class Comparison:
    """What ``diff`` found.

    ``failures`` are the findings that the settings do not let pass. ``notices`` name the
    schemas that had nothing to be compared with.
    """

    findings: list[Finding]
    failures: list[Finding]
    unused_waivers: list[Waiver]
    notices: list[Notice] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return not self.failures


def diff(
    settings: Settings, old: Sequence[Path] = (), *, against: str | None = None
) -> Comparison:
    """Compare the schemas ``old``, or those at a git ref, with the settings' own."""
    if bool(old) == (against is not None):
        raise SerdewireError("", "give either the old schemas or a git ref")
    for waiver in settings.diff.waivers:
        if waiver.rule not in RULES:
            message = f"a waiver names the rule {waiver.rule!r}; {suggest(waiver.rule, RULES)}"
            raise SerdewireError(label(settings.file) if settings.file else "", message)
    sources = settings.required_schemas()
    new = load_catalog(sources, settings)
    unsearched = _unsearched_links(sources, new)
    if against is None:
        before = load_catalog(list(map(Path, old)), settings)
        return _apply_settings(_findings(before, new), settings.diff, unsearched)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        history = History(settings, against, folder, new.files.values())
        findings = _findings(history.load(), new)
    return _apply_settings(findings, settings.diff, [*history.notices, *unsearched])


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


def _findings(old: ir.Catalog, new: ir.Catalog) -> list[Finding]:
    pairs = pair_types(old, new)
    pairs |= pair_renamed_roots(old, new, pairs)
    with guarding_depth(""):
        found, renamed = _wire_findings(old, new, pairs)
    wire_places = {(item.finding.file, item.finding.pointer) for item in found}
    reach = Reach(old, new, pairs)
    repeats = reach.repeats([item.finding for item in found])
    found = [item for index, item in enumerate(found) if index not in repeats]
    found += [
        LocatedFinding(finding, is_new)
        for finding, is_new in source_findings(old, new, renamed, pairs)
        if finding.rule != "attribute-changed"
        or (finding.file, finding.pointer) not in wire_places
    ]
    found += [LocatedFinding(f, is_new=False) for f in removed_roots(old, pairs)]
    lines = Lines(old.files), Lines(new.files)
    placed = []
    for finding, is_new in found:
        holders = finding.holders
        users = reach.of(holders) if finding.direction else set()
        types = (*holders, *sorted(users.difference(holders)))
        line = lines[is_new].of(finding.file, finding.pointer)
        placed.append(replace(finding, line=line, types=types))
    return sorted(placed, key=lambda f: (f.type, f.pointer, f.direction or "~", f.rule))


def _wire_findings(
    old: ir.Catalog, new: ir.Catalog, pairs: dict[str, str]
) -> tuple[list[LocatedFinding], dict[str, str]]:
    """Return the findings of both directions, and the new name of each renamed type."""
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
        for ours, theirs in _writer_reader_pairs(writer, reader):
            direction = Direction(name, ours, theirs, pairs)
            earlier = {key[:-1] for key in found}
            for item in direction.findings(changed, set(edited)):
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


def _apply_settings(
    findings: list[Finding], settings: DiffSettings, notices: list[Notice]
) -> Comparison:
    unused, judged = dict.fromkeys(settings.waivers), []
    for finding in findings:
        reasons: dict[str, str] = {}
        for waiver in settings.waivers:
            wanted = waiver.rule, waiver.pointer, waiver.direction
            actual = finding.rule, finding.pointer, finding.direction
            if all(a in ("", b) for a, b in zip(wanted, actual, strict=True)):
                for holder in finding.holders:
                    if waiver.type in ("", holder):
                        reasons[holder] = waiver.reason
                        unused.pop(waiver, None)
        if reasons.keys() == set(finding.holders):
            finding = replace(
                finding, waived="; ".join(dict.fromkeys(reasons.values()))
            )
        judged.append(finding)
    failures = [
        finding
        for finding in judged
        if finding.kind in settings.fail_on and not finding.waived
        if finding.direction in (None, *settings.directions)
    ]
    return Comparison(judged, failures, list(unused), notices)
