"""Making the inputs of mismatches as small as they go, all in the same batches."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any

from ..runtime.cases import Case
from ..runtime.values import Repeated
from ..samples import trees
from ..samples.trees import GONE
from .judging import Judge, Judged
from .testee import Testee

_ROUNDS = 60
_TRIES_A_ROUND = 80


@dataclass
class Group:
    """The cases of one type that differ in one way, and the smallest of them."""

    key: Hashable
    smallest: Judged
    cases: int = 0

    def offer(self, judged: Judged) -> bool:
        """Take a case as the smallest, if it is smaller and differs in the same way."""
        is_better = self.key in judged.differences and _size(judged.case) < _size(
            self.smallest.case
        )
        if is_better:
            self.smallest = judged
        return is_better


def _size(case: Case) -> tuple[int, str]:
    return len(case.input), repr(case.input)


def shrink(groups: list[Group], judge: Judge, testee: Testee) -> None:
    for _ in range(_ROUNDS):
        tries = [(g, case) for g in groups for case in _smaller(judge, g.smallest.case)]
        cases = list(dict.fromkeys(case for _, case in tries))
        judged = dict(
            zip(cases, map(judge.judge, cases, testee.ask(cases)), strict=True)
        )
        improved = {id(g): g for g, case in tries if g.offer(judged[case])}
        if not (groups := list(improved.values())):
            return


def _smaller(judge: Judge, case: Case) -> list[Case]:
    tree = trees.read(case.input)
    if tree is GONE:
        return []
    texts = {trees.spell(edited) for edited in _edits(judge, case.type, tree)}
    cases = [
        Case(case.type, "shrunk", text)
        for text in texts
        if (len(text), repr(text)) < _size(case)
        and text.encode(errors="replace").decode() == text
    ]
    cases.sort(key=_size)
    # The boldest edits, and the most careful.
    half = _TRIES_A_ROUND // 2
    return cases[:half] + cases[half:][-half:]


def _edits(judge: Judge, name: str, tree: Any) -> Iterator[Any]:
    for site in judge.sites.of(judge.codecs.catalog[name].shape, tree):
        for shape in (site.declared, site.shape):
            if judge.values.sizes.has_value(shape):
                yield trees.put(tree, site.path, judge.values.smallest(shape))
    for path, value in trees.nodes(tree):
        simpler: list[Any] = [GONE, 0] if path else []
        if isinstance(value, str | list):
            simpler += [value[: len(value) // 2], value[len(value) // 2 :], value[:0]]
        elif isinstance(value, Repeated):
            simpler.append(dict(value))
        elif type(value) is int:
            simpler += [2**n for n in (7, 8, 15, 16, 31, 32) if 2**n < value] + [-1]
        yield from (trees.put(tree, path, item) for item in simpler)
