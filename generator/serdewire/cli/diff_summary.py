"""What the formats of ``serdewire diff`` share: the summary, and a finding's parts."""

from __future__ import annotations

import json
from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from .terminal import abbreviated, count

if TYPE_CHECKING:
    from ..compat import Comparison, Finding

DIRECTIONS = {"backward": "old data, new reader", "forward": "new data, old reader"}
_SAFE = {
    "server-first": "safe if the server deploys first",
    "client-first": "safe if the client deploys first",
}
_KINDS = ("wire", "data-loss", "undecided", "source")
_MOST_CHANGES, _MOST_NAMES, _LONGEST_WITNESS = 6, 5, 400


class Section(NamedTuple):
    """The failing findings of one kind and direction.

    Each of ``changes`` is a message, and the names of the types that have it. ``rest`` counts the
    findings that those leave out.
    """

    title: str
    changes: list[tuple[str, str]]
    rest: int


def verdict(result: Comparison) -> str:
    found = count(len(result.findings), "finding")
    if result.passed:
        return f"Passed: {found}."
    return f"Failed: {found}, {len(result.failures)} failing the build."


def sections(result: Comparison) -> list[Section]:
    """Return the failures in brief. Findings that say the same thing share a line."""
    groups: dict[str, dict[str, list[Finding]]] = {}
    for finding in sorted(result.failures, key=_order):
        by_message = groups.setdefault(category(finding), {})
        by_message.setdefault(finding.message, []).append(finding)
    found = []
    for title, by_message in groups.items():
        alike = sorted(by_message.values(), key=len, reverse=True)
        changes = [(some[0].message, _holders(some)) for some in alike[:_MOST_CHANGES]]
        total, rest = sum(map(len, alike)), sum(map(len, alike[_MOST_CHANGES:]))
        found.append(Section(f"{total:,} failing ({title})", changes, rest))
    return found


def _holders(findings: list[Finding]) -> str:
    names = dict.fromkeys(name for finding in findings for name in finding.holders)
    return abbreviated(list(names), _MOST_NAMES)


def non_failures(result: Comparison) -> list[Finding]:
    failing = set(map(id, result.failures))  # A witness may not be hashable.
    return [finding for finding in result.findings if id(finding) not in failing]


def passing(result: Comparison) -> str:
    """Return how many findings of each rule do not fail the build, or "" if none."""
    rules = Counter(map(_why_it_passes, non_failures(result)))
    counts = ", ".join(f"{number:,} {rule}" for rule, number in rules.most_common())
    return f"{rules.total():,} not failing: {counts}" if rules else ""


def _why_it_passes(finding: Finding) -> str:
    if finding.safe_order:
        return _SAFE[finding.safe_order]
    return "waived" if finding.waived else finding.rule


def sending(finding: Finding) -> str:
    """Say which roles a finding's holders have, and which order makes it safe, if ours does."""
    roles = " or ".join(f"a {role}" for role in finding.roles)
    return (
        f"{roles}, so this is {_SAFE[finding.safe_order]}"
        if finding.safe_order
        else roles
    )


def category(finding: Finding) -> str:
    if not finding.direction:
        return finding.kind
    return f"{finding.kind}, {finding.direction}: {DIRECTIONS[finding.direction]}"


def users(finding: Finding) -> tuple[str, ...]:
    """Return the types that a change reaches only through its holders."""
    return finding.types[len(finding.holders) :]


def witness(finding: Finding) -> str:
    text = json.dumps(finding.witness, ensure_ascii=False, separators=(",", ":"))
    more = "... (--format json has all)" if text[_LONGEST_WITNESS:] else ""
    return text[:_LONGEST_WITNESS] + more


def _order(finding: Finding) -> tuple[int, str]:
    return _KINDS.index(finding.kind), finding.direction or ""
