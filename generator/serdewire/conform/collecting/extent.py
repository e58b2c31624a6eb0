"""How far a run's proof reaches: which types were checked, and which were not."""

from __future__ import annotations

from collections.abc import Collection

from ... import ir
from ..asking.preparation import unreached
from ..judging.causes import UNCHECKED
from ..report import Answer, Difference, Mismatch, Report
from .findings import Findings

_NOT_MAPPED = "no Rust mapping"
_NO_VALUES = "Rust only writes it, and built no value of it"
_NOT_AGREED = "no input was read by both sides"
_FIXES = {
    _NOT_MAPPED: "No Rust type is known for it: add it to conform.types.",
    _NO_VALUES: "Rust only writes it, and built no value of it: name real messages in "
    "conform.samples.",
}


def note_extent(
    findings: Findings, mapped: Collection[str], names: list[str], is_whole: bool
) -> None:
    """Fill in what the run has proven. It tried the types ``names`` of those ``mapped``.

    Unless ``is_whole``, the other types were left out on purpose, and are not unchecked.
    """
    report, catalog = findings.report, findings.judge.codecs.catalog
    proven = {*report.agreed, *findings.heard}
    known = {*mapped, *report.cases}
    report.unmapped = [name for name in catalog.names if name not in known]
    report.unreached = unreached(catalog, known)
    unproven = set(unreached(catalog, proven)) - without_value(catalog)
    report.named_types = len(catalog.names)
    report.checked = [name for name in catalog.names if name not in unproven]
    for name in catalog.names if is_whole else names:
        if name in unproven:
            report.unchecked[name] = _reason(report, name, name in known)
    if not proven:
        report.problems.append("no input was read by both sides: nothing is proven")
    for name in names:
        if name not in proven and _reason(report, name, True) == _NOT_AGREED:
            report.problems.append(
                f"no input of {name} was read by both sides, so nothing is proven of it; "
                "check its Rust type, or give its schema examples"
            )
        elif name in proven and not (name in report.agreed or name in report.one_way):
            report.warnings.append(
                f"only Rust's output of {name} was checked, since Rust read no input of it"
            )
    places = findings.coverage.hand_written(report.cases)
    report.opaque, report.untyped = places["from_str"], places["untyped"]
    report.hand_written = places["typed"]
    report.fields, report.variants = findings.coverage.of(report.cases)


def without_value(catalog: ir.Catalog) -> set[str]:
    """Return the types of which no message exists, such as an enum with no variant."""
    return {name for name in catalog.names if ir.NO_VALUE in catalog[name].shape.rules}


def _reason(report: Report, name: str, is_mapped: bool) -> str:
    if not is_mapped:
        return _NOT_MAPPED
    has_no_case = name in report.one_way and name not in report.cases
    return _NO_VALUES if has_no_case else _NOT_AGREED


def unchecked_mismatches(report: Report, catalog: ir.Catalog) -> list[Mismatch]:
    """Return what ``require_all`` fails on. As mismatches, they can be accepted.

    A generic is spared, since its bounds may allow no argument that stands for all.
    """
    generics = catalog.generics
    generic = {*generics.of, *generics.parameters, *generics.plain}
    return [
        Mismatch(
            name,
            Difference("verdict", UNCHECKED, name, catalog[name].place, _FIXES[reason]),
            "",
            Answer(None),
            Answer(None),
            cases=0,
        )
        for name, reason in report.unchecked.items()
        if reason in _FIXES  # The run fails on the others in any case.
        if name not in generic
    ]
