"""Deciding which findings fail the build."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from ..errors import Notice
from ..settings import DiffSettings, Waiver
from .findings import Finding
from .roles import cannot_happen


@dataclass(frozen=True)
class Comparison:
    """What ``diff`` found.

    ``failures`` are the findings that the settings do not let pass. ``notices`` name what
    had nothing to be compared with, and the globs that match no type.
    """

    findings: list[Finding]
    failures: list[Finding]
    unused_waivers: list[Waiver]
    notices: list[Notice] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return not self.failures


def judge(
    findings: list[Finding], settings: DiffSettings, notices: list[Notice]
) -> Comparison:
    unused, judged = dict.fromkeys(settings.waivers), []
    for finding in findings:
        reasons: dict[str, str] = {}
        for waiver in settings.waivers:
            for holder in _holders_covered(waiver, finding):
                reasons[holder] = waiver.reason
                unused.pop(waiver, None)
        if reasons.keys() == set(finding.holders):
            finding = replace(
                finding, waived="; ".join(dict.fromkeys(reasons.values()))
            )
        if not settings.deploy:
            finding = replace(finding, roles=())
        elif cannot_happen(settings.deploy, finding.roles, finding.direction):
            finding = replace(finding, safe_order=settings.deploy)
        judged.append(finding)
    failures = [
        finding
        for finding in judged
        if finding.kind in settings.fail_on
        and finding.direction in (None, *settings.directions)
        and not (finding.waived or finding.safe_order)
    ]
    return Comparison(judged, failures, list(unused), notices)


def _holders_covered(waiver: Waiver, finding: Finding) -> list[str]:
    if not (
        waiver.rule in ("", finding.rule)
        and waiver.direction in ("", finding.direction)
        and waiver.pointer in ("", finding.pointer, f"#{finding.pointer}")
    ):
        return []
    return [holder for holder in finding.holders if waiver.type in ("", holder)]
