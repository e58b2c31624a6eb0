"""Finding the accepted differences that no longer occur.

Random inputs can miss a difference by chance. So an entry fails the run only when
inputs that are the same in every run no longer show it. Otherwise it gets a warning.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase

from ...common import graph
from ...runtime.cases import Case
from ..collecting.findings import Findings
from ..judging.judged import Judged
from ..judging.traffic import exchange
from ..report import Mismatch
from .accepted import Accepted

# These causes do not depend on a rare value, so the probes of a field always show them.
_PROBED = ("skip-rule", "default", "extra-keys", "new-field", "lost-field", "key-order")
_SEARCH_CASES = 3000


class Obsolete:
    def __init__(self, entries: list[Accepted], findings: Findings) -> None:
        self._entries, self._findings = entries, findings
        self._examples: dict[Accepted, bool] = {}

    def try_examples(self, examples: list[Case]) -> None:
        """Note whether each of these examples still shows its entry's difference."""
        judge, ask = self._findings.judge, self._findings.ask
        # A process for each example would be slow, so the answers are fetched together.
        asked = exchange(judge, ask, examples).asked
        known = {(j.case.type, j.case.input): j.testee for j in asked}
        for entry in self._entries:
            if entry.example in examples and entry.example:
                result = exchange(
                    judge,
                    lambda cases: [known.get((c.type, c.input)) for c in cases],
                    [entry.example],
                )
                if result.asked:
                    shown = (_may_show(entry, j) for j in result.asked + result.traffic)
                    self._examples[entry] = any(shown)

    def search(
        self,
        names: list[str],
        inputs: Callable[[str, int], Iterable[Case]],
        checks_all_types: bool,
    ) -> None:
        """Try more inputs for the entries that would otherwise fail as obsolete."""
        findings = self._findings
        catalog = findings.judge.codecs.catalog
        wanted = [e for e in self._unused(findings.mismatches()) if self._is_probed(e)]
        wanted = [entry for entry in wanted if checks_all_types or entry.type in names]
        for name in names if wanted else ():
            held = list(graph.reachable([name], catalog.uses))
            if not any(_may_be_in(entry, name, held) for entry in wanted):
                continue
            cases = list(inputs(name, _SEARCH_CASES))
            result = exchange(findings.judge, findings.ask, cases)
            for judged in result.asked + result.traffic:
                if shown := [entry for entry in wanted if _shows(entry, judged)]:
                    findings.take([(judged.source or judged).case])
                    wanted = [entry for entry in wanted if entry not in shown]

    def report(self, mismatches: list[Mismatch], checks_all_types: bool) -> None:
        report, unused = self._findings.report, self._unused(mismatches)
        for entry in dict.fromkeys(self._entries):
            start = f"the accepted difference ({entry})"
            if self._examples.get(entry) is False:
                advice = "remove it" if entry in unused else "remove the example"
                report.problems.append(
                    f"{start} no longer occurs on its example; {advice}"
                )
            elif entry in unused and (checks_all_types or entry.type in report.cases):
                if self._is_probed(entry):
                    report.problems.append(f"{start} no longer occurs; remove it")
                else:
                    report.warnings.append(
                        f"{start} was not seen in this run; remove it if it is fixed"
                    )

    def _is_probed(self, entry: Accepted) -> bool:
        return entry.cause in _PROBED and not entry.invalid_input and not entry.example

    def _unused(self, mismatches: list[Mismatch]) -> list[Accepted]:
        return [
            entry
            for entry in self._entries
            if not any(
                entry.matches(m.type, m.difference)
                and (m.difference.on_invalid_input or not entry.invalid_input)
                for m in mismatches
            )
        ]


def _shows(entry: Accepted, judged: Judged) -> bool:
    return any(entry.matches(judged.case.type, d) for d in judged.differences.values())


def _may_show(entry: Accepted, judged: Judged) -> bool:
    """The cause of a testee's refusal is only a guess, so any such refusal counts.

    So does a fault of the crate's own, which an entry may have been written for.
    """
    is_guess = any(key != found for key, found in judged.differences.items())
    return is_guess or judged.has_crate_fault or _shows(entry, judged)


def _may_be_in(entry: Accepted, name: str, held: list[str]) -> bool:
    owner = entry.at.partition(".")[0] or "*"
    return fnmatchcase(name, entry.type or "*") and any(
        fnmatchcase(other, owner) for other in held
    )
