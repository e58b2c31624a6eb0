"""Finding an array that agrees with some facts."""

from __future__ import annotations

from typing import Any

from .facts import (
    LARGEST_EXAMPLE,
    Examples,
    Fact,
    Solve,
    member_formulas,
    select,
    size_range,
)
from .formulas import Formula, among


def examples(facts: list[Fact], solve: Solve) -> Examples:
    array = _Array(facts, solve)
    return None if array.is_impossible() else array.build()


class _Array:
    def __init__(self, facts: list[Fact], solve: Solve) -> None:
        self._solve = solve
        self._is_unique = bool(select(facts, "unique"))
        self._repeats = bool(select(facts, "unique", False))
        self._wanted = select(facts, "count")
        limits = select(facts, "count", False)
        self._forbidden = [fact for fact in limits if fact.value[1] == 1]
        self._limited = [fact for fact in limits if fact.value[1] > 1]
        self._members = member_formulas(facts)
        least, self._most = size_range(facts)
        self._least = max(
            least,
            2 * self._repeats,
            *(fact.value + 1 for fact in select(facts, "member")),
            *(sum(fact.value) for fact in self._wanted),
        )
        starts = [fact.value[0] for fact in (*self._wanted, *limits)]
        # From this index on, the facts say the same of every item.
        self._tail = max([0, *starts, *(index + 1 for index in self._members)])

    def _at(self, index: int, *more: Formula) -> Examples:
        own = self._members.get(index, ())
        return self._solve(*own, *self._from(index), *more)

    def _from(self, index: int) -> list[Formula]:
        """Return what every item from an index on must meet."""
        return [~fact.inner for fact in self._forbidden if fact.value[0] <= index]

    def _possible(self, start: int, end: float, formula: Formula) -> float:
        """Count the indices from ``start`` to before ``end`` whose item may meet a formula."""
        head = range(start, int(min(end, self._tail)))
        count = sum(self._at(index, formula) is not None for index in head)
        has_tail = end > self._tail and self._at(self._tail, formula) is not None
        return count + (end - self._tail if has_tail else 0)

    def is_impossible(self) -> bool:
        for index in range(int(min(self._tail + 1, self._most))):
            if self._at(index) is None:
                self._most = index
                break
        if self._least > self._most:
            return True
        for fact in self._wanted:
            if self._possible(fact.value[0], self._most, fact.inner) < fact.value[1]:
                return True
        return any(map(self._is_exceeded, self._limited))

    def _is_exceeded(self, limit: Fact) -> bool:
        """Tell whether too many items must meet the formula of a limit."""
        start, too_many = limit.value
        may_fail = self._possible(start, self._least, ~limit.inner)
        return self._least - start - may_fail >= too_many or any(
            self._solve(fact.inner, ~limit.inner, *self._from(fact.value[0])) is None
            for fact in self._wanted
            if fact.value[0] >= start and fact.value[1] >= too_many
        )

    def build(self) -> Examples:
        items: list[Any] = []
        missing = [fact.value[1] for fact in self._wanted]
        needs_repeat = self._repeats
        while len(items) < self._least or any(missing) or needs_repeat:
            index = len(items)
            if index >= min(self._most, self._least + self._tail + 8, LARGEST_EXAMPLE):
                return []
            added = [~among(items)] if self._is_unique else []
            if (found := self._at(index, *added)) is None:
                # If all items have the same constraints, this proves that too few
                # different values meet them.
                return None if not self._tail and index < self._least else []
            # The item meets each goal that agrees with those before it.
            goals: list[tuple[int | None, Formula]] = [
                (number, fact.inner)
                for number, fact in enumerate(self._wanted)
                if missing[number] and index >= fact.value[0]
            ]
            goals += [(None, ~limit.inner) for limit in self._limited]
            goals += [(None, among(items))] if needs_repeat else []
            for number, goal in goals:
                if better := self._at(index, *added, goal):
                    found, added = better, [*added, goal]
                    if number is not None:
                        missing[number] -= 1
            if not found:
                return []
            needs_repeat = needs_repeat and found[0] not in items
            items.append(found[0])
        return [items]
