"""Python must read what Rust writes, and lose nothing of it.

What Rust cannot read back from itself is the crate's fault, which does not fail the gate.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from ... import ir
from ...runtime.cases import Case
from ...runtime.values import Repeated
from ...samples import trees
from ...samples.losses import losses
from ...samples.sites import Site
from ...samples.trees import GONE, Path
from ..cases import Unasked, is_refusal
from ..report import Answer, Difference
from .answers import Unsendable, python_answer, read_tree
from .causes import NOTES, ONLY_READ, difference
from .changes import changes
from .comparing import Comparer
from .judged import Judged
from .positions import refused_path


class RustsOutput:
    def __init__(self, comparer: Comparer, readable: Collection[str]) -> None:
        self._comparer, self._sites = comparer, comparer.sites
        self._catalog, self._readable = comparer.codecs.catalog, readable

    def faults(self, judged: Judged) -> list[Difference]:
        """Return where Rust refuses or changes its own output, while Python keeps it."""
        case, theirs = judged.case, judged.testee
        if theirs.output == case.input:
            return []
        root, tree = self._catalog[case.type], read_tree(case.input)
        if repeated := self._repeated_keys(root, tree):
            return repeated
        if judged.python.output is None or tree is GONE or self._lost(judged, tree):
            return []
        # The schema says that this key or name goes one way, so the crate means it.
        if self._comparer.is_only_for_python(judged, tree):
            return []
        if theirs.output is not None:
            paths = changes(self._sites, root.shape, tree, read_tree(theirs.output))
            return [self._at("changed-output", root, tree, path) for path in paths]
        if not is_refusal(theirs):
            return []
        path = refused_path(str(case.input), theirs.error)
        sites = self._sites.along(root.shape, tree, path)
        key = theirs.error.partition("missing field `")[2].partition("`")[0]
        return [difference("unreadable-output", root.name, sites, key or None)]

    def judge(self, case: Case, source: Judged, reread: Judged | None) -> Judged | None:
        """Return how Python refuses or changes an output, if it does.

        ``reread`` holds both sides' answers to that output, if the testee gave one.
        """
        comparer, written = self._comparer, Answer(str(case.input))
        if reread:
            ours, theirs = reread.python, reread.testee
        else:
            ours, theirs = python_answer(comparer.codecs, self._sites, case), written
        as_written = Judged(case, ours, written, {})
        if forms := self._forms_that_are_only_read(case):
            return as_written.with_differences(forms)
        if ours.output == case.input:
            # The text may still hold a key that the schema says Rust never writes.
            return comparer.compare(as_written, is_known=True)
        root, tree = self._catalog[case.type], read_tree(case.input)
        judged = Judged(case, ours, theirs, {})
        if repeated := self._repeated_keys(root, tree):
            return judged.with_differences(repeated)
        if not judged.python_reads:
            return comparer.python_must_read(judged, is_rusts_output=True)
        if nulls := self._nested_nulls(judged, tree):
            return self._apart_from_nulls(judged, tree, nulls, source, reread)
        lost = self._lost(judged, tree)
        if lost and (shadowed := self._shadowed(judged, tree, lost, reread)):
            return judged.with_differences(shadowed)
        # If both sides wrote this, the testee may well change it as Python does.
        is_alike = reread is None and source.python.output == case.input
        if not isinstance(ours, Unsendable) and not is_alike:
            judged = self._exactly(as_written, reread)
        if lost and all(found.cause in NOTES for found in judged.differences.values()):
            return self.lost_data(judged)
        return judged

    def _nested_nulls(self, judged: Judged, tree: Any) -> list[Path]:
        """Find each ``Some(None)`` that Rust wrote as null, and both sides read as None."""
        if judged.python.output is None or "null" not in str(judged.case.input):
            return []
        shape, theirs = self._catalog[judged.case.type].shape, judged.testee
        lost = self._lost(judged, tree)
        outputs = [read_tree(judged.python.output)]
        if theirs.output is not None:
            outputs.append(read_tree(theirs.output))
        return [
            site.path
            for site in self._sites.of(shape, tree)
            if site.value is None and site.owner and site.field
            if site.field.presence.skip != "never" and site.field.is_symmetric
            if all(trees.get(output, site.path) is GONE for output in outputs)
            # Where Rust cannot be asked, the schema or the owner's own check must tell.
            if not isinstance(theirs, Unasked)
            or site.owner.name in self._readable
            or site.path not in lost
        ]

    def _apart_from_nulls(
        self,
        judged: Judged,
        tree: Any,
        nulls: list[Path],
        source: Judged,
        reread: Judged | None,
    ) -> Judged | None:
        """Judge the rest of an output. If that is right, the nulls are the crate's fault."""
        root, rest = self._catalog[judged.case.type], tree
        for path in nulls:
            rest = trees.put(rest, path, GONE)
        case = replace(judged.case, input=trees.to_text(rest))
        found = self.judge(case, source, reread and reread._replace(case=case))
        if (found and found.differences) or judged.testee.output is None:
            return found and found._replace(case=judged.case)
        faults = (self._at("changed-output", root, tree, path) for path in nulls)
        return judged.with_differences(faults)

    def _forms_that_are_only_read(self, case: Case) -> list[Difference]:
        places, root = self._comparer.places, self._catalog[case.type]
        if case.type not in places.with_directions:
            return []
        tree = read_tree(case.input)
        return [
            self._at("one-way", root, tree, path)._replace(fix=ONLY_READ)
            for path in places.never_written(root, tree)
        ]

    def _exactly(self, as_written: Judged, reread: Judged | None) -> Judged:
        """Compare Python's output with the testee's second one, or else with its first."""
        if reread and reread.testee.output is not None:
            if not reread.is_deliberate and not reread.has_crate_fault:
                again = as_written._replace(testee=reread.testee)
                return self._comparer.compare(again) if reread.differences else again
        return self._comparer.compare(as_written, is_known=True)

    def lost_data(self, judged: Judged) -> Judged:
        """Give a case a difference for each part of its input that Python does not keep."""
        root, tree = self._catalog[judged.case.type], read_tree(judged.case.input)
        found = [self._at("lost-data", root, tree, p) for p in self._lost(judged, tree)]
        return self._comparer.counted(judged, found)

    def _lost(self, judged: Judged, tree: Any) -> list[Path]:
        output = judged.python.output
        if tree is GONE or output == judged.case.input:
            return []
        kept = GONE if output is None else read_tree(output)
        return losses(self._sites, self._catalog[judged.case.type].shape, tree, kept)

    def _shadowed(
        self, judged: Judged, tree: Any, lost: list[Path], reread: Judged | None
    ) -> list[Difference]:
        """Blame the crate if each loss is an untagged enum's, and Rust has it too."""
        root, theirs = self._catalog[judged.case.type], judged.testee
        if reread and theirs.output is not None:
            again = self._comparer.compare(judged).differences.values()
            if any(
                found.level != "bytes" and found.cause not in NOTES for found in again
            ):
                return []
        found = []
        for path in lost:
            along = self._sites.along(root.shape, tree, path)
            # A type that cannot be read shows nothing, so the enum's own check must.
            depths = (
                depth
                for depth, site in enumerate(along, 1)
                if self._is_derived_untagged(site, isinstance(theirs, Unasked))
            )
            if (depth := next(depths, None)) is None:
                return []
            found.append(self._at_enum(root, along[:depth]))
        return found

    def _is_derived_untagged(self, site: Site, must_be_mapped: bool) -> bool:
        return any(
            isinstance(enum, ir.Enum)
            and isinstance(enum.tagging, ir.Untagged)
            and not enum.tagging.keeps_most
            for enum in self._sites.alternatives(site.declared)
        ) and (not must_be_mapped or self._name_of(site) in self._readable)

    def _name_of(self, site: Site) -> str:
        shape = site.declared
        shape = (
            shape.plain.inner if isinstance(shape.plain, ir.Option) else shape
        ).plain
        return shape.name if isinstance(shape, ir.Ref) else ""

    def _at_enum(self, root: ir.Declaration, along: list[Site]) -> Difference:
        found = difference("shadowed-variant", root.name, along)
        if name := self._name_of(along[-1]):
            return found._replace(at=name, place=self._catalog[name].place)
        return found

    def _repeated_keys(self, root: ir.Declaration, tree: Any) -> list[Difference]:
        return [
            difference("repeated-output", root.name, sites)
            for path, value in trees.nodes(tree)
            if isinstance(value, Repeated)
            for sites in [self._sites.along(root.shape, tree, path)]
        ]

    def _at(
        self, cause: str, root: ir.Declaration, tree: Any, path: Path
    ) -> Difference:
        sites = self._sites.along(root.shape, tree, path)
        is_unknown_key = len(sites) == len(path) and isinstance(path[-1], str)
        key = str(path[-1]) if is_unknown_key else None
        return difference(cause, root.name, sites, key)
