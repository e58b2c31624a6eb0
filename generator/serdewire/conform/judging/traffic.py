"""Giving what each side wrote to the other side."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

from ...runtime.cases import Case
from ...samples.trees import GONE
from ..report import OUTPUT_KINDS, PYTHON, TESTEE, Answer
from .answers import read_tree
from .judge import Judge, Judged

Ask: TypeAlias = Callable[[Sequence[Case]], Sequence[Answer | None]]
"""Returns the testee's answer to each case, or None where a recording has none."""

# Each output is sent back as an input. The rounds are limited, because a testee may
# change a value every time that it reads it.
_ROUNDS = 2
_LONGEST_INPUT = 1_000_000


class Exchanged(NamedTuple):
    """``asked`` has each case that the testee answered, the given ones first.

    ``traffic`` has the outputs that the other side refused or changed.
    """

    asked: list[Judged]
    traffic: list[Judged]


def compare(judge: Judge, ask: Ask, cases: Sequence[Case]) -> list[Judged]:
    """Judge the cases that the testee has an answer to."""
    answers = zip(cases, ask(cases), strict=True)
    return [judge.judge(case, answer) for case, answer in answers if answer is not None]


def exchange(
    judge: Judge, ask: Ask, cases: Sequence[Case], rounds: int = _ROUNDS
) -> Exchanged:
    """Judge some cases, and then every distinct output that they lead to."""
    latest = compare(judge, ask, cases)
    result = Exchanged(list(latest), [])
    known = _by_input(latest)
    seen: set[tuple[str, Case]] = set()
    for rounds_left in range(rounds, -1, -1):
        outputs = []
        for source in latest:
            for writer, case in _outputs(source):
                if (writer, case) not in seen:
                    seen.add((writer, case))
                    outputs.append((writer, case, source))
        wanted = [case for _, case, _ in outputs]
        wanted += [case for source in latest for case in source.follow_ups]
        new = {
            (case.type, case.input): case
            for case in wanted
            if rounds_left
            and (case.type, case.input) not in known
            and _can_be_sent(case)
        }
        latest = compare(judge, ask, list(new.values()))
        result.asked.extend(latest)
        known |= _by_input(latest)
        for writer, case, source in outputs:
            reread = known.get((case.type, case.input))
            if found := judge.traffic(writer, case, source, reread):
                result.traffic.append(found)
    return result


def _by_input(judged: Iterable[Judged]) -> dict[tuple[str, str | bytes], Judged]:
    return {(item.case.type, item.case.input): item for item in judged}


def _outputs(source: Judged) -> Iterable[tuple[str, Case]]:
    for writer, answer in ((TESTEE, source.testee), (PYTHON, source.python)):
        if answer.output is not None and not source.overflowed:
            yield writer, Case(source.case.type, OUTPUT_KINDS[writer], answer.output)


def _can_be_sent(case: Case) -> bool:
    """Tell whether a testee can be expected to take this as an input."""
    text = str(case.input)
    if text.encode(errors="replace").decode() != text:
        return False
    return case.kind != OUTPUT_KINDS[TESTEE] or (
        len(text) <= _LONGEST_INPUT and read_tree(text) is not GONE
    )
