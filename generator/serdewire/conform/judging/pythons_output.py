"""Rust must read what Python writes, and take it to mean what Python was given."""

from __future__ import annotations

from ..cases import Read, Unasked
from ..report import Answer
from .comparing import Comparer
from .judged import Judged


class PythonsOutput:
    def __init__(self, comparer: Comparer) -> None:
        self._comparer = comparer

    def judge(self, source: Judged, reread: Judged) -> Judged | None:
        """``reread`` has both answers to what Python wrote when it was given ``source``."""
        comparer, case, theirs = self._comparer, reread.case, reread.testee
        if isinstance(theirs, Read | Unasked):
            return None
        if theirs.output == case.input:
            return None
        if theirs.output is not None and not reread.differences:
            return None
        # Encoding does not validate, but a program that breaks the schema is at fault.
        if comparer.is_invalid(source) and comparer.breaks_schema(case):
            return None
        ours = reread.python
        if ours.output is None:
            ours = Answer(str(case.input))
        return comparer.compare(Judged(case, ours, theirs, {}))
