"""Which named types a change reaches, and which findings only repeat another."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from ... import ir
from ...common import graph
from ..findings import Finding


class Reach:
    """Finds the users of types. ``pairs`` maps each type's old name to its new one."""

    def __init__(
        self, old: ir.Catalog, new: ir.Catalog, pairs: Mapping[str, str]
    ) -> None:
        self._old, self._new = old, new
        self._old_users, self._new_users = _users(old), _users(new)
        self._pairs, self._old_names = pairs, {b: a for a, b in pairs.items()}
        self._known: dict[str, set[str]] = {}

    def of(self, names: Iterable[str]) -> set[str]:
        """Return ``names``, and the named types that refer to one in both versions."""
        return {user for name in names for user in self._of_one(name)}

    def _of_one(self, name: str) -> set[str]:
        if name not in self._known:
            before = graph.reachable(
                [self._old_names[name]], self._old_users.__getitem__
            )
            renamed = {self._pairs[user] for user in before if user in self._pairs}
            after = graph.reachable([name], self._new_users.__getitem__)
            self._known[name] = renamed.intersection(after)
        return self._known[name]

    def repeats(self, findings: list[Finding]) -> set[int]:
        """Return the indices of the findings that only follow from another.

        A union that lists another union includes its variants. A change to the inner
        union therefore shows in the outer one too, whose own schema is unchanged.
        """
        reached: dict[object, set[str]] = {}
        followers = []
        for index, finding in enumerate(findings):
            if any(map(self._is_edited, finding.holders)):
                users = self.of(finding.holders)
                reached.setdefault(_statement(finding), set()).update(users)
            else:
                followers.append((index, finding))
        return {
            index
            for index, finding in followers
            if reached.get(_statement(finding), set()).issuperset(finding.holders)
        }

    def _is_edited(self, name: str) -> bool:
        before = self._old[self._old_names[name]]
        return before.own_fingerprint != self._new[name].own_fingerprint


def _users(catalog: ir.Catalog) -> dict[str, list[str]]:
    """Return, for each named type, those whose schemas refer to it."""
    users: dict[str, list[str]] = {name: [] for name in catalog.names}
    for name in catalog.names:
        for used in catalog[name].refers_to:
            users[used].append(name)
    return users


def _statement(finding: Finding) -> object:
    """Return what a finding and its repeats have in common.

    That includes the place, except for a shadowed variant, which each union reports at
    its own place.
    """
    place = finding.rule == "variant-shadowed" or (finding.file, finding.pointer)
    return finding.rule, finding.direction, finding.message, place
