"""Cases with a testee's answers, so that the gate can run without it.

Each line is a case, plus ``schema``: the fingerprint of its type at the time. For a type
that goes one way, ``"read": true`` or ``"asked": false`` stands in place of an answer.
"""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ...common.textfiles import label
from ...errors import SerdewireError
from ...logs.streams import lines
from ...runtime.cases import Case
from ..cases import READ, UNASKED, UNSKIPPED, Read, Unasked, is_refusal
from ..report import Answer

_FORMAT_VERSION = 1


def to_line(case: Case, answer: Answer, fingerprint: str) -> str:
    error = answer.error if is_refusal(answer) else None
    more: dict[str, object] = {}
    if isinstance(answer, Read):
        more["read"] = True
    elif isinstance(answer, Unasked):
        more["asked"] = False
    answered = replace(case, output=answer.output, error=error)
    return answered.to_line(**more, schema=fingerprint) + "\n"


def read_recording(path: Path) -> Iterator[tuple[Case, Answer, str | None]]:
    """Yield each case, its answer, and its fingerprint if it has one."""
    with path.open("rb") as file:
        for number, line in enumerate(lines(file), 1):
            if line.strip():
                yield _entry(line, f"{label(path)}:{number}")


class Recording:
    """The cases of a file that can still be replayed, standing in for the testee."""

    def __init__(
        self,
        path: Path,
        fingerprints: Mapping[str, str],
        names: Sequence[str],
        only: Collection[str],
    ) -> None:
        """``names`` are the types that it must hold, and ``only`` narrows it."""
        self.cases: list[Case] = []
        self._answers: dict[tuple[str, str | bytes], Answer] = {}
        # One input can be on several lines with different answers, as for a HashMap.
        self._own: dict[int, Answer] = {}
        self.unreadable: set[str] = set()
        stale, mapped = {}, dict.fromkeys(names)
        for case, answer, fingerprint in read_recording(path):
            if only and case.type not in only:
                continue
            current = fingerprints.get(case.type)
            if current is None or fingerprint not in (None, current):
                stale[case.type] = "has changed" if current else "is gone"
            if current is not None:
                self._add(case, answer)
                if fingerprint:  # An export has none, and holds unmapped types too.
                    mapped[case.type] = None
        if not stale and not self.cases:
            raise SerdewireError(label(path), "holds no case to check; record it again")
        held = {case.type for case in self.cases}
        stale |= {name: "is new" for name in names if name not in held}
        self.mapped = [name for name in mapped if name in held]
        self.problems = [
            f"{label(path)} is stale: {name} {how}; record it again with --record"
            for name, how in stale.items()
        ]

    def _add(self, case: Case, answer: Answer) -> None:
        self.cases.append(case)
        self._own[id(case)] = answer
        if case.kind != UNSKIPPED:
            self._answers[case.type, case.input] = answer
        if isinstance(answer, Unasked):
            self.unreadable.add(case.type)

    def ask(self, cases: Sequence[Case]) -> list[Answer | None]:
        return [
            self._own.get(id(case)) or self._answers.get((case.type, case.input))
            for case in cases
        ]


def _entry(line: bytes, place: str) -> tuple[Case, Answer, str | None]:
    try:
        data = json.loads(line)
        if data.get("format_version", _FORMAT_VERSION) != _FORMAT_VERSION:
            raise SerdewireError(place, "has a newer format; upgrade serdewire")
        case = Case.from_dict(data)
        answer = Answer(case.output, case.error or "")
        text = case.error if case.output is None else case.output
        if text is None and data.get("read") is True:
            answer, text = READ, ""
        elif text is None and data.get("asked") is False:
            answer, text = UNASKED, ""
        texts = case.type, case.kind, text, data.get("input_b64", case.input)
        if all(isinstance(each, str) for each in texts):
            return Case(case.type, case.kind, case.input), answer, data.get("schema")
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        pass
    message = "is not a case with type, input, and output or error; record it again"
    raise SerdewireError(place, message)
