"""Which named types a change reaches, and which findings only repeat another."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from ..common import graph
from ..schemas.bundle import reference_in, targets, to_json
from .findings import Finding
from .proofs import Version


class Reach:
    """``pairs`` maps the old name of each named type to the new one."""

    def __init__(self, old: Version, new: Version, pairs: Mapping[str, str]) -> None:
        self._old, self._new = _Definitions(old), _Definitions(new)
        self._pairs, self._old_names = pairs, {b: a for a, b in pairs.items()}
        self._known: dict[str, set[str]] = {}
        self._edited: dict[str, bool] = {}

    def of(self, names: Iterable[str]) -> set[str]:
        """Return ``names``, and the named types that refer to one in both versions."""
        return {user for name in names for user in self._of_one(name)}

    def _of_one(self, name: str) -> set[str]:
        if name not in self._known:
            before = self._old.users_of(self._old_names[name])
            renamed = {self._pairs[user] for user in before if user in self._pairs}
            self._known[name] = renamed.intersection(self._new.users_of(name))
        return self._known[name]

    def repeats(self, findings: list[Finding]) -> set[int]:
        """Return the indices of the findings that only follow from another.

        A union takes in the variants of a union that it lists. It then shows that one's
        change, although its own schema is as it was.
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
        if name not in self._edited:
            before = self._old.schema(self._old_names[name])
            self._edited[name] = before != self._new.schema(name)
        return self._edited[name]


class _Definitions:
    """The named types of one version, as their schemas refer to each other."""

    def __init__(self, version: Version) -> None:
        self._names = version.rules.names
        self._nodes = {name: node for node, name in self._names.items()}
        self._users: dict[str, list[str]] = {}
        for node, name in self._names.items():
            for used in targets(node):
                self._users.setdefault(self._names[used], []).append(name)

    def users_of(self, name: str) -> list[str]:
        return graph.reachable([name], lambda used: self._users.get(used, ()))

    def schema(self, name: str) -> object:
        """Return a type's own schema, without its documentation."""
        return to_json(self._nodes[name], reference_in(self._names), docs=False)


def _statement(finding: Finding) -> object:
    """Return what a finding says. A shadowed variant is reported at each union."""
    place = finding.rule == "variant-shadowed" or (finding.file, finding.pointer)
    return finding.rule, finding.direction, finding.message, place
