"""What the gate found, as data."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..errors import Place

_LONGEST_LINE = 1000

PYTHON, TESTEE = "python", "testee"
# The kind of a case whose input is what one side wrote.
OUTPUT_KINDS = {PYTHON: "written", TESTEE: "returned"}


class Answer(NamedTuple):
    """An input decoded and then encoded, or else why it was refused."""

    output: str | None
    error: str = ""
    path: str = ""

    def __str__(self) -> str:
        if self.output is not None:
            return self.output
        return f"refused: {self.path}{': ' if self.path else ''}{self.error}"


class Difference(NamedTuple):
    """One way in which two answers disagree. ``at`` is a type, or ``Type.key``."""

    level: str
    cause: str
    at: str
    place: Place
    fix: str
    on_invalid_input: bool = False


@dataclass
class Mismatch:
    """A difference, on the smallest input found for it. ``reason`` is why it is accepted."""

    type: str
    difference: Difference
    input: str | bytes
    python: Answer
    testee: Answer
    cases: int = 1
    reason: str = ""
    written_by: str = ""
    """The side that wrote ``input``: "python", "testee", or neither."""
    source: str | bytes = ""
    """What that side was given, or else ``input`` itself."""

    @property
    def is_traffic(self) -> bool:
        """Whether one side writes the input. If neither does, this is leniency."""
        return bool(self.written_by)

    @property
    def breaks_traffic(self) -> bool:
        """Whether one side writes the input, and the other refuses it."""
        return self.is_traffic and self.difference.level == "verdict"

    @property
    def summary(self) -> str:
        """The class of the mismatch, in a sentence."""
        if not self.is_traffic:
            return "leniency: neither side was seen to write this input"
        writer, reader = "the testee", "Python"
        if self.written_by == PYTHON:
            writer, reader = reader, writer
        verb = "refuses" if self.breaks_traffic else "changes"
        return f"traffic: {writer} writes this input, and {reader} {verb} it"

    def describe(self, command: str) -> list[str]:
        """Return a title and its details. ``command`` is what ran the gate."""
        found = self.difference
        rows = {
            "class": self.summary,
            "schema": found.place,
            "input": f"{self.input!r}" if isinstance(self.input, bytes) else self.input,
            "python": self.python,
            "testee": self.testee,
            "fix": found.fix,
            "repeat": f"{command} --type {self.type}",
        }
        if self.breaks_traffic and not self.reason:
            rows["accept"] = "only with breaks_traffic = true in its entry"
        cases = f"{self.cases} case{'s' * (self.cases != 1)} of {self.type}"
        title = f"{found.cause} at {found.at} ({found.level} differs in {cases})"
        return [
            title,
            *(f"  {key:<7} {value}"[:_LONGEST_LINE] for key, value in rows.items()),
        ]


@dataclass
class Report:
    """The result of the gate.

    ``cases`` counts the inputs of each type, and ``agreed`` those that both sides read.
    """

    cases: Counter[str] = field(default_factory=Counter)
    agreed: Counter[str] = field(default_factory=Counter)
    deliberate: int = 0
    mismatches: list[Mismatch] = field(default_factory=list)
    accepted: list[Mismatch] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """What else fails the gate, such as a stale recording or accepted difference."""
    unmapped: list[str] = field(default_factory=list)
    unreached: list[str] = field(default_factory=list)
    """The unmapped types that no mapped one holds."""
    fields: dict[str, bool] = field(default_factory=dict)
    """Whether each field was in an input that both sides read. ``variants`` is alike."""
    variants: dict[str, bool] = field(default_factory=dict)
    files: dict[str, Path] = field(default_factory=dict, repr=False)
    notes: list[Mismatch] = field(default_factory=list)
    """One example of each difference that comes from how serde_json was built."""
    warnings: list[str] = field(default_factory=list)
    """What deserves a look, but does not fail the gate."""
    opaque: list[str] = field(default_factory=list)
    """Where strings stand that only Rust can parse. Only their examples are proven."""

    @property
    def passed(self) -> bool:
        return not self.mismatches and not self.problems
