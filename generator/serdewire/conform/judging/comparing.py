"""Comparing Python's answer to an input with the testee's."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from ... import ir
from ...runtime import DecodeError
from ...runtime.cases import Case
from ...runtime.parsing import parse
from ...runtime.values import Repeated
from ...samples import trees
from ...samples.sites import Sites
from ...samples.trees import GONE
from ...samples.values import Values
from ...settings import LEVELS, ConformSettings, RustType
from ...table import Codecs
from ..cases import BUILT, REAL, RUSTS_OUTPUTS, WRITTEN, Read, is_refusal
from ..report import Difference
from . import deliberate
from .alignment import Aligned, align, makes_claims, needs_alignment
from .answers import read_tree
from .causes import UNREADABLE, difference
from .claims import Claims
from .floats import Floats, became_infinite
from .hand_written import HandWrittenPlaces
from .judged import Judged
from .outputs import Outputs
from .verdicts import Verdicts

# What varies between errors of one kind: quoted input, and numbers.
_VARIABLE_PARTS = re.compile(
    r'(?<!missing field )`[^`]*`|"(?:[^"\\]|\\.)*"|\'[^\']*\'|(?<![a-z\d])-?\d+'
)
_LONGEST_ERROR = 5000


class Comparer:
    """Its methods take a case with both answers, and return it with its differences."""

    def __init__(
        self, codecs: Codecs, sites: Sites, values: Values, settings: ConformSettings
    ) -> None:
        self.codecs, self.sites, self._settings = codecs, sites, settings
        self._new_fields: set[tuple[str, str]] = set()
        self._verdicts = Verdicts(sites, values)
        self.claims = Claims(codecs.catalog, sites)
        self.places = HandWrittenPlaces(codecs, sites)
        self._aligned_types = (
            _users(codecs.catalog, needs_alignment) | self.places.holders
        )
        self._claiming_types = _users(codecs.catalog, makes_claims)

    def compare(self, judged: Judged, *, is_known: bool = False) -> Judged:
        """If the input ``is_known`` to be Rust's own or a real one, nothing excuses it."""
        case, ours, theirs = judged.case, judged.python, judged.testee
        is_plain = case.type not in self._claiming_types
        if isinstance(theirs, Read):
            if judged.python_reads:
                return judged
        elif ours.output == theirs.output and not theirs.error.startswith("unknown "):
            if is_plain or ours.output is None:
                return judged
        root, tree = self.codecs.catalog[case.type], read_tree(case.input)
        if not is_plain and not is_known:
            if found := self._keys_that_are_read(judged, root, tree):
                return self.counted(judged, found)
            is_lacking = deliberate.lacks_key_that_rust_needs(
                self.sites, root.shape, tree
            )
            if is_lacking or self.is_only_for_python(judged, tree):
                return judged._replace(is_deliberate=True)
        if is_refusal(theirs):
            if ours.output is None:
                return self._both_refuse(judged, root, tree)
            return self._testee_refuses(judged, root, tree, is_known)
        if ours.output is None:
            return self._python_refuses(judged, root, tree)
        return self._both_read(judged, root, tree, is_known)

    def python_must_read(self, judged: Judged, is_rusts_output: bool = False) -> Judged:
        """Explain why Python refuses an input that no deliberate difference may excuse."""
        root, tree = self.codecs.catalog[judged.case.type], read_tree(judged.case.input)
        found = self._verdicts.python_refuses(root, tree, judged.python, tree)
        if is_rusts_output and is_refusal(judged.testee):
            found = found._replace(fix=UNREADABLE)
        return judged.with_differences([found])

    def is_invalid(self, judged: Judged) -> bool:
        return judged.python.output is None or self.breaks_schema(judged.case)

    def breaks_schema(self, case: Case) -> bool:
        tree = read_tree(case.input)
        if any(isinstance(value, Repeated) for _, value in trees.nodes(tree)):
            return True
        try:
            return bool(self.codecs[case.type].validate(parse(case.input)))
        except DecodeError:
            return True

    def is_only_for_python(self, judged: Judged, tree: Any) -> bool:
        output, path = judged.python.output, trees.path_of(tree, judged.python.path)
        python = GONE if output is None else read_tree(output)
        return deliberate.has_name_that_only_rust_writes(
            self.sites, self.codecs.catalog[judged.case.type].shape, tree, python, path
        )

    def _keys_that_are_read(
        self, judged: Judged, root: ir.Declaration, tree: Any
    ) -> list[Difference]:
        output = judged.testee.output
        if output is None or judged.case.kind in (WRITTEN, *RUSTS_OUTPUTS):
            return []
        return list(self.claims.keys_that_are_read(root, tree, read_tree(output)))

    def _both_refuse(self, judged: Judged, root: ir.Declaration, tree: Any) -> Judged:
        found, more = self._verdicts.unlisted(root, tree, judged.python, judged.testee)
        cases = tuple(Case(root.name, "listed", trees.to_text(v)) for v in more)
        return self.counted(judged._replace(follow_ups=cases), found)

    def _testee_refuses(
        self, judged: Judged, root: ir.Declaration, tree: Any, is_known: bool
    ) -> Judged:
        if Floats(tree).explains_refusal(judged.testee.error):
            return self._at_top("float-parser", judged, root, tree)
        codec = self.codecs[judged.case.type]
        if (
            deliberate.is_unwritable_variant(judged.testee)
            or (not is_known and self.places.has_untried(root, tree))
            or deliberate.has_untried_string(self.sites, root.shape, tree)
            or deliberate.breaks_a_rule(self.sites, root.shape, codec, judged.case)
        ):
            return judged._replace(is_deliberate=True)
        guess = self._verdicts.testee_refuses(root, tree, judged.testee)
        # Until it is shrunk, the error says more about the cause than the guess.
        key = _VARIABLE_PARTS.sub("", judged.testee.error[:_LONGEST_ERROR])[:200]
        return judged._replace(differences={key: guess})

    def _python_refuses(
        self, judged: Judged, root: ir.Declaration, tree: Any
    ) -> Judged:
        """A type that does not serialise has no output, so ``written`` is then GONE."""
        ours, output = judged.python, judged.testee.output
        written = GONE if output is None else read_tree(output)
        sites, shape, path = self.sites, root.shape, trees.path_of(tree, ours.path)
        if self.places.has_untried(root, tree) or deliberate.is_never_written(
            sites, shape, judged.case, tree, written
        ):
            return judged._replace(is_deliberate=True)
        *_, site = along = sites.along(shape, tree, path)
        if output is None and deliberate.may_be_rare_spelling(sites, along):
            return judged._replace(is_deliberate=True)
        if isinstance(site.shape, ir.Float):
            number = None if output is None else trees.get(written, site.path)
            if became_infinite(site.value, number):
                judged = judged._replace(overflowed=True)
                return self._at_top("float-parser", judged, root, tree)
        if deliberate.is_unreadable_variant(
            ours, tree, written
        ) or deliberate.is_respelled_by_library(sites, shape, tree, path, written):
            return judged._replace(is_deliberate=True)
        kept = tree if output is None else written
        found = self._verdicts.python_refuses(root, tree, ours, kept)
        return self.counted(judged, [found])

    def _both_read(
        self, judged: Judged, root: ir.Declaration, tree: Any, is_known: bool
    ) -> Judged:
        written = read_tree(str(judged.testee.output))
        found = self._compare_outputs(judged, root, tree, written, is_known)
        if found and not is_known:
            sites, shape = self.sites, root.shape
            # An untagged enum goes on to another variant where Rust refuses a string.
            if deliberate.has_untried_string(
                sites, shape, tree
            ) or deliberate.is_never_written(sites, shape, judged.case, tree, written):
                return judged._replace(is_deliberate=True)
        return self.counted(judged, found)

    def _compare_outputs(
        self,
        judged: Judged,
        root: ir.Declaration,
        tree: Any,
        written: Any,
        is_known: bool,
    ) -> list[Difference]:
        texts = str(judged.python.output), str(judged.testee.output)
        python = read_tree(texts[0])
        top = self.sites.along(root.shape, python, ())
        aligned, is_spelled_alike = Aligned(python, written), texts[0] == texts[1]
        if root.name in self._aligned_types and GONE not in (python, written):
            aligned = align(self.sites, top[0], written)
            self.claims.note_defaults(judged.case, aligned)
            aligned = self.places.masked(
                self.places.of(root, python),
                aligned,
                are_given=not is_known,
                may_drop=not is_known or judged.case.kind == REAL,
            )
            # A tree does not keep spaces or escapes, so compare what each side adds.
            is_spelled_alike = is_spelled_alike or (
                len(texts[0]) - len(trees.to_text(python))
                == len(texts[1]) - len(trees.to_text(written))
            )
        found = []
        for path, key, fix in aligned.false_claims:
            sites = self.sites.along(root.shape, python, path)
            found.append(difference("one-way", root.name, sites, key)._replace(fix=fix))
        if texts[0] != texts[1]:
            is_built = judged.case.kind == BUILT
            outputs = Outputs(
                self.sites, root, tree, aligned.python, self._new_fields, is_built
            )
            found += outputs.differences(aligned.testee)
        if not found and not is_spelled_alike:
            return [difference("spelling", root.name, top)]
        return found

    def _at_top(
        self, cause: str, judged: Judged, root: ir.Declaration, tree: Any
    ) -> Judged:
        top = self.sites.along(root.shape, tree, ())
        return self.counted(judged, [difference(cause, root.name, top)])

    def counted(self, judged: Judged, found: list[Difference]) -> Judged:
        """Keep the differences of the levels at which the type is compared."""
        level = self._settings.types.get(judged.case.type, RustType()).compare
        return judged.with_differences(
            each
            for each in found
            if LEVELS.index(each.level) <= LEVELS.index(level)
            # A repeated key exists only in the text, not in the value.
            and (each.cause != "repeated-key" or level == "bytes")
            and not (self._settings.ignore_key_order and each.cause.endswith("-order"))
        )


def _users(catalog: ir.Catalog, test: Callable[[ir.Shape], bool]) -> set[str]:
    """Return the types that hold, at any depth, a shape which passes a test."""
    declarations = catalog.declarations.values()
    return catalog.users_of(
        {d.name for d in declarations if any(map(test, d.shape.walk()))}
    )
