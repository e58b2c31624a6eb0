"""Finding an object that agrees with some facts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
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
from .formulas import Formula, among, kind

_STRING = kind("string")
_Member = tuple[str | None, list[Any]]
"""A key and the examples of its value. The key is None if no example of it was found."""


def examples(facts: list[Fact], solve: Solve) -> Examples:
    return _Object(facts, solve).examples()


@lru_cache(maxsize=4096)
def _is_key(key: str) -> Formula:
    return among([key])


class _Object:
    def __init__(self, facts: list[Fact], solve: Solve) -> None:
        self._solve, self._wanted = solve, select(facts, "some")
        self._least, self._most = size_range(facts)
        self._forbidden = select(facts, "some", False)
        self._required = dict.fromkeys(f.value for f in select(facts, "member"))
        self._named = member_formulas(facts)

    def examples(self) -> Examples:
        if max(self._least, len(self._required)) > self._most:
            return None
        members: dict[str | None, list[Any]] = {}
        for key in self._required:
            if (values := self._values(key)) is None:
                return None
            members[key] = values
        for fact in self._wanted:
            if (member := _best(self._members_for(fact))) is None:
                return None
            members.update([member])
        others = (key for key in self._named if key not in members)
        while len(members) < self._least and (other := next(others, None)) is not None:
            if (values := self._values(other)) is not None:
                members[other] = values
        while len(members) < self._least:
            if None in members or len(members) > LARGEST_EXAMPLE:
                return []
            taken = [key for key in members if key is not None]
            if (member := _best(self._unnamed(taken, (), ()))) is None:
                return None
            members.update([member])
        if None in members or not all(members.values()):
            return []
        return [{key: values[0] for key, values in members.items()}]

    def _values(self, key: str, *more: Formula) -> Examples:
        """Return the examples for the value of a key that the facts name."""
        limits = (
            ~fact.inner
            for fact in self._forbidden
            if self._solve(_is_key(key), ~fact.value) is None
        )
        return self._solve(*self._named[key], *limits, *more)

    def _members_for(self, fact: Fact) -> Iterator[_Member]:
        """Yield the members that could be the one that a "some" fact asks for."""
        is_full = len(self._required) == self._most
        for key in self._required if is_full else self._required | self._named:
            if self._solve(_is_key(key), fact.value) is not None:
                if (values := self._values(key, fact.inner)) is not None:
                    yield key, values
        if not is_full:
            yield from self._unnamed((), (fact.value,), (fact.inner,))

    def _unnamed(
        self,
        taken: Iterable[str],
        of_key: tuple[Formula, ...],
        of_value: tuple[Formula, ...],
    ) -> Iterator[_Member]:
        """Yield members whose keys no fact names.

        Each forbidden kind of member is avoided either by the key or by the value.
        """
        pending = [(0, (_STRING, ~among([*self._named, *taken]), *of_key), of_value)]
        while pending:
            index, of_key, of_value = pending.pop()
            if (keys := self._solve(*of_key)) is None:
                continue
            if (values := self._solve(*of_value)) is None:
                continue
            if index == len(self._forbidden):
                yield keys[0] if keys else None, values
                continue
            fact = self._forbidden[index]
            pending.append((index + 1, (*of_key, ~fact.value), of_value))
            pending.append((index + 1, (*of_key, fact.value), (*of_value, ~fact.inner)))


def _best(members: Iterable[_Member]) -> _Member | None:
    """Return the first member that has an example, or else any."""
    member = None
    for member in members:
        if member[0] is not None and member[1]:
            break
    return member
