"""The result of judging one case."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from ...runtime.cases import Case
from ..report import Answer, Difference
from .answers import Unsendable
from .causes import CRATE_FAULTS


class Judged(NamedTuple):
    """A case, the answers of both sides, and how they differ.

    Each difference has a key that stays the same while the input is shrunk. The key is
    the difference itself, unless the testee refused the input. Then the key is the
    error message, and the difference is a guess that improves as the input shrinks.
    """

    case: Case
    python: Answer
    testee: Answer
    differences: dict[Hashable, Difference]
    is_deliberate: bool = False
    overflowed: bool = False
    """Whether the testee's parser made an infinity, which spoils its output."""
    follow_ups: tuple[Case, ...] = ()
    """Inputs that try the variants which the testee's error lists."""
    writer: str = ""
    """For traffic, the side that wrote this input, when it was given ``source``."""
    source: Judged | None = None

    @property
    def python_reads(self) -> bool:
        return self.python.output is not None or isinstance(self.python, Unsendable)

    @property
    def has_crate_fault(self) -> bool:
        return any(found.cause in CRATE_FAULTS for found in self.differences.values())

    def with_differences(self, found: Iterable[Difference]) -> Judged:
        return self._replace(differences={each: each for each in found})
