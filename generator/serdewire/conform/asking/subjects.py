"""The testee as the gate uses it: each type is asked only what it can do."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from ... import ir
from ...runtime.cases import Case
from ..cases import BUILT, UNASKED, UNSKIPPED
from ..report import Answer
from .protocol import Abilities
from .testee import Testee

_LARGEST_NUMBER = 2**31


class Subjects:
    """The mapped types. ``readable`` are those that the testee can be given."""

    def __init__(self, testee: Testee, catalog: ir.Catalog, names: list[str]) -> None:
        self._testee = testee
        known = testee.describe(names) if testee.is_ours else {}
        self._abilities = {
            name: _as_declared(known.get(name, Abilities()), catalog[name].shape)
            for name in names
        }
        self.readable = [name for name in names if self._abilities[name].reads]

    def ask(self, cases: Sequence[Case]) -> list[Answer]:
        known = list(map(self._known_answer, cases))
        unknown = [c for c, answer in zip(cases, known, strict=True) if answer is None]
        answers = iter(self._testee.ask(unknown))
        return [next(answers) if answer is None else answer for answer in known]

    def _known_answer(self, case: Case) -> Answer | None:
        if case.kind == UNSKIPPED:
            return Answer(case.output)
        return None if self._abilities[case.type].reads else UNASKED

    def built(self, names: list[str], count: int, seed: int) -> dict[str, list[Case]]:
        """Return each type's cases for its numbered values, and for ``count`` random ones."""
        wanted = [
            (n, number) for n in names for number in self._numbers(n, count, seed)
        ]
        cases: dict[str, dict[Case, None]] = {name: {} for name in names}
        for (name, _), value in zip(wanted, self._testee.build(wanted), strict=True):
            if value:
                cases[name][Case(name, BUILT, value.output)] = None
            if value and value.unskipped is not None:
                cases[name][Case(name, UNSKIPPED, value.unskipped, value.output)] = None
        return {name: list(found) for name, found in cases.items()}

    def _numbers(self, name: str, count: int, seed: int) -> Iterator[int]:
        _, writes, values = self._abilities[name]
        if writes and values:
            yield from range(values)
            rng = Random(f"{seed} {name} built")
            yield from (rng.randrange(values, _LARGEST_NUMBER) for _ in range(count))


def _as_declared(abilities: Abilities, shape: ir.Shape) -> Abilities:
    """Send nothing to a type that is only written. It may have a reader that refuses all."""
    is_read = ir.Only("written") not in shape.custom_rules
    return abilities._replace(reads=abilities.reads and is_read)
