"""The cases of an export: each type's fixtures, or a sample where there are too many."""

from __future__ import annotations

from collections.abc import Iterator

from ..common.limits import EXPORT_CASES
from ..runtime.cases import Case
from ..runtime.probes import ALWAYS_KEPT, Probe, refused_cases, split, valid_cases
from ..runtime.trees import to_text
from ..samples.fixtures import Fixtures
from ..table import Codecs
from .rust_cases import RustCases


def export_cases(codecs: Codecs) -> Iterator[Case]:
    """Yield the cases of each named type. Types share the limit equally."""
    fixtures, names = Fixtures(codecs.catalog), codecs.catalog.names
    # A type's share has three equal parts: valid inputs, their outputs, refused inputs.
    budget = EXPORT_CASES // len(names) // 3
    rust = RustCases(codecs)
    for name in names:
        valid, faults = split(fixtures.recipe(name, codecs[name]))
        codec, valid = rust.reader[name], rust.repeatable(name, _sample(valid, budget))
        in_python = valid_cases(name, codec, valid, budget)
        cases = list(rust.with_rusts_output(name, in_python))
        shortest = min((len(case.input) for case in cases), default=0)
        yield from cases
        yield from refused_cases(name, codec, _sample(faults, budget), budget, shortest)


def _sample(probes: list[Probe], budget: int) -> list[Probe]:
    """Return probes whose texts fit ``budget``: one of each kind, and an even spread."""
    typical = probes[:: len(probes) // 8 + 1]
    length = sum(len(to_text(probe.value)) for probe in typical) / max(len(typical), 1)
    stride = int(len(probes) * length // budget) + 1
    if stride == 1:
        return probes
    firsts = {probe.kind: n for n, probe in reversed(list(enumerate(probes)))}
    kept = [n for n, probe in enumerate(probes) if probe.kind in ALWAYS_KEPT]
    order = [*kept, *sorted(firsts.values()), *range(0, len(probes), stride)]
    return [probes[n] for n in dict.fromkeys(order)]
