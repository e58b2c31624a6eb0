"""Cases with a testee's answers, so that the gate can run without it.

Each line is a case, plus ``schema``: the fingerprint of its type at the time.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ..errors import SerdewireError
from ..runtime.cases import Case
from ..runtime.streams import lines
from ..textfiles import label
from .report import Answer

_FORMAT_VERSION = 1


def to_line(case: Case, answer: Answer, fingerprint: str) -> str:
    error = answer.error if answer.output is None else None
    answered = replace(case, output=answer.output, error=error)
    return answered.to_line(schema=fingerprint) + "\n"


def read_recording(path: Path) -> Iterator[tuple[Case, Answer, str | None]]:
    """Yield each case, its answer, and its fingerprint if it has one."""
    with path.open("rb") as file:
        for number, line in enumerate(lines(file), 1):
            if line.strip():
                yield _entry(line, f"{label(path)}:{number}")


def _entry(line: bytes, place: str) -> tuple[Case, Answer, str | None]:
    try:
        data = json.loads(line)
        if data.get("format_version", _FORMAT_VERSION) != _FORMAT_VERSION:
            raise SerdewireError(place, "has a newer format; upgrade serdewire")
        case = Case.from_dict(data)
        answer = case.error if case.output is None else case.output
        texts = case.type, case.kind, answer, data.get("input_b64", case.input)
        if all(isinstance(text, str) for text in texts):
            asked = Case(case.type, case.kind, case.input)
            return asked, Answer(case.output, case.error or ""), data.get("schema")
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        pass
    message = "is not a case with type, input, and output or error; record it again"
    raise SerdewireError(place, message)
