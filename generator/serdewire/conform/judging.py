"""Comparing Python's answer to a case with the testee's."""

from __future__ import annotations

import re
from collections.abc import Hashable
from typing import NamedTuple

from ..emit.memory import Codecs
from ..runtime import DecodeError, EncodeError
from ..runtime.cases import Case
from ..runtime.parsing import parse
from ..runtime.values import Repeated
from ..samples import trees
from ..samples.fixtures import Fixtures
from ..settings import LEVELS, ConformSettings, RustType
from . import deliberate
from .causes import difference
from .outputs import Outputs
from .report import Answer, Difference
from .verdicts import Verdicts

# What varies between errors of one kind: quoted input, and numbers.
_PARTICULARS = re.compile(
    r'(?<!missing field )`[^`]*`|"(?:[^"\\]|\\.)*"|\'[^\']*\'|(?<![a-z\d])-?\d+'
)


class Judged(NamedTuple):
    """``differences`` are by a key that stays the same while the input is shrunk."""

    case: Case
    ours: Answer
    theirs: Answer
    differences: dict[Hashable, Difference]
    is_deliberate: bool = False


class Judge:
    def __init__(
        self, codecs: Codecs, settings: ConformSettings, tells_invalid: bool
    ) -> None:
        """``tells_invalid`` keeps differences on input that breaks the schema apart."""
        self._tells_invalid = tells_invalid
        self.codecs, self.fixtures = codecs, Fixtures(codecs.catalog)
        self.sites, self.values = (
            self.fixtures.probes.sites,
            self.fixtures.probes.values,
        )
        self._settings = settings
        self._verdicts = Verdicts(self.sites, self.values)

    def judge(self, case: Case, theirs: Answer) -> Judged:
        judged = self._compare(case, theirs)
        if not (
            judged.differences and self._tells_invalid and self._is_invalid(judged)
        ):
            return judged
        marked = {
            (key, "invalid"): found._replace(on_invalid_input=True)
            for key, found in judged.differences.items()
        }
        return judged._replace(differences=dict(marked.items()))

    def _is_invalid(self, judged: Judged) -> bool:
        if judged.ours.output is None:
            return True
        tree = trees.read(judged.case.input)
        if any(isinstance(value, Repeated) for _, value in trees.nodes(tree)):
            return True
        return bool(self.codecs[judged.case.type].validate(parse(judged.case.input)))

    def _compare(self, case: Case, theirs: Answer) -> Judged:
        codec, root = self.codecs[case.type], self.codecs.catalog[case.type]
        try:
            ours = Answer(codec.to_json(codec.from_json(case.input)))
        except (DecodeError, EncodeError) as error:
            ours = Answer(None, error.message, error.path)
        agreed = Judged(case, ours, theirs, {})
        if ours.output == theirs.output and not theirs.error.startswith("unknown "):
            return agreed
        tree = trees.read(case.input)
        if ours.output is None and theirs.output is None:
            found = self._verdicts.unlisted(root, tree, ours, theirs)
        elif theirs.output is None:
            if deliberate.breaks_a_rule(self.sites, root.shape, codec, case):
                return agreed._replace(is_deliberate=True)
            guess = self._verdicts.testee_refuses(root, tree, theirs)
            # Until it is shrunk, the error says more about the cause than the guess.
            key = _PARTICULARS.sub("", theirs.error)[:200]
            return agreed._replace(differences={key: guess})
        elif deliberate.is_never_written(self.sites, root.shape, case, theirs.output):
            return agreed._replace(is_deliberate=True)
        elif ours.output is None:
            found = [
                self._verdicts.python_refuses(
                    root, tree, ours, trees.read(theirs.output)
                )
            ]
        else:
            outputs = Outputs(self.sites, root, tree, trees.read(ours.output))
            found = outputs.differences(trees.read(theirs.output)) or [
                difference(
                    "spelling", root.name, self.sites.along(root.shape, tree, ())
                )
            ]
        counted = (d for d in found if self._counts(case.type, d))
        return agreed._replace(differences={d: d for d in counted})

    def _counts(self, name: str, found: Difference) -> bool:
        strictest = self._settings.types.get(name, RustType()).compare
        if found.cause == "repeated-key" and strictest != "bytes":
            return False  # A repeat belongs to the text; no value has one.
        return LEVELS.index(found.level) <= LEVELS.index(strictest) and not (
            self._settings.ignore_key_order and found.cause.endswith("-order")
        )
