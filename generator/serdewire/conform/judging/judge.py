"""Comparing Python's answer to a case with the testee's."""

from __future__ import annotations

import re
from collections.abc import Hashable
from typing import Any, NamedTuple

from ... import ir
from ...runtime import DecodeError
from ...runtime.cases import Case
from ...runtime.parsing import parse
from ...runtime.values import Repeated
from ...samples import trees
from ...samples.decoded_sites import DecodedSites
from ...samples.fixtures import Fixtures
from ...settings import LEVELS, ConformSettings, RustType
from ...table import Codecs
from ..report import OUTPUT_KINDS, PYTHON, Answer, Difference
from . import deliberate
from .alignment import Aligned, align, needs_alignment
from .answers import Unsendable, python_answer, read_tree
from .causes import NOTES, UNREADABLE, difference
from .claims import Claims
from .floats import Floats, became_infinite
from .outputs import Outputs
from .verdicts import Verdicts

# What varies between errors of one kind: quoted input, and numbers.
_VARIABLE_PARTS = re.compile(
    r'(?<!missing field )`[^`]*`|"(?:[^"\\]|\\.)*"|\'[^\']*\'|(?<![a-z\d])-?\d+'
)
_LONGEST_ERROR = 5000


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


class Judge:
    def __init__(
        self, codecs: Codecs, settings: ConformSettings, marks_invalid: bool
    ) -> None:
        """With ``marks_invalid``, a difference says if its input breaks the schema."""
        self._marks_invalid = marks_invalid
        self.codecs, self.fixtures = codecs, Fixtures(codecs.catalog)
        self.sites, self.values = DecodedSites(codecs), self.fixtures.probes.values
        self._settings = settings
        self._new_fields: set[tuple[str, str]] = set()
        self._verdicts = Verdicts(self.sites, self.values)
        self.claims = Claims(codecs.catalog, self.sites)
        self._aligned_types = codecs.catalog.users_of(
            {
                name
                for name, declaration in codecs.catalog.declarations.items()
                if any(map(needs_alignment, declaration.shape.walk()))
            }
        )

    def judge(self, case: Case, theirs: Answer) -> Judged:
        """Compare the two answers to an input, whoever may have written it."""
        judged = self._compare(
            case, python_answer(self.codecs, self.sites, case), theirs
        )
        # A variant that only the testee knows is a fault whatever input revealed it.
        if not judged.differences or not self._marks_invalid or judged.follow_ups:
            return judged
        if not self._is_invalid(judged):
            return judged
        marked: dict[Hashable, Difference] = {}
        for key, found in judged.differences.items():
            invalid = found._replace(on_invalid_input=True)
            marked[invalid if key == found else (key, "invalid")] = invalid
        return judged._replace(differences=marked)

    def traffic(
        self, writer: str, case: Case, source: Judged, reread: Judged | None
    ) -> Judged | None:
        """Return how the other side refuses or changes an output, if it does.

        ``reread`` holds both sides' answers to that output, if the testee gave one.
        """
        if writer == PYTHON:
            found = reread and self._sent_by_python(source, reread)
        else:
            found = self._sent_by_testee(case, source, reread)
        if found is None:
            return None
        kept = {k: d for k, d in found.differences.items() if d.cause not in NOTES}
        found = found._replace(differences=kept, writer=writer, source=source)
        return found if kept else None

    def _sent_by_python(self, source: Judged, reread: Judged) -> Judged | None:
        case, theirs = reread.case, reread.testee
        if theirs.output == case.input:
            return None
        if theirs.output is not None and not reread.differences:
            return None
        # Encoding does not validate, but a program that breaks the schema is at fault.
        if self._is_invalid(source) and self._breaks_schema(case):
            return None
        if reread.python.output is None:
            return self._compare(case, Answer(str(case.input)), theirs)
        return self._unmarked(reread)

    def _sent_by_testee(
        self, case: Case, source: Judged, reread: Judged | None
    ) -> Judged | None:
        ours = reread.python if reread else python_answer(self.codecs, self.sites, case)
        written = Answer(str(case.input))
        if isinstance(ours, Unsendable):
            return None
        if ours.output == case.input:
            # The text may still hold a key that the schema says Rust never writes.
            return self._compare(case, ours, written, is_reading=True)
        theirs = reread.testee if reread else written
        if ours.output is None:
            root, tree = self.codecs.catalog[case.type], read_tree(case.input)
            found = self._verdicts.python_refuses(root, tree, ours, tree)
            if theirs.output is None:
                found = found._replace(fix=UNREADABLE)
            return Judged(case, ours, theirs, {found: found})
        if reread is None and source.python.output == case.input:
            # Both sides wrote this, and the testee may well change it as Python does.
            return None
        if reread and theirs.output is not None and not reread.is_deliberate:
            return self._unmarked(reread)
        return self._compare(case, ours, written, is_reading=True)

    def _unmarked(self, judged: Judged) -> Judged:
        """Drop the mark of invalid input, since traffic counts whether or not it is valid."""
        if any(found.on_invalid_input for found in judged.differences.values()):
            return self._compare(judged.case, judged.python, judged.testee)
        return judged

    def _is_invalid(self, judged: Judged) -> bool:
        return judged.python.output is None or self._breaks_schema(judged.case)

    def _breaks_schema(self, case: Case) -> bool:
        tree = read_tree(case.input)
        if any(isinstance(value, Repeated) for _, value in trees.nodes(tree)):
            return True
        try:
            return bool(self.codecs[case.type].validate(parse(case.input)))
        except DecodeError:
            return True

    def _compare(
        self, case: Case, ours: Answer, theirs: Answer, *, is_reading: bool = False
    ) -> Judged:
        """With ``is_reading``, the testee wrote the input, and ``theirs`` repeats it."""
        judged = Judged(case, ours, theirs, {})
        is_plain = case.type not in self._aligned_types
        if ours.output == theirs.output and not theirs.error.startswith("unknown "):
            if is_plain or ours.output is None:
                return judged
        root, tree = self.codecs.catalog[case.type], read_tree(case.input)
        top = self.sites.along(root.shape, tree, ())
        if not is_plain and not is_reading:
            if case.kind not in OUTPUT_KINDS.values() and theirs.output is not None:
                written = read_tree(theirs.output)
                if found := list(self.claims.keys_that_are_read(root, tree, written)):
                    return self._with_differences(judged, found)
            if self._is_only_for_python(judged, root, tree):
                return judged._replace(is_deliberate=True)
        if ours.output is None and theirs.output is None:
            found, follow_ups = self._verdicts.unlisted(root, tree, ours, theirs)
            texts = map(trees.to_text, follow_ups)
            cases = tuple(Case(case.type, "listed", text) for text in texts)
            judged = judged._replace(follow_ups=cases)
        elif theirs.output is None:
            if not Floats(tree).explains_refusal(theirs.error):
                return self._testee_refuses(judged, root, tree)
            found = [difference("float-parser", root.name, top)]
        else:
            written = read_tree(theirs.output)
            if deliberate.is_never_written(self.sites, root.shape, case, tree, written):
                return judged._replace(is_deliberate=True)
            if ours.output is not None:
                found = self._compare_outputs(judged, root, tree, written)
                # An untagged enum goes on to another variant where Rust refuses a string.
                if found and not is_reading:
                    if deliberate.has_untried_string(self.sites, root.shape, tree):
                        return judged._replace(is_deliberate=True)
            elif self._overflowed(root, tree, ours, written):
                found = [difference("float-parser", root.name, top)]
                judged = judged._replace(overflowed=True)
            elif deliberate.is_unreadable_variant(
                ours, tree, written
            ) or deliberate.is_respelled_by_library(
                self.sites, root.shape, tree, trees.path_of(tree, ours.path), written
            ):
                return judged._replace(is_deliberate=True)
            else:
                found = [self._verdicts.python_refuses(root, tree, ours, written)]
        return self._with_differences(judged, found)

    def _with_differences(self, judged: Judged, found: list[Difference]) -> Judged:
        counted = (d for d in found if self._counts(judged.case.type, d))
        return judged._replace(differences={d: d for d in counted})

    def _is_only_for_python(
        self, judged: Judged, root: ir.Declaration, tree: Any
    ) -> bool:
        output, path = judged.python.output, trees.path_of(tree, judged.python.path)
        python = trees.GONE if output is None else read_tree(output)
        return deliberate.has_name_that_only_rust_writes(
            self.sites, root.shape, tree, python, path
        )

    def _compare_outputs(
        self, judged: Judged, root: ir.Declaration, tree: Any, written: Any
    ) -> list[Difference]:
        texts = str(judged.python.output), str(judged.testee.output)
        python = read_tree(texts[0])
        top = self.sites.along(root.shape, python, ())
        aligned, is_spelled_alike = Aligned(python, written), texts[0] == texts[1]
        if root.name in self._aligned_types and trees.GONE not in (python, written):
            aligned = align(self.sites, top[0], written)
            self.claims.note_defaults(judged.case, aligned)
            # A tree does not keep spaces or escapes, so compare what each side adds.
            added = [len(t) - len(trees.to_text(read_tree(t))) for t in texts]
            is_spelled_alike = added[0] == added[1]
        found = []
        for path, key, fix in aligned.false_claims:
            sites = self.sites.along(root.shape, python, path)
            found.append(difference("one-way", root.name, sites, key)._replace(fix=fix))
        outputs = Outputs(self.sites, root, tree, aligned.python, self._new_fields)
        found += outputs.differences(aligned.testee)
        if not found and not is_spelled_alike:
            return [difference("spelling", root.name, top)]
        return found

    def _testee_refuses(
        self, judged: Judged, root: ir.Declaration, tree: Any
    ) -> Judged:
        codec = self.codecs[judged.case.type]
        if (
            deliberate.is_unwritable_variant(judged.testee)
            or deliberate.has_untried_string(self.sites, root.shape, tree)
            or deliberate.breaks_a_rule(self.sites, root.shape, codec, judged.case)
        ):
            return judged._replace(is_deliberate=True)
        guess = self._verdicts.testee_refuses(root, tree, judged.testee)
        # Until it is shrunk, the error says more about the cause than the guess.
        key = _VARIABLE_PARTS.sub("", judged.testee.error[:_LONGEST_ERROR])[:200]
        return judged._replace(differences={key: guess})

    def _overflowed(
        self, root: ir.Declaration, tree: Any, ours: Answer, written: Any
    ) -> bool:
        path = trees.path_of(tree, ours.path)
        site = self.sites.along(root.shape, tree, path)[-1]
        return isinstance(site.shape, ir.Float) and became_infinite(
            site.value, trees.get(written, site.path)
        )

    def _counts(self, name: str, found: Difference) -> bool:
        level = self._settings.types.get(name, RustType()).compare
        if found.cause == "repeated-key" and level != "bytes":
            return False  # A repeated key exists only in the text, not in the value.
        return LEVELS.index(found.level) <= LEVELS.index(level) and not (
            self._settings.ignore_key_order and found.cause.endswith("-order")
        )
