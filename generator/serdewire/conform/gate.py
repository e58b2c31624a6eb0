"""The gate: it asks the testee, compares the answers, and reports the mismatches."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack
from itertools import chain, islice
from pathlib import Path

from ..common.limits import guarding_depth
from ..common.textfiles import replacing
from ..errors import SerdewireError
from ..lower.catalogs import load_catalog
from ..runtime.cases import Case
from ..settings import Settings
from ..table import Codecs
from .accepting.accepted import Accepted, apply_accepted, read_accepted
from .accepting.obsolete import Obsolete
from .asking import preparation, recordings
from .asking.inputs import inputs, nested
from .asking.preparation import Progress, no_progress
from .collecting.findings import Findings
from .judging.causes import NOTES
from .judging.judge import Judge, Judged
from .report import Report
from .reporting.targets import check_targets

_BATCH = 4000


def conform(
    settings: Settings,
    *,
    only: Collection[str] = (),
    record: Path | None = None,
    replay: Path | None = None,
    progress: Progress = no_progress,
) -> Report:
    """Compare the bindings with the testee, or with a recording of it."""
    if record and replay:
        raise SerdewireError("", "a run can record or replay, but not both")
    check_targets(settings, {"--record": record})
    catalog = load_catalog(settings.required_schemas(), settings)
    options = settings.conform
    accepted = read_accepted(options.accepted)
    mapped = preparation.mapped_types(settings, catalog)
    preparation.check_names(only, catalog.names if replay else mapped, "--type")
    names = [name for name in mapped if name in only or not only]
    judge = Judge(Codecs(catalog), options, any(a.invalid_input for a in accepted))
    examples = list(dict.fromkeys(a.example for a in accepted if a.example))
    with guarding_depth(""), ExitStack() as stack:
        write = None

        def keep(judged: Judged) -> None:
            if write:
                fingerprint = catalog.fingerprints[judged.case.type]
                write(recordings.to_line(judged.case, judged.testee, fingerprint))

        if replay:
            recording = recordings.Recording(replay, catalog.fingerprints, names, only)
            findings = Findings(judge, recording.ask, keep, is_replay=True)
            obsolete = Obsolete(accepted, findings)
            findings.report.problems += recording.problems
            _take_all(findings, recording.cases, 0, no_progress)
            names = recording.mapped
        else:
            testee = preparation.start_testee(settings, mapped, progress)
            write = stack.enter_context(replacing(record)) if record else None
            findings = Findings(judge, testee.ask, keep, is_replay=False)
            findings.report.warnings += testee.warnings
            obsolete = Obsolete(accepted, findings)
            inner = nested(judge.fixtures, mapped)

            def cases(name: str, count: int, seed: int = 0) -> Iterator[Case]:
                codec = judge.codecs[name]
                return inputs(judge.fixtures, name, codec, inner[name], count, seed)

            examples = [case for case in examples if case.type in names]
            generated = chain.from_iterable(
                cases(n, options.cases, options.seed) for n in names
            )
            _take_all(findings, chain(generated, examples), len(names), progress)
            obsolete.search(names, cases, checks_all_types=not only)
        obsolete.try_examples(examples)
        progress("Shrinking the mismatches", 0, 0)
        findings.shrink()
    report = _finish(findings, accepted, obsolete, names, checks_all_types=not only)
    report.files = catalog.files
    checked = {*mapped, *report.cases}
    report.unmapped = [name for name in catalog.names if name not in checked]
    report.unreached = preparation.unreached(catalog, checked)
    return report


def _take_all(
    findings: Findings, cases: Iterable[Case], types: int, progress: Progress
) -> None:
    remaining = iter(cases)
    while batch := list(islice(remaining, _BATCH)):
        progress(f"Checking {batch[0].type}", len(findings.report.cases), types)
        findings.take(batch)


def _finish(
    findings: Findings,
    accepted: list[Accepted],
    obsolete: Obsolete,
    names: list[str],
    checks_all_types: bool,
) -> Report:
    report, found = findings.report, findings.mismatches()
    apply_accepted(
        accepted, [m for m in found if m.difference.cause not in NOTES], report
    )
    for cause in NOTES:
        if same := [m for m in found if m.difference.cause == cause]:
            note = min(same, key=lambda m: len(m.input))
            note.cases = sum(m.cases for m in same)
            report.notes.append(note)
    obsolete.report(found, checks_all_types)
    if not report.agreed:
        report.problems.append("no input was read by both sides: nothing is proven")
    report.problems += [
        f"no input of {name} was read by both sides, so nothing is proven of it; "
        "check its Rust type, or give its schema examples"
        for name in names
        if name not in report.agreed
    ]
    findings.judge.claims.report_fixed_defaults(report)
    report.opaque = findings.coverage.opaque_strings(report.cases)
    report.fields, report.variants = findings.coverage.of(report.cases)
    return report
