"""Collecting the differences that the cases show, and merging them into mismatches."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace

from ...runtime.cases import Case
from ..cases import BUILT, REAL, SHRUNK, UNSKIPPED, Read, Unasked, is_refusal
from ..judging.causes import HARMLESS
from ..judging.judge import Judge
from ..judging.judged import Judged
from ..judging.traffic import Ask, Exchanged, compare, exchange
from ..report import Difference, Mismatch, Report
from .choosing import Choice, display_order
from .coverage import Coverage
from .shrinking import Group, shrink

_MOST_GROUPS_PER_TYPE = 1000


class Findings:
    """Asks about cases, counts them in ``report``, and groups their differences.

    ``keep`` is given each answer that a replay needs to come to the same findings.
    ``origins`` has the file of each real message. ``heard`` are the types of which Python
    read a value that came from Rust alone, or whose output showed a fault of the crate.
    """

    def __init__(
        self,
        judge: Judge,
        ask: Ask,
        keep: Callable[[Judged], None],
        origins: Mapping[Case, str],
        is_replay: bool,
    ) -> None:
        self.judge, self.ask, self._keep = judge, ask, keep
        self._origins, self._is_replay = origins, is_replay
        self.heard: set[str] = set()
        self.report = Report()
        self.coverage = Coverage(judge.codecs.catalog, judge.sites)
        self._groups: dict[str, dict[Hashable, Group]] = {}
        self._unshrunk: list[Group] = []
        self._choice = Choice(judge)

    def take(self, cases: Sequence[Case]) -> Exchanged:
        result = exchange(self.judge, self.ask, cases)
        # In a recording, the outputs that were asked about have lines of their own.
        for judged in result.asked[: len(cases)] if self._is_replay else result.asked:
            self._count(judged)
            self._keep(judged)
            self._group(judged)
        for judged in result.traffic:
            self._group(judged)
        return result

    def _count(self, judged: Judged) -> None:
        report, case, theirs = self.report, judged.case, judged.testee
        if isinstance(theirs, Read | Unasked):
            report.one_way[case.type] = (
                "read" if isinstance(theirs, Read) else "written"
            )
        if isinstance(theirs, Unasked) and case.kind not in (BUILT, REAL):
            return
        report.cases[case.type] += 1
        report.deliberate += judged.is_deliberate
        if case.kind == REAL:
            report.real_messages += 1
            if is_refusal(theirs):
                origin = self._origins.get(case, "a real message")
                report.refused_messages.append(
                    f"{origin} ({case.type}): {theirs.error}"
                )
        if case.kind == UNSKIPPED or not judged.python_reads:
            return
        if theirs.output is not None or isinstance(theirs, Read):
            report.agreed[case.type] += 1
        elif case.kind == BUILT or isinstance(theirs, Unasked):
            self.heard.add(case.type)
        else:
            return
        self.coverage.add(case)

    def _group(self, judged: Judged) -> None:
        if judged.has_crate_fault:
            self.heard.add(judged.case.type)
        groups = self._groups.setdefault(judged.case.type, {})
        is_shrunk = (judged.source or judged).case.kind == SHRUNK
        for key, found in judged.differences.items():
            # One error message of the testee can have many causes, so its cases are
            # also grouped by the cause that was guessed for each.
            is_guessed = key != found and len(groups) < _MOST_GROUPS_PER_TYPE
            group_key = judged.writer, key, (found, is_shrunk) if is_guessed else None
            if group_key not in groups:
                groups[group_key] = Group(key, judged)
                if found.cause not in HARMLESS:
                    self._unshrunk.append(groups[group_key])
            groups[group_key].cases += not is_shrunk
            groups[group_key].offer(judged)

    def shrink(self) -> None:
        """Shrink the groups, and give the other side what was written on the way."""
        steps = self._shrink_new_groups()
        result = exchange(self.judge, self.ask, steps)
        for judged in result.traffic:
            self._group(judged)
        more = self._shrink_new_groups()
        for judged in result.asked + exchange(self.judge, self.ask, more).asked:
            # Under another kind, a replay would not know that Rust wrote this input.
            if not judged.has_crate_fault:
                self._keep(judged._replace(case=replace(judged.case, kind=SHRUNK)))

    def _shrink_new_groups(self) -> list[Case]:
        groups, self._unshrunk = self._choice.worth_shrinking(self._unshrunk), []
        steps = shrink(groups, self.judge, self.ask)
        # What Python writes has keys that play no part in the testee's refusal. To find
        # the cause, a copy of that output is shrunk too, which removes those keys.
        guessed = [g for g in groups if g.smallest.writer and g.key != g.difference]
        cases = [group.smallest.case for group in guessed]
        for group, judged in zip(
            guessed, compare(self.judge, self.ask, cases), strict=True
        ):
            for key in judged.differences:
                group.explanation = Group(key, judged)
        copies = [group.explanation for group in guessed if group.explanation]
        return list(dict.fromkeys(steps + shrink(copies, self.judge, self.ask)))

    def mismatches(self) -> list[Mismatch]:
        """Merge the groups that have one cause. Refused traffic comes first."""
        found: dict[tuple[str, Difference], Mismatch] = {}
        counts: Counter[tuple[Hashable, str]] = Counter()
        for name, groups in self._groups.items():
            for group in sorted(groups.values(), key=display_order):
                judged, key = group.smallest, (name, group.difference)
                if key not in found:
                    found[key] = self._mismatch(group)
                # One input can be counted once for each writer, so take the largest count.
                counts[key, judged.writer] += group.cases
                found[key].cases = max(found[key].cases, counts[key, judged.writer])
        return sorted(
            _without_made_up_fields(list(found.values())),
            key=lambda m: (not m.breaks_traffic, not m.is_traffic),
        )

    def _mismatch(self, group: Group) -> Mismatch:
        judged = group.smallest
        source = (judged.source or judged).case
        return Mismatch(
            source.type,
            group.difference,
            judged.case.input,
            judged.python,
            judged.testee,
            written_by=judged.writer,
            source="" if source.kind in (BUILT, UNSKIPPED) else source.input,
            origin=self._origins.get(source, ""),
            has_skipped_keys=source.kind == UNSKIPPED,
        )


def _without_made_up_fields(found: list[Mismatch]) -> list[Mismatch]:
    """Where Rust keeps any key, those in a value that it built are no new fields."""
    keepers = tuple(
        f"{m.difference.at}." for m in found if m.difference.cause == "extra-keys"
    )
    return [
        m
        for m in found
        if m.source
        or m.difference.cause != "new-field"
        or not m.difference.at.startswith(keepers)
    ]
