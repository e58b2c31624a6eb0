"""The search: each kind of value in turn, and within it each choice among alternatives."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from . import arrays, objects, scalars
from .facts import Examples, Fact
from .formulas import KINDS, AllOf, AnyOf, Atom, Formula, Named, Not

_MOST_STEPS = 60_000
_MAX_DEPTH = 12
_MOST_EXAMPLES = 12


def examples(*formulas: Formula) -> Examples:
    """Return some values that may meet all formulas, or None if surely no value does.

    The search gives up after a fixed number of steps, so its results repeat.
    """
    found: list[Any] = []
    is_possible = False
    try:
        for some in _Search().cases(formulas):
            is_possible = True
            found += some
            if len(found) >= _MOST_EXAMPLES:
                break
    except _GaveUp:
        return found
    return found if is_possible else None


class _GaveUp(Exception):
    pass


class _Case(NamedTuple):
    """Facts that all hold, and choices from each of which one case must hold too."""

    facts: list[Fact]
    choices: list[list[_Case]]


class _Search:
    def __init__(self) -> None:
        self._steps, self._depth = _MOST_STEPS, 0
        self._known: dict[tuple[Formula, ...], Examples] = {}
        self._expanding: set[Named] = set()

    def cases(self, formulas: tuple[Formula, ...]) -> Iterator[list[Any]]:
        """Yield the examples of each case that cannot be ruled out."""
        for kind in KINDS:
            if case := self._case(AllOf(formulas), True, kind):
                yield from self._explore(kind, case.facts, case.choices, 0)

    def _solve(self, *formulas: Formula) -> Examples:
        """Return one example for a part of a container, as ``examples`` would."""
        if formulas not in self._known:
            if self._depth >= _MAX_DEPTH:
                return []
            self._depth += 1
            found: Examples = None
            for found in self.cases(formulas):
                if found:
                    break
            self._depth -= 1
            self._known[formulas] = found
        return self._known[formulas]

    def _spend(self, steps: int) -> None:
        self._steps -= steps
        if self._steps < 0:
            raise _GaveUp

    def _case(self, formula: Formula, holds: bool, kind: str) -> _Case | None:
        """Simplify a formula, or its opposite, for one kind. None means that it is false."""
        if isinstance(formula, Not):
            return self._case(formula.part, not holds, kind)
        if isinstance(formula, Atom):
            if formula.test == "kind":
                return _Case([], []) if (kind in formula.value) == holds else None
            return _Case([Fact(formula.test, formula.value, formula.inner, holds)], [])
        self._spend(1)
        if isinstance(formula, Named):
            return self._named(formula, holds, kind)
        assert isinstance(formula, AllOf | AnyOf)
        cases = (self._case(part, holds, kind) for part in formula.parts)
        is_conjunction = isinstance(formula, AllOf) == holds
        return _conjunction(cases) if is_conjunction else _disjunction(cases)

    def _named(self, formula: Named, holds: bool, kind: str) -> _Case | None:
        if formula in self._expanding:  # It refers to itself outside any container.
            raise _GaveUp
        self._expanding.add(formula)
        case = self._case(formula.body, holds, kind)
        self._expanding.remove(formula)
        if case:
            case.facts.append(Fact("name", formula.name, formula, holds))
        return case

    def _explore(
        self, kind: str, facts: list[Fact], choices: list[list[_Case]], level: int
    ) -> Iterator[list[Any]]:
        self._spend(1 + len(facts) // 4)
        found = None if _is_contradictory(facts) else self._of_kind(kind, facts)
        if found is None:
            return
        if not choices:
            yield found
            return
        if level > 4 * _MAX_DEPTH:
            raise _GaveUp
        first, *rest = sorted(choices, key=len)
        for case in first:
            more = facts + case.facts, rest + case.choices
            yield from self._explore(kind, *more, level + 1)

    def _of_kind(self, kind: str, facts: list[Fact]) -> Examples:
        if kind == "object":
            return objects.examples(facts, self._solve)
        if kind == "array":
            return arrays.examples(facts, self._solve)
        return scalars.examples(kind, facts)


def _conjunction(cases: Iterator[_Case | None]) -> _Case | None:
    merged = _Case([], [])
    for case in cases:
        if case is None:
            return None
        merged.facts.extend(case.facts)
        merged.choices.extend(case.choices)
    return merged


def _disjunction(cases: Iterator[_Case | None]) -> _Case | None:
    possible = []
    for case in cases:
        if case and not case.facts and not case.choices:
            return case
        if case:
            possible.append(case)
    if len(possible) > 1:
        return _Case([], [possible])
    return possible[0] if possible else None


def _is_contradictory(facts: list[Fact]) -> bool:
    """Tell whether the same thing is said both to hold and not to hold."""
    said: dict[tuple[str, Hashable], bool] = {}
    return any(
        said.setdefault((fact.test, fact.value), fact.holds) != fact.holds
        for fact in facts
        if fact.test in ("name", "pattern", "format", "unique")
    )
