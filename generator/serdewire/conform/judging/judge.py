"""Judging a case by its kind: an input that we made, Rust's output, or a real message."""

from __future__ import annotations

from collections.abc import Collection, Hashable

from ...runtime.cases import Case
from ...samples.decoded_sites import DecodedSites
from ...samples.fixtures import Fixtures
from ...settings import ConformSettings
from ...table import Codecs
from ..cases import REAL, RUSTS_OUTPUTS, UNSKIPPED, Unasked, is_refusal
from ..report import PYTHON, SAMPLE, TESTEE, Answer, Difference
from .answers import Unsendable, python_answer, read_tree
from .causes import NOTES, as_cause
from .comparing import Comparer
from .judged import Judged
from .pythons_output import PythonsOutput
from .rusts_output import RustsOutput


class Judge:
    def __init__(
        self,
        codecs: Codecs,
        settings: ConformSettings,
        marks_invalid: bool,
        readable: Collection[str],
    ) -> None:
        """With ``marks_invalid``, a difference says if its input breaks the schema.

        ``readable`` are the mapped types that the testee can be given.
        """
        self._marks_invalid = marks_invalid
        self.codecs, self.fixtures = codecs, Fixtures(codecs.catalog)
        self.sites, self.values = DecodedSites(codecs), self.fixtures.probes.values
        self.comparer = Comparer(codecs, self.sites, self.values, settings)
        self._rusts = RustsOutput(self.comparer, readable)
        self._pythons = PythonsOutput(self.comparer)

    def judge(self, case: Case, theirs: Answer) -> Judged:
        """Compare the two answers to an input."""
        judged = Judged(case, python_answer(self.codecs, self.sites, case), theirs, {})
        if case.kind == UNSKIPPED:
            return self._unskipped(judged)
        if case.kind == REAL:
            return self._real(judged)
        if isinstance(theirs, Unasked):
            return judged
        if case.kind in RUSTS_OUTPUTS and (faults := self._rusts.faults(judged)):
            return judged.with_differences(faults)
        return self._marked(self.comparer.compare(judged))

    def traffic(
        self, writer: str, case: Case, source: Judged, reread: Judged | None
    ) -> Judged | None:
        """Return how the other side refuses or changes an output, if it does.

        ``reread`` holds both sides' answers to that output, if the testee gave one.
        """
        if writer == PYTHON:
            found = reread and self._pythons.judge(source, reread)
        else:
            found = self._rusts.judge(case, source, reread)
        if found is None:
            return None
        kept = {k: d for k, d in found.differences.items() if d.cause not in NOTES}
        found = found._replace(differences=kept, writer=writer, source=source)
        return found if kept else None

    def _unskipped(self, judged: Judged) -> Judged:
        """Python must leave out the keys that Rust's own skip functions do."""
        if isinstance(judged.python, Unsendable):
            return judged
        if judged.python.output is None:
            judged = self.comparer.python_must_read(judged)
        else:
            judged = self.comparer.compare(judged, is_known=True)
            judged = judged.with_differences(
                as_cause("skip-rule", found) if found.cause == "lost-field" else found
                for found in judged.differences.values()
            )
        return judged._replace(writer=TESTEE)

    def _real(self, judged: Judged) -> Judged:
        """No deliberate difference excuses Python from reading a real message."""
        if is_refusal(judged.testee):
            return self._marked(self.comparer.compare(judged))
        if not judged.python_reads:
            judged = self.comparer.python_must_read(judged)
        elif isinstance(judged.testee, Unasked):
            judged = self._rusts.lost_data(judged)
        elif judged.python.output is not None and judged.testee.output is not None:
            # Python may keep more than Rust does of a key that only Rust writes.
            if not self.comparer.is_only_for_python(
                judged, read_tree(judged.case.input)
            ):
                judged = self.comparer.compare(judged, is_known=True)
        return judged._replace(writer=SAMPLE)

    def _marked(self, judged: Judged) -> Judged:
        """Mark the differences of an input that breaks the schema."""
        # A variant that only the testee knows is a fault whatever input revealed it.
        if not judged.differences or not self._marks_invalid or judged.follow_ups:
            return judged
        if not self.comparer.is_invalid(judged):
            return judged
        marked: dict[Hashable, Difference] = {}
        for key, found in judged.differences.items():
            invalid = found._replace(on_invalid_input=True)
            marked[invalid if key == found else (key, "invalid")] = invalid
        return judged._replace(differences=marked)
