"""Choosing the fixtures of a type from its probes."""

from __future__ import annotations

from random import Random
from typing import Any

from .. import ir
from ..runtime import Codec, DecodeError
from ..runtime.cases import Case
from . import trees
from .mending import Mender
from .probes import Probe, Probes

_MENDING_BUDGET = 300
_LAST_RESORTS = 20


class Fixtures:
    def __init__(self, catalog: ir.Catalog) -> None:
        self.probes = Probes(catalog)
        ruled = {n for n, d in catalog.declarations.items() if _has_rules(d.shape)}
        # For all other types, what encoding writes is valid by construction.
        self._ruled = catalog.users_of(ruled)

    def of(self, name: str, codec: Codec[Any]) -> list[Case]:
        """Return the valid cases, whose output is their input, and then the refused."""
        mender = Mender(self.probes, name, codec, _MENDING_BUDGET)
        valid: dict[str, str] = {}
        refused: dict[str, Case] = {}
        tried = set()
        for probe in self.probes.of(name):
            text = trees.spell(probe.value)
            if probe.is_fault and text not in refused:
                try:
                    codec.from_json(text)
                except DecodeError as error:
                    refused[text] = Case(
                        name, probe.kind, text, None, error.message, error.path
                    )
            elif not probe.is_fault and (text not in tried or probe.kind == "example"):
                tried.add(text)
                if written := self._valid(name, probe, mender):
                    valid.setdefault(written, probe.kind)
        shape, values, rng = (
            self.probes.catalog[name].shape,
            self.probes.values,
            Random(0),
        )
        for _ in range(_LAST_RESORTS if values.sizes.has_value(shape) else 0):
            if not valid:
                probe = Probe("random", values.random(shape, rng))
                if written := self._valid(name, probe, mender):
                    valid[written] = probe.kind
        cases = [Case(name, kind, text, text) for text, kind in valid.items()]
        return cases + list(refused.values())

    def _valid(self, name: str, probe: Probe, mender: Mender) -> str | None:
        value = probe.value
        if (
            name in self._ruled
            and (value := mender.mend(value, probe.path)) is trees.GONE
        ):
            return None
        text = mender.written(value)
        # An untagged union can read its own output as an earlier variant.
        return text if text and mender.written(trees.Raw(text)) == text else None


def _has_rules(shape: ir.Shape) -> bool:
    for inner in shape.walk():
        fields = inner.fields if isinstance(inner, ir.Struct) else ()
        if any(field.required and field.omit != "never" for field in fields):
            return True
        if inner.rules:
            return True
    return False
