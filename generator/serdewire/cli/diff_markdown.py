"""``serdewire diff --format markdown``, for a pull request or release notes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..runtime.errors import printable
from . import diff_summary as summary

if TYPE_CHECKING:
    from ..compat import Comparison, Finding

_WORD = re.compile(r'(?:"(?:[^"\\]|\\.)*"|[^ ])+')
_PARTS = re.compile(r"(\(?)(.+?)([),.:;]*)")
_PLAIN = re.compile(r"[A-Za-z0-9]+(?:['-][a-z]+|,[0-9]+)*")


def lines(result: Comparison) -> Iterator[str]:
    yield from ("## Schema changes", "", f"**{summary.verdict(result)}**")
    for section in summary.sections(result):
        yield from ("", f"{section.title}:", "")
        for message, names in section.changes:
            yield f"- In {_text(names)}, {_text(message)}"
        if section.rest:
            yield f"- {section.rest:,} more, listed below"
    if passing := summary.passing(result):
        yield from ("", f"{passing}.")
    for notice in result.notices:
        yield from ("", f"Warning: {_text(str(notice))}")
    others = summary.non_failures(result)
    for title, findings in (("Failing", result.failures), ("Not failing", others)):
        if findings:
            yield from ("", f"### {title}", "")
        for finding in findings:
            yield from _finding(finding)


def _finding(finding: Finding) -> Iterator[str]:
    holders = ", ".join(map(_code, finding.holders))
    yield f"- **{finding.rule}** in {holders} ({summary.category(finding)})"
    yield f"  - Change: {_text(finding.message)}"
    yield f"  - At: {_code(f'{finding.file}#{finding.pointer}')}"
    if finding.has_witness:
        yield f"  - Witness: {_code(summary.witness(finding))}"
    if users := summary.users(finding):
        yield f"  - Also reaches: {', '.join(map(_code, users))}"
    if finding.routes:
        yield f"  - Routes: {', '.join(map(_code, finding.routes))}"
    if finding.roles:
        yield f"  - Sent as: {summary.sending(finding)}"
    if finding.waived:
        yield f"  - Waived: {_text(finding.waived)}"


def _text(text: str) -> str:
    """Put all but plain words in code spans.

    Backslashes would stop markup, but GitHub would still make links and mentions.
    """

    def word(found: re.Match[str]) -> str:
        parts = _PARTS.fullmatch(found[0])
        before, core, after = parts.groups() if parts else ("", found[0], "")
        return before + (core if _PLAIN.fullmatch(core) else _code(core)) + after

    return _WORD.sub(word, _one_line(text))


def _code(text: str) -> str:
    text = _one_line(text)
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " if {text[:1], text[-1:]} & {"`", " "} else ""
    return f"{fence}{padding}{text}{padding}{fence}"


def _one_line(text: str) -> str:
    return printable(re.sub(r"[\r\n]+", " ", text))
