"""The gate: ask, compare, shrink, and say what passes."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import ExitStack
from itertools import chain, islice
from pathlib import Path

from ..catalogs import load_catalog
from ..emit.memory import Codecs
from ..errors import SerdewireError
from ..limits import deep_stack
from ..runtime.cases import Case
from ..settings import Settings
from ..textfiles import label, replacing
from . import recordings, subjects
from .accepted import Accepted, read_accepted
from .coverage import Coverage
from .inputs import inputs, nested
from .judging import Judge
from .report import Answer, Difference, Mismatch, Report
from .shrinking import Group, shrink
from .subjects import Progress, quietly
from .testee import Testee

_BATCH = 4000
_GROUPS_A_TYPE = 1000


def conform(
    settings: Settings,
    *,
    only: Collection[str] = (),
    record: Path | None = None,
    replay: Path | None = None,
    progress: Progress = quietly,
) -> Report:
    """Compare the bindings with the testee, or with a recording of it."""
    if record and replay:
        raise SerdewireError("", "a run can record or replay, but not both")
    schemas, catalog = load_catalog(
        settings.required_schemas(), preserve_order=settings.preserve_order
    )
    accepted = read_accepted(settings.conform.accepted)
    mapped = subjects.mapped_types(settings, catalog)
    subjects.check_names(only, catalog.names if replay else mapped, "--type")
    names = [name for name in mapped if name in only or not only]
    judge = Judge(
        Codecs(catalog), settings.conform, any(a.invalid_input for a in accepted)
    )
    run = _Run(judge)
    with deep_stack(""), ExitStack() as stack:
        if replay:
            run.replay(replay, names, only)
        else:
            testee = subjects.start(settings, mapped, progress)
            write = stack.enter_context(replacing(record)) if record else None
            inner, wishes = nested(judge.fixtures, mapped), settings.conform
            cases = chain.from_iterable(
                inputs(
                    judge.fixtures,
                    n,
                    judge.codecs[n],
                    inner[n],
                    wishes.cases,
                    wishes.seed,
                )
                for n in names
            )
            run.live(testee, cases, len(names), write, progress)
    report = run.finish(accepted, is_whole=not only)
    report.files = schemas.files
    checked = {*mapped, *report.cases}
    report.unmapped = [name for name in catalog.names if name not in checked]
    report.unreached = subjects.unreached(catalog, checked)
    return report


class _Run:
    def __init__(self, judge: Judge) -> None:
        self._judge, self._catalog = judge, judge.codecs.catalog
        self._coverage = Coverage(self._catalog, judge.sites)
        self._groups: dict[str, dict[Hashable, Group]] = {}
        self._report = Report()

    def _take(self, case: Case, answer: Answer) -> None:
        judged, report = self._judge.judge(case, answer), self._report
        report.cases[case.type] += 1
        report.deliberate += judged.is_deliberate
        if judged.ours.output is not None and answer.output is not None:
            report.agreed[case.type] += 1
            self._coverage.add(case)
        for key in judged.differences:
            groups = self._groups.setdefault(case.type, {})
            # One error can have many causes, and each fixture has but one.
            is_vague = not isinstance(key, Difference) and len(groups) < _GROUPS_A_TYPE
            finer = (key, judged.differences[key]) if is_vague else key
            group = groups.setdefault(finer, Group(key, judged))
            group.cases += 1
            group.offer(judged)

    def live(
        self,
        testee: Testee,
        cases: Iterator[Case],
        types: int,
        write: Callable[[str], object] | None,
        progress: Progress,
    ) -> None:
        judge = self._judge

        def keep(case: Case, answer: Answer) -> None:
            if write:
                fingerprint = self._catalog.fingerprints[case.type]
                write(recordings.to_line(case, answer, fingerprint))

        while batch := list(islice(cases, _BATCH)):
            progress(f"Checking {batch[0].type}", len(self._report.cases), types)
            for case, answer in zip(batch, testee.ask(batch), strict=True):
                self._take(case, answer)
                keep(case, answer)
        progress("Shrinking the mismatches", 0, 0)
        groups = [group for some in self._groups.values() for group in some.values()]
        shrink(groups, judge, testee)
        for judged in {g.smallest.case: g.smallest for g in groups}.values():
            if judged.case.kind == "shrunk":
                keep(judged.case, judged.theirs)

    def replay(self, path: Path, names: list[str], only: Collection[str]) -> None:
        stale = {}
        for case, answer, fingerprint in recordings.read_recording(path):
            if only and case.type not in only:
                continue
            current = self._catalog.fingerprints.get(case.type)
            if current is None or fingerprint not in (None, current):
                stale[case.type] = "has changed" if current else "is gone"
            if current is not None:
                self._take(case, answer)
        if not stale and not self._report.cases:
            raise SerdewireError(label(path), "holds no case to check; record it again")
        stale |= {name: "is new" for name in names if name not in self._report.cases}
        self._report.problems += [
            f"{label(path)} is stale: {name} {how}; record it again with --record"
            for name, how in stale.items()
        ]

    def finish(self, accepted: list[Accepted], is_whole: bool) -> Report:
        report, unused = self._report, dict.fromkeys(accepted)
        for mismatch in self._mismatches():
            entries = [entry for entry in accepted if entry.covers(mismatch)]
            mismatch.reason = entries[0].reason if entries else ""
            (report.accepted if entries else report.mismatches).append(mismatch)
            for entry in entries:
                unused.pop(entry, None)
        report.problems += [
            f"the accepted difference ({entry}) no longer occurs; remove it"
            for entry in unused
            if is_whole or entry.type in report.cases
        ]
        if not report.agreed:
            report.problems.append("no input was read by both sides: nothing is proven")
        report.fields, report.variants = self._coverage.of(report.cases)
        return report

    def _mismatches(self) -> list[Mismatch]:
        """Merge the groups that shrinking has shown to have one cause."""
        found: dict[Hashable, Mismatch] = {}
        for name, groups in self._groups.items():
            for group in sorted(
                groups.values(), key=lambda g: len(g.smallest.case.input)
            ):
                case, ours, theirs, differences, _ = group.smallest
                difference = differences[group.key]
                first = Mismatch(name, difference, case.input, ours, theirs, cases=0)
                found.setdefault((name, difference), first).cases += group.cases
        return list(found.values())
