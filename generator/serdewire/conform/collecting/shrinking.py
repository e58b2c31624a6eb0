"""Shrinking the inputs of mismatches. All of them share each batch of questions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from typing import Any

from ...runtime.cases import Case
from ...runtime.values import Repeated
from ...samples import trees
from ...samples.trees import GONE
from ..cases import SHRUNK, UNSKIPPED, Unasked
from ..judging.answers import read_tree
from ..judging.judge import Judge
from ..judging.judged import Judged
from ..judging.traffic import Ask, compare, exchange
from ..report import SAMPLE, Difference

_ROUNDS = 60
_TRIES_PER_ROUND = 80
_FIRST_TRIES = 8
_CHARACTERS_PER_ROUND = 5_000_000


@dataclass
class Group:
    """The cases of one type that differ in one way, and the smallest of them.

    For traffic it is the source that is shrunk, so the input stays one side's output.
    """

    key: Hashable
    smallest: Judged
    cases: int = 0
    explanation: Group | None = None
    """The same refusal on a still smaller input, which neither side need write."""
    twin: Group | None = None
    """The same refusal at the same place in a smaller type, which is shrunk in its stead."""

    @property
    def difference(self) -> Difference:
        if self.twin:
            return self.twin.difference
        if self.explanation:
            return self.explanation.difference._replace(on_invalid_input=False)
        return self.smallest.differences[self.key]

    @property
    def size(self) -> tuple[int, str]:
        return _size(_source(self.smallest))

    @property
    def can_shrink(self) -> bool:
        """A real message is shown whole, and so is a value that Rust cannot be given."""
        source = self.smallest.source or self.smallest
        is_given = source.case.kind != UNSKIPPED and not isinstance(
            source.testee, Unasked
        )
        return is_given and self.smallest.writer != SAMPLE

    def offer(self, judged: Judged) -> bool:
        """Take a case as the smallest, if it is smaller and differs in the same way."""
        is_same = (
            self.key in judged.differences and judged.writer == self.smallest.writer
        )
        if is_better := is_same and _size(_source(judged)) < self.size:
            self.smallest = judged
        return is_better


def _source(judged: Judged) -> Case:
    return (judged.source or judged).case


def _size(case: Case) -> tuple[int, str]:
    return len(case.input), repr(case.input)


def shrink(groups: list[Group], judge: Judge, ask: Ask) -> list[Case]:
    """Shrink each group, and return the inputs that were steps on the way."""
    steps: list[Case] = []
    smaller = cache(partial(_smaller, judge))
    groups = [group for group in groups if group.can_shrink]
    for _ in range(_ROUNDS):
        # One of the edits that remove the most usually works, and saves trying the rest.
        edits = [(group, smaller(_source(group.smallest))) for group in groups]
        first = [(g, case) for g, cases in edits for case in cases[:_FIRST_TRIES]]
        improved = _try(first, judge, ask)
        edits = [
            (g, cases[_FIRST_TRIES:]) for g, cases in edits if id(g) not in improved
        ]
        improved |= _try(
            [(g, case) for g, cases in edits for case in cases], judge, ask
        )
        if not (groups := list(improved.values())):
            break
        steps += [_source(group.smallest) for group in groups]
    return steps


def _try(tries: list[tuple[Group, Case]], judge: Judge, ask: Ask) -> dict[int, Group]:
    """Offer each group its smaller inputs, and return those that took one, by their id."""
    plain = dict.fromkeys(case for g, case in tries if not g.smallest.writer)
    sources = dict.fromkeys(case for g, case in tries if g.smallest.writer)
    # Many sources lead to one output, and the first of them is the one kept.
    traffic = exchange(judge, ask, sorted(sources, key=_size), rounds=1).traffic
    results = defaultdict(list)
    for judged in compare(judge, ask, list(plain)) + traffic:
        results[_source(judged)].append(judged)
    return {id(g): g for g, case in tries for j in results[case] if g.offer(j)}


def _smaller(judge: Judge, case: Case) -> list[Case]:
    tree = read_tree(case.input)
    if tree is GONE:
        return []
    edits = islice(
        _edits(judge, case.type, tree), _CHARACTERS_PER_ROUND // len(case.input)
    )
    known: dict[int, tuple[Any, str]] = {}
    texts = {trees.to_text(edited, known) for edited in edits}
    cases = [
        Case(case.type, SHRUNK, text)
        for text in texts
        if (len(text), repr(text)) < _size(case)
        and text.encode(errors="replace").decode() == text
    ]
    cases.sort(key=_size)
    # Try the edits that remove the most, and those that remove the least.
    half = _TRIES_PER_ROUND // 2
    return cases[:half] + cases[half:][-half:]


def _edits(judge: Judge, name: str, tree: Any) -> Iterator[Any]:
    for site in judge.sites.of(judge.codecs.catalog[name].shape, tree):
        for shape in (
            site.declared,
            judge.codecs.catalog.with_custom_rules(site.shape),
        ):
            if judge.values.sizes.has_value(shape):
                yield trees.put(tree, site.path, judge.values.smallest(shape))
        if isinstance(site.value, dict) and judge.values.sizes.has_value(site.shape):
            for value in _halves(site.value, judge.values.smallest(site.shape)):
                yield trees.put(tree, site.path, value)
    for path, value in trees.nodes(tree):
        simpler: list[Any] = [GONE, 0] if path else []
        if isinstance(value, str | list):
            simpler += [value[: len(value) // 2], value[len(value) // 2 :], value[:0]]
        elif isinstance(value, Repeated):
            simpler.append(dict(value))
        elif type(value) is int:
            simpler += [2**n for n in (7, 8, 15, 16, 31, 32) if 2**n < value] + [-1]
        yield from (trees.put(tree, path, item) for item in simpler)


def _halves(members: dict[str, Any], smallest: Any) -> Iterator[dict[str, Any]]:
    """Yield an object with one half of its members, and then the other, at their smallest."""
    least = smallest if isinstance(smallest, dict) else {}
    larger = [key for key, item in members.items() if item != least.get(key, GONE)]
    middle = len(larger) // 2
    for half in (set(larger[:middle]), set(larger[middle:])) if middle else ():
        yield {
            key: least[key] if key in half else item
            for key, item in members.items()
            if key in least or key not in half
        }
