"""Collecting the differences that the cases show, and merging them into mismatches."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

from ...runtime.cases import Case
from ..judging.causes import NOTES
from ..judging.judge import Judge, Judged
from ..judging.traffic import Ask, Exchanged, compare, exchange
from ..report import Difference, Mismatch, Report
from .coverage import Coverage
from .shrinking import SHRUNK, Group, shrink

_MOST_GROUPS_PER_TYPE = 1000
_MOST_TYPES_PER_DIFFERENCE = 3


def _display_order(group: Group) -> tuple[bool, tuple[int, str]]:
    return not group.smallest.writer, group.size


class Findings:
    """Asks about cases, counts them in ``report``, and groups their differences.

    ``keep`` is given each answer that a replay needs to come to the same findings.
    """

    def __init__(
        self, judge: Judge, ask: Ask, keep: Callable[[Judged], None], is_replay: bool
    ) -> None:
        self.judge, self.ask, self._keep = judge, ask, keep
        self._is_replay = is_replay
        self.report = Report()
        self.coverage = Coverage(judge.codecs.catalog, judge.sites)
        self._groups: dict[str, dict[Hashable, Group]] = {}
        self._unshrunk: list[Group] = []
        # For each difference, the types in which it was shrunk, and whether as traffic.
        self._shrunk_types: dict[Difference, dict[str, bool]] = {}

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
        self.report.cases[judged.case.type] += 1
        self.report.deliberate += judged.is_deliberate
        if judged.python.output is not None and judged.testee.output is not None:
            self.report.agreed[judged.case.type] += 1
            self.coverage.add(judged.case)

    def _group(self, judged: Judged) -> None:
        groups = self._groups.setdefault(judged.case.type, {})
        is_shrunk = (judged.source or judged).case.kind == SHRUNK
        for key, found in judged.differences.items():
            # One error message of the testee can have many causes, so its cases are
            # also grouped by the cause that was guessed for each.
            is_guessed = key != found and len(groups) < _MOST_GROUPS_PER_TYPE
            group_key = judged.writer, key, (found, is_shrunk) if is_guessed else None
            if group_key not in groups:
                groups[group_key] = Group(key, judged)
                if found.cause not in NOTES:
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
            self._keep(judged._replace(case=replace(judged.case, kind=SHRUNK)))

    def _shrink_new_groups(self) -> list[Case]:
        groups, self._unshrunk = self._worth_shrinking(self._unshrunk), []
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

    def _worth_shrinking(self, groups: list[Group]) -> list[Group]:
        """Leave out the groups whose difference is known, and shown better by another.

        One fault shows in every type that contains its place, both as traffic and as
        leniency. A few examples of it are enough.
        """
        chosen = []
        for group in sorted(groups, key=_display_order):
            if group.key == group.difference:
                is_traffic = bool(group.smallest.writer)
                types = self._shrunk_types.setdefault(group.difference, {})
                name = group.smallest.case.type
                has_traffic = any(types.values())
                is_enough = name in types or len(types) >= _MOST_TYPES_PER_DIFFERENCE
                if is_enough and (has_traffic or not is_traffic):
                    continue
                types[name] = is_traffic
            chosen.append(group)
        return chosen

    def mismatches(self) -> list[Mismatch]:
        """Merge the groups that have one cause. Refused traffic comes first."""
        found: dict[tuple[str, Difference], Mismatch] = {}
        counts: Counter[tuple[Hashable, str]] = Counter()
        for name, groups in self._groups.items():
            for group in sorted(groups.values(), key=_display_order):
                judged, key = group.smallest, (name, group.difference)
                if key not in found:
                    found[key] = Mismatch(
                        *key,
                        judged.case.input,
                        judged.python,
                        judged.testee,
                        written_by=judged.writer,
                        source=(judged.source or judged).case.input,
                    )
                # One input can be counted once for each writer, so take the largest count.
                counts[key, judged.writer] += group.cases
                found[key].cases = max(found[key].cases, counts[key, judged.writer])
        return sorted(
            found.values(), key=lambda m: (not m.breaks_traffic, not m.is_traffic)
        )
