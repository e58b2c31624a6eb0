"""Rust must read what Python writes, and take it to mean what Python was given."""

from __future__ import annotations

from ..cases import Read, Unasked
from ..report import Answer, Difference
from .answers import read_tree
from .causes import OTHER_MEANING, difference
from .changes import changes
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
        if changed := self._other_meaning(source, reread):
            return comparer.counted(Judged(case, reread.python, theirs, {}), changed)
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
        # If Rust read the source, a hand-written place is no excuse for refusing this.
        is_known = theirs.output is None and source.testee.output is not None
        return comparer.compare(Judged(case, ours, theirs, {}), is_known=is_known)

    def _other_meaning(self, source: Judged, reread: Judged) -> list[Difference]:
        """Find the hand-written places that Rust reads otherwise after Python wrote them."""
        places, sites = self._comparer.places, self._comparer.sites
        root = self._comparer.codecs.catalog[source.case.type]
        texts = source.testee.output, reread.testee.output
        if root.name not in places.holders or texts[0] == texts[1]:
            return []
        if texts[0] is None or texts[1] is None:
            return []
        # Rust does not read a name that it only writes, so its answer shows no meaning.
        if self._comparer.is_only_for_python(source, read_tree(source.case.input)):
            return []
        before, after = map(read_tree, (texts[0], texts[1]))
        return [
            difference(
                "value", root.name, sites.along(root.shape, tree, path)
            )._replace(fix=OTHER_MEANING)
            for tree, other in ((before, after), (after, before))
            for path in changes(sites, root.shape, tree, other)
            if places.covers(root, tree, path)
        ]
