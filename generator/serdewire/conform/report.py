"""What the gate found, as data."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..errors import Place

_LONGEST_LINE = 1000

PYTHON, TESTEE, SAMPLE = "python", "testee", "sample"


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
    """Who wrote ``input``: "python", "testee", "sample" for a real message, or nobody."""
    source: str | bytes = ""
    """An input that leads to the difference. It is empty if Rust built the value."""
    origin: str = ""
    """The file of the real message that ``source`` is, if it is one."""
    has_skipped_keys: bool = False
    """Whether ``input`` is a value of Rust's with the keys that Rust leaves out put in."""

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
        verb = "refuses" if self.breaks_traffic else "changes"
        if self.difference.cause == "unchecked":
            return "unchecked: conform.require_all asks that every type is checked"
        if self.difference.level == "crate":
            return "the crate's fault: Rust does not read back what it wrote"
        if not self.is_traffic:
            return "leniency: neither side was seen to write this input"
        if self.written_by == SAMPLE:
            return f"traffic: this is a real message, and Python {verb} it"
        if self.has_skipped_keys:
            return (
                "traffic: the testee holds this value, and skips other keys than Python"
            )
        writer, reader = "the testee", "Python"
        if self.written_by == PYTHON:
            writer, reader = reader, writer
        return f"traffic: {writer} writes this input, and {reader} {verb} it"

    def describe(self, command: str) -> list[str]:
        """Return a title and its details. ``command`` is what ran the gate."""
        found = self.difference
        rows: dict[str, object] = {"class": self.summary, "schema": found.place}
        if found.cause == "unchecked":
            return _lines(f"unchecked type {self.type}", rows | {"fix": found.fix})
        if self.origin:
            rows["file"] = self.origin
        rows |= {
            "input": f"{self.input!r}" if isinstance(self.input, bytes) else self.input,
            "python": self.python,
            "testee": self.testee,
            "fix": found.fix,
            "repeat": f"{command} --type {self.type}",
        }
        if self.breaks_traffic and not self.reason:
            rows["accept"] = "only with breaks_traffic = true in its entry"
        cases = "1 case" if self.cases == 1 else f"{self.cases} cases"
        extent = f"{cases} of {self.type}"
        if found.level != "crate":
            extent = f"{found.level} differs in {extent}"
        return _lines(f"{found.cause} at {found.at} ({extent})", rows)


def _lines(title: str, rows: dict[str, object]) -> list[str]:
    details = (f"  {key:<7} {value}"[:_LONGEST_LINE] for key, value in rows.items())
    return [title, *details]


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
    named_types: int = 0
    checked: list[str] = field(default_factory=list)
    """The named types that were checked, on their own or inside another."""
    unchecked: dict[str, str] = field(default_factory=dict)
    """The named types that could not be checked, each with the reason."""
    one_way: dict[str, str] = field(default_factory=dict)
    """The types that Rust only reads ("read") or only writes ("written")."""
    hand_written: list[str] = field(default_factory=list)
    """The places whose type is known, but where only Rust knows which values are valid."""
    untyped: list[str] = field(default_factory=list)
    """The hand-written places of which nothing is known, so that any JSON goes through."""
    crate_faults: list[Mismatch] = field(default_factory=list)
    """One example for each place at which Rust does not read back what it wrote."""
    real_messages: int = 0
    refused_messages: list[str] = field(default_factory=list)
    """Each real message that the testee refuses: its file, and the error."""

    @property
    def passed(self) -> bool:
        return not self.mismatches and not self.problems


class Interrupted(KeyboardInterrupt):
    """Ctrl-C ended the gate. ``report`` has what was found until then."""

    def __init__(self, report: Report) -> None:
        super().__init__()
        self.report = report
