"""The gate: it asks the testee, compares the answers, and reports the mismatches."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import nullcontext
from itertools import chain, islice
from pathlib import Path

from .. import ir
from ..common.limits import guarding_depth
from ..common.textfiles import label, replacing
from ..errors import SerdewireError
from ..lower.catalogs import load_catalog
from ..runtime.cases import Case
from ..settings import Settings
from ..table import Codecs
from .accepting.accepted import apply_accepted, read_accepted
from .accepting.obsolete import Obsolete
from .asking import preparation, recordings
from .asking.inputs import Inputs
from .asking.preparation import Progress, no_progress
from .asking.real_messages import RealMessages
from .asking.subjects import Subjects
from .collecting.extent import note_extent, unchecked_mismatches, without_value
from .collecting.findings import Findings
from .judging.causes import CRATE_FAULTS, HARMLESS, NOTES
from .judging.judge import Judge
from .judging.judged import Judged
from .judging.traffic import Ask
from .report import Interrupted, Mismatch, Report
from .reporting.targets import check_targets

# The batches grow, so that Ctrl-C early in a slow run has something to show.
_FIRST_BATCH, _LARGEST_BATCH = 500, 4000
_TYPES_BUILT_AT_ONCE = 20


def conform(
    settings: Settings,
    *,
    only: Collection[str] = (),
    record: Path | None = None,
    replay: Path | None = None,
    progress: Progress = no_progress,
) -> Report:
    """Compare the bindings with the testee, or with a recording of it.

    On Ctrl-C, the KeyboardInterrupt has what was found so far as its ``report``.
    """
    if record and replay:
        raise SerdewireError("", "a run can record or replay, but not both")
    check_targets(settings, {"--record": record})
    run = _Run(settings, only, progress, is_replay=bool(replay))
    try:
        with guarding_depth(""):
            if replay:
                run.replay(replay)
            else:
                run.ask_testee(record)
    except KeyboardInterrupt:
        if run.has_started:
            raise Interrupted(run.report_so_far()) from None
        raise
    return run.report()


class _Run:
    """One run of the gate. ``names`` are the types that it tries, of those ``mapped``."""

    def __init__(
        self,
        settings: Settings,
        only: Collection[str],
        progress: Progress,
        is_replay: bool,
    ) -> None:
        self._settings, self._options = settings, settings.conform
        self._only, self._progress, self._is_replay = only, progress, is_replay
        loaded = load_catalog(settings.required_schemas(), settings)
        self._catalog = catalog = ir.views.without_request_views(loaded)
        self._accepted = read_accepted(self._options.accepted)
        examples = (entry.example for entry in self._accepted if entry.example)
        self._examples = list(dict.fromkeys(examples))
        self._mapped = mapped = preparation.mapped_types(settings, catalog)
        known = catalog.names if is_replay else mapped
        preparation.check_names(only, known, "--type")
        preparation.check_samples(settings, known)
        chosen = set(only or mapped) - without_value(catalog)
        self._names = [name for name in mapped if name in chosen]
        self._messages = RealMessages(self._options, self._names)
        self.has_started = False

    def replay(self, path: Path) -> None:
        fingerprints = self._catalog.fingerprints
        recording = recordings.Recording(path, fingerprints, self._names, self._only)
        self._names = recording.mapped
        readable = {*self._mapped, *self._names} - recording.unreadable
        report = self._start(recording.ask, readable, lambda judged: None)
        report.problems += recording.problems
        held = set(recording.cases)
        report.warnings += [
            f"{origin} is not in {label(path)}, so it was not checked; record it again"
            for case, origin in self._messages.origins.items()
            if case not in held
        ]
        self._take(recording.cases)
        self._settle(self._examples)

    def ask_testee(self, record: Path | None) -> None:
        testee = preparation.start_testee(self._settings, self._mapped, self._progress)
        subjects = Subjects(testee, self._catalog, self._mapped)
        with replacing(record) if record else nullcontext() as write:

            def keep(judged: Judged) -> None:
                if write:
                    fingerprint = self._catalog.fingerprints[judged.case.type]
                    write(recordings.to_line(judged.case, judged.testee, fingerprint))

            report = self._start(subjects.ask, set(subjects.readable), keep)
            report.problems += self._messages.problems
            report.warnings += testee.warnings
            inputs = Inputs(self._findings.judge, subjects.readable)
            examples = [case for case in self._examples if case.type in self._names]
            self._take(chain(self._cases(subjects, inputs), examples))
            self._obsolete.search(self._names, inputs.of, not self._only)
            self._settle(examples)

    def _start(
        self, ask: Ask, readable: set[str], keep: Callable[[Judged], None]
    ) -> Report:
        marks_invalid = any(entry.invalid_input for entry in self._accepted)
        judge = Judge(Codecs(self._catalog), self._options, marks_invalid, readable)
        origins = self._messages.origins
        self._findings = Findings(judge, ask, keep, origins, self._is_replay)
        self._obsolete = Obsolete(self._accepted, self._findings)
        self._findings.report.files = self._catalog.files
        self.has_started = True
        return self._findings.report

    def _cases(self, subjects: Subjects, inputs: Inputs) -> Iterator[Case]:
        """Yield the real messages, and then for each type our inputs and Rust's values."""
        yield from self._messages.origins
        count, seed = self._options.cases, self._options.seed
        for start in range(0, len(self._names), _TYPES_BUILT_AT_ONCE):
            names = self._names[start : start + _TYPES_BUILT_AT_ONCE]
            for name, built in subjects.built(names, count // 2, seed).items():
                yield from inputs.of(name, count, seed)
                yield from built

    def _take(self, cases: Iterable[Case]) -> None:
        remaining, size = iter(cases), _FIRST_BATCH
        positions = {name: index for index, name in enumerate(self._names)}
        while batch := list(islice(remaining, size)):
            name = batch[0].type
            done = positions.get(name, 0) if self._findings.report.cases else 0
            self._progress(f"Checking {name}", done, len(self._names))
            self._findings.take(batch)
            size = min(2 * size, _LARGEST_BATCH)

    def _settle(self, examples: list[Case]) -> None:
        self._obsolete.try_examples(examples)
        self._progress("Shrinking the mismatches", 0, 0)
        self._findings.shrink()

    def report_so_far(self) -> Report:
        report = self._findings.report
        self._sort(self._findings.mismatches())
        report.problems.append("the run was interrupted, so it is not complete")
        return report

    def report(self) -> Report:
        report, found = self._findings.report, self._findings.mismatches()
        note_extent(self._findings, self._mapped, self._names, not self._only)
        unchecked = unchecked_mismatches(report, self._catalog)
        self._sort(found + unchecked if self._options.require_all else found)
        self._obsolete.report(found + unchecked, not self._only)
        self._findings.judge.comparer.claims.report_fixed_defaults(report)
        return report

    def _sort(self, found: list[Mismatch]) -> None:
        """Put each mismatch in the report: as failing, accepted, a note or the crate's."""
        report = self._findings.report
        ours = [m for m in found if m.difference.cause not in HARMLESS]
        apply_accepted(self._accepted, ours, report)
        report.notes = _one_for_each(found, NOTES, lambda m: m.difference.cause)
        report.crate_faults = _one_for_each(
            found, CRATE_FAULTS, lambda m: m.difference.at
        )


def _one_for_each(
    found: list[Mismatch], causes: Collection[str], key: Callable[[Mismatch], str]
) -> list[Mismatch]:
    """Return the smallest example for each key, with the cases of all that it stands for."""
    chosen: dict[str, Mismatch] = {}
    for mismatch in sorted(found, key=lambda m: len(m.input)):
        if mismatch.difference.cause in causes:
            first = chosen.setdefault(key(mismatch), mismatch)
            if first is not mismatch:
                first.cases += mismatch.cases
    order = list(causes)
    return sorted(
        chosen.values(), key=lambda m: (order.index(m.difference.cause), key(m))
    )
