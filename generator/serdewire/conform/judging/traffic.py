"""Giving what each side wrote to the other side."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

from ...runtime.cases import Case
from ...samples.trees import GONE
from ..cases import BUILT, RETURNED, UNSKIPPED, WRITTEN, Unasked, is_refusal
from ..report import PYTHON, TESTEE, Answer
from .answers import read_tree
from .judge import Judge
from .judged import Judged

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
    seen: set[tuple[Case, str | None]] = set()
    for rounds_left in range(rounds, -1, -1):
        outputs = []
        for source in latest:
            for writer, case in _outputs(source):
                # Python's output is also compared with what Rust made of its source.
                key = case, source.testee.output if writer == PYTHON else None
                if key not in seen:
                    seen.add(key)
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
    asked = (item for item in judged if item.case.kind != UNSKIPPED)
    return {(item.case.type, item.case.input): item for item in asked}


def _outputs(source: Judged) -> Iterable[tuple[str, Case]]:
    """Yield each output that a case gave, with the side that wrote it."""
    case, ours, theirs = source.case, source.python.output, source.testee.output
    if case.kind == BUILT:
        yield TESTEE, case
    if (
        case.kind == UNSKIPPED
        or isinstance(source.testee, Unasked)
        or source.overflowed
    ):
        return
    if theirs is not None and (case.kind, case.input) != (BUILT, theirs):
        yield TESTEE, Case(case.type, RETURNED, theirs)
    # Python is not to blame for passing on what Rust cannot read back from itself.
    if source.has_crate_fault and (ours == case.input or is_refusal(source.testee)):
        return
    if ours is not None:
        yield PYTHON, Case(case.type, WRITTEN, ours)


def _can_be_sent(case: Case) -> bool:
    """Tell whether a testee can be expected to take this as an input."""
    text = str(case.input)
    if text.encode(errors="replace").decode() != text:
        return False
    return case.kind != RETURNED or (
        len(text) <= _LONGEST_INPUT and read_tree(text) is not GONE
    )
