"""Choosing the groups that are worth shrinking.

One fault shows in every type that holds its place, both as traffic and as leniency.
Shrinking is slow in a large type, and a few examples of each fault are enough.
"""

from __future__ import annotations

from collections.abc import Hashable

from ..judging.answers import read_tree
from ..judging.causes import difference
from ..judging.judge import Judge
from ..judging.positions import refused_path
from ..report import Difference
from .shrinking import Group

_MOST_TYPES_PER_DIFFERENCE = 3


def display_order(group: Group) -> tuple[bool, tuple[int, str]]:
    return not group.smallest.writer, group.size


class Choice:
    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        # For each difference, the types in which it was shrunk, and whether as traffic.
        self._shrunk_types: dict[Difference, dict[str, bool]] = {}
        self._refusals: dict[Hashable, Group] = {}

    def worth_shrinking(self, groups: list[Group]) -> list[Group]:
        """Leave out the groups whose difference is shown better by another."""
        chosen = []
        for group in sorted(groups, key=display_order):
            if group.key == group.difference:
                is_wanted = self._needs_an_example(group)
            else:
                group.twin = self._twin(group)
                is_wanted = group.twin is None
            if is_wanted:
                chosen.append(group)
        return chosen

    def _needs_an_example(self, group: Group) -> bool:
        is_traffic, name = bool(group.smallest.writer), group.smallest.case.type
        types = self._shrunk_types.setdefault(group.difference, {})
        is_enough = name in types or len(types) >= _MOST_TYPES_PER_DIFFERENCE
        if is_enough and (any(types.values()) or not is_traffic):
            return False
        types[name] = is_traffic
        return True

    def _twin(self, group: Group) -> Group | None:
        """Return a group of another type in which serde gives this error at this place."""
        case, error = group.smallest.case, group.smallest.testee.error
        if not (path := refused_path(str(case.input), error)):
            return None
        shape = self._judge.codecs.catalog[case.type].shape
        sites = self._judge.sites.along(shape, read_tree(case.input), path)
        place = difference("type", case.type, sites).at
        first = self._refusals.setdefault((group.key, place), group)
        return first if first.smallest.case.type != case.type else None
