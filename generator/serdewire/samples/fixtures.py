"""Choosing the fixtures of a type from its probes."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random
from typing import Any

from .. import ir
from ..limits import FIXTURE_EFFORT, FIXTURE_LENGTH
from ..runtime import Codec, DecodeError
from ..runtime.cases import Case
from . import trees
from .mending import Mender
from .probes import Probe, Probes

_MENDING_TRIES = 300
_LAST_RESORTS = 20
_ALWAYS = ("smallest", "example")
_CHEAP_UNION = 8
_ALIAS_SHARE = 30  # The type that an alias stands for has the full set.


class Fixtures:
    def __init__(self, catalog: ir.Catalog) -> None:
        self.probes = Probes(catalog)
        self._catalog = catalog
        ruled = {n for n, d in catalog.declarations.items() if _has_rules(d.shape)}
        # For all other types, what encoding writes is valid by construction.
        self.ruled = catalog.users_of(ruled)
        self._widest: dict[str, int] = {}
        for group in catalog.groups:
            shapes = [catalog[name].shape for name in group]
            widths = [len(s.options) for s in shapes if isinstance(s, ir.FirstOf)]
            widths += [self._widest.get(u, 0) for n in group for u in catalog.uses(n)]
            self._widest.update(dict.fromkeys(group, max([_CHEAP_UNION, *widths])))

    def of(self, name: str, codec: Codec[Any]) -> list[Case]:
        """Return the valid cases, whose output is their input, and then the refused."""
        effort = FIXTURE_EFFORT * _CHEAP_UNION // self._widest[name]
        if isinstance(self._catalog[name].shape, ir.Ref):
            effort //= _ALIAS_SHARE
        probes = list(self.probes.of(name))
        mender = Mender(self.probes, name, codec, _MENDING_TRIES, effort)
        valid = self._valid(name, [p for p in probes if not p.is_fault], mender)
        # Decoding also pays for the defaults that it fills in.
        least = min(map(len, valid), default=0)
        faults = [probe for probe in probes if probe.is_fault]
        cases = [Case(name, kind, text, text) for text, kind in valid.items()]
        return cases + _refused(name, faults, codec, least, effort)

    def _valid(self, name: str, probes: list[Probe], mender: Mender) -> dict[str, str]:
        valid: dict[str, str] = {}
        tried = set()
        for probe in probes:
            if probe.kind in _ALWAYS or not mender.is_spent:
                if (text := trees.spell(probe.value)) not in tried:
                    tried.add(text)
                    if written := self._written(name, probe, mender):
                        if probe.kind in _ALWAYS or len(written) <= FIXTURE_LENGTH:
                            valid.setdefault(written, probe.kind)
        shape, values, rng = self._catalog[name].shape, self.probes.values, Random(0)
        for _ in range(_LAST_RESORTS if values.sizes.has_value(shape) else 0):
            if not valid and not mender.is_spent:
                probe = Probe("random", values.random(shape, rng))
                if written := self._written(name, probe, mender):
                    valid[written] = probe.kind
        return valid

    def _written(self, name: str, probe: Probe, mender: Mender) -> str | None:
        value = probe.value
        if name in self.ruled:
            if (value := mender.mend(value, probe.path)) is trees.GONE:
                return None
        text = mender.written(value)
        # An untagged union can read its own output as an earlier variant.
        return text if text and mender.written(trees.Raw(text)) == text else None


def _refused(
    name: str, faults: Iterable[Probe], codec: Codec[Any], least: int, effort: int
) -> list[Case]:
    found: dict[str, Case] = {}
    for probe in faults:
        # Faults of the whole value come last, and are always tried.
        if (effort > 0 or not probe.path) and (
            text := trees.spell(probe.value)
        ) not in found:
            effort -= max(len(text), least)
            try:
                codec.from_json(text)
            except DecodeError as error:
                found[text] = Case(
                    name, probe.kind, text, None, error.message, error.path
                )
    return list(found.values())


def _has_rules(shape: ir.Shape) -> bool:
    for inner in shape.walk():
        fields = inner.fields if isinstance(inner, ir.Struct) else ()
        if any(field.required and field.omit != "never" for field in fields):
            return True
        if inner.rules:
            return True
    return False
