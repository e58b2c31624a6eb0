"""The examples of each type: the schema's own where it has any, or else a made-up one."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from markupsafe import Markup

from ... import ir
from ...runtime.probes import written
from ...samples.sites import Sites
from ...table import Codecs
from .markup import highlighted

_LONGEST_MADE_UP = 900
_MOST_SHOWN = 3


class Example(NamedTuple):
    """``source`` is the type in whose example it was found, if that is another one."""

    json: Markup
    origin: Literal["schema", "made-up"]
    source: str
    can_be_sent: bool


class Examples:
    """Chooses examples. ``made_up`` has valid JSON texts for each type, the best first."""

    def __init__(self, catalog: ir.Catalog, made_up: Mapping[str, list[str]]) -> None:
        self._catalog, self._made_up = catalog, made_up
        self._codecs = self._readers = Codecs(catalog)
        self._asymmetric = catalog.users_of(set(catalog.asymmetric))
        if self._asymmetric:
            self._readers = Codecs(ir.views.as_rust_reads(catalog))
        self._own = {
            name: [v for v in declaration.examples if _accepts(self._codecs, name, v)]
            for name, declaration in catalog.declarations.items()
        }
        self._parts = self._parts_of_own()

    def of(self, name: str) -> list[Example]:
        if own := self._own[name][:_MOST_SHOWN]:
            return [self._example(name, value, "schema") for value in own]
        if name in self._parts:
            source, value = self._parts[name]
            return [self._example(name, value, "schema", source)]
        texts = self._made_up.get(name, [])
        short = [text for text in texts if len(text) <= _LONGEST_MADE_UP]
        best = short[:1] or sorted(texts, key=len)[:1]
        return [self._example(name, json.loads(text), "made-up") for text in best]

    def _parts_of_own(self) -> dict[str, tuple[str, Any]]:
        """Find a value of each type inside the schema's examples of other types."""
        found: dict[str, tuple[str, Any]] = {}
        sites = Sites(self._catalog)
        for source, values in self._own.items():
            for value in values[:_MOST_SHOWN]:
                for site in sites.of(self._catalog[source].shape, value):
                    for name in _names(site.declared, site.shape):
                        is_wanted = name not in found and not self._own[name]
                        if is_wanted and _accepts(self._codecs, name, site.value):
                            found[name] = source, site.value
        return found

    def _example(
        self,
        name: str,
        value: Any,
        origin: Literal["schema", "made-up"],
        source: str = "",
    ) -> Example:
        can_be_sent = name not in self._asymmetric or _accepts(
            self._readers, name, value
        )
        return Example(highlighted(value), origin, source, can_be_sent)


def _names(declared: ir.Shape, meant: ir.Shape | None) -> list[str]:
    """Return the types that a value is declared as, and the variant that it is."""
    declared = declared.plain
    declared = declared.inner.plain if isinstance(declared, ir.Option) else declared
    return [s.name for s in (declared, meant) if isinstance(s, ir.Ref | ir.Record)]


def _accepts(codecs: Codecs, name: str, value: Any) -> bool:
    codec = codecs[name]
    return written(codec, json.dumps(value)) is not None and not codec.validate(value)
