"""The cases of an export: each type's fixtures, or a sample where there are too many."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from .. import ir
from ..common import graph
from ..common.limits import EXPORT_CASES, FIXTURE_EFFORT
from ..runtime.cases import Case
from ..runtime.probes import ALWAYS_KEPT, Probe, refused_cases, split, valid_cases
from ..runtime.trees import GONE, to_text
from ..samples.fixtures import Fixtures
from ..samples.repair import Repairer
from ..table import Codecs
from .buffering import Buffering
from .rust_cases import RustCases

_REPAIR_TRIES = 100


class TypeCases(NamedTuple):
    """``is_sample`` says that the limit on an export's size left some fixtures out.

    ``unmet`` are the variants for which no value was found that meets the schema.
    """

    cases: list[Case]
    is_sample: bool
    unmet: list[ir.Shape]


def export_cases(codecs: Codecs) -> dict[str, TypeCases]:
    """Return the cases of each named type."""
    maker = _Maker(codecs)
    return {name: maker.cases(name) for name in codecs.catalog.names}


class _Maker:
    def __init__(self, codecs: Codecs) -> None:
        self._codecs, self._catalog = codecs, codecs.catalog
        self._fixtures, self._rust = Fixtures(self._catalog), RustCases(codecs)
        self._buffering = Buffering(self._catalog)
        # Types share the limit equally. A share has three equal parts: valid inputs,
        # their outputs, and refused inputs.
        self._budget = EXPORT_CASES // len(self._catalog.names) // 3

    def cases(self, name: str) -> TypeCases:
        recipe = self._fixtures.recipe(name, self._codecs[name])
        probes, faults = split(recipe)
        known = {to_text(p.value) for p in probes if not p.path}
        variants = {v: self._probe(name, v, known) for v in self._variants(name)}
        needed = [probe for probe in probes if probe.kind in ALWAYS_KEPT]
        needed += [probe for found in variants.values() for probe in found]
        make_valid = partial(self._valid, name, recipe.effort)
        always = [case for probe in needed for case in make_valid([probe])]
        valid, lacks_valid = self._fitting(make_valid, probes, always)

        def make_refused(some: list[Probe]) -> Iterator[Case]:
            shortest = min((len(case.input) for case in valid), default=0)
            codec = self._rust.reader[name]
            return refused_cases(name, codec, some, recipe.effort, shortest)

        whole = make_refused([f for f in faults if not f.path])
        refused, lacks_refused = self._fitting(make_refused, faults, whole)
        unmet = [variant for variant, found in variants.items() if not found]
        return TypeCases(valid + refused, lacks_valid or lacks_refused, unmet)

    def _valid(self, name: str, effort: int, probes: list[Probe]) -> Iterator[Case]:
        rust = self._rust
        probes = rust.repeatable(name, probes)
        in_python = valid_cases(name, rust.reader[name], probes, effort)
        for case in rust.with_rusts_output(name, in_python):
            if not self._buffering.refuses(name, json.loads(case.input)):
                yield case

    def _fitting(
        self,
        make: Callable[[list[Probe]], Iterable[Case]],
        probes: list[Probe],
        always: Iterable[Case],
    ) -> tuple[list[Case], bool]:
        """Return the cases that fit the budget and ``always``, and whether any is left out."""
        spread, left = _spread(probes, self._budget), self._budget
        needed = {case.input: case for case in always}
        cases, is_sample = {}, len(spread) < len(probes)
        for case in make(spread):
            if left < 0 and case.input not in needed:
                is_sample = True
                break
            cases[case.input] = case
            left -= len(case.input)
        missing = [case for text, case in needed.items() if text not in cases]
        return [*cases.values(), *missing], is_sample

    def _variants(self, name: str) -> list[ir.Shape]:
        """Return the variants of the enum that a type is, or is an option of."""

        def options(shape: ir.Shape) -> Iterable[ir.Shape]:
            if isinstance(shape, ir.Ref) and self._catalog[shape.name].is_named:
                return ()  # That type has cases of its own.
            return self._catalog.options(shape)

        values, found = self._fixtures.probes.values, list[ir.Shape]()
        for shape in graph.reachable([self._catalog[name].shape], options):
            if isinstance(shape, ir.Enum):
                found += values.options(shape)
            elif isinstance(shape, ir.UnitEnum):
                found += (ir.Literal((v,), place=shape.place) for v in shape.values)
        return list(dict.fromkeys(found))

    def _probe(self, name: str, variant: ir.Shape, known: set[str]) -> list[Probe]:
        """Return valid values of a variant. Those that are ``known`` need no check.

        An untagged enum may read the smallest as an earlier variant, so it gets two.
        """
        probes, shape = self._fixtures.probes, self._catalog.resolve(ir.Ref(name))
        values = [probes.values.smallest(variant)]
        if not isinstance(shape, ir.Enum) or shape.is_untagged:
            values.append(probes.values.full(variant, levels=1))
        # Repairs keep to the variant's own type, so that it does not become another.
        own = variant.plain.name if isinstance(variant.plain, ir.Ref) else name
        tries = 0 if own == name else _REPAIR_TRIES
        repairer = Repairer(probes, own, self._codecs[name], tries, FIXTURE_EFFORT)
        repaired = (v if to_text(v) in known else repairer.repair(v) for v in values)
        return [Probe("variant", value) for value in repaired if value is not GONE]


def _spread(probes: list[Probe], budget: int) -> list[Probe]:
    """Return probes whose texts fit ``budget``: one of each kind, and an even spread."""
    typical = probes[:: len(probes) // 8 + 1]
    length = sum(len(to_text(probe.value)) for probe in typical) / max(len(typical), 1)
    stride = int(len(probes) * length // budget) + 1
    if stride == 1:
        return probes
    firsts = {probe.kind: n for n, probe in reversed(list(enumerate(probes)))}
    order = [*sorted(firsts.values()), *range(0, len(probes), stride)]
    return [probes[n] for n in dict.fromkeys(order)]
