"""The examples of each type: the schema's own where it has any, or else a made-up one."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from markupsafe import Markup

from ... import ir
from ...runtime.cases import Case
from ...runtime.probes import written
from ...runtime.trees import to_text
from ...samples.sites import Sites
from ...samples.values import Values
from ...table import Codecs
from ..buffering import Buffering
from .directions import Directions
from .markup import highlighted
from .validity import Validity

_LONGEST_MADE_UP = 900
_MOST_SHOWN = 3
_BEST_KINDS = ("example", "fullest", "variant", "smallest")


class Example(NamedTuple):
    """``source`` is the type in whose example it was found, if that is another one."""

    json: Markup
    origin: Literal["schema", "made-up"]
    source: str
    can_be_sent: bool


class Examples:
    """Chooses examples. ``cases`` are those of each named type."""

    def __init__(
        self,
        catalog: ir.Catalog,
        cases: Mapping[str, list[Case]],
        validity: Validity,
        directions: Directions,
    ) -> None:
        self._catalog, self._cases = catalog, cases
        self._validity, self._directions = validity, directions
        self._values, self._buffering = Values(catalog), Buffering(catalog)
        self._codecs = self._readers = Codecs(catalog)
        if catalog.asymmetric:
            self._readers = Codecs(ir.views.as_rust_reads(catalog))
        self._own = {
            name: [v for v in declaration.examples if self._is_valid(name, v)]
            for name, declaration in catalog.declarations.items()
        }
        self._parts = self._parts_of_own()

    def of(self, name: str) -> list[Example]:
        if own := self._own[name][:_MOST_SHOWN]:
            return [self._example(name, value, "schema") for value in own]
        if name in self._parts:
            source, value = self._parts[name]
            return [self._example(name, value, "schema", source)]
        texts = [*self._outputs(name)] or [*self._samples(name)]
        refuses = self._buffering.refuses
        texts = [text for text in texts if not refuses(name, json.loads(text))] or texts
        short = [text for text in texts if len(text) <= _LONGEST_MADE_UP]
        best = short[:1] or sorted(texts, key=len)[:1]
        return [self._example(name, json.loads(text), "made-up") for text in best]

    def _outputs(self, name: str) -> Iterator[str]:
        """Yield what Rust writes for a type's cases, the best example first."""
        for kind in _BEST_KINDS:
            for case in self._cases.get(name, ()):
                if case.kind == kind and case.output:
                    yield case.output

    def _samples(self, name: str) -> Iterator[str]:
        """Yield valid texts of a type that has no cases, such as an inline one."""
        shape, values = self._catalog[name].shape, self._values
        if values.sizes.has_value(shape):
            for sample in values.full(shape, levels=1), values.smallest(shape):
                text = written(self._codecs[name], to_text(sample))
                if text and self._validity.holds(name, json.loads(text)):
                    yield text

    def _is_valid(self, name: str, value: Any) -> bool:
        is_read = written(self._codecs[name], json.dumps(value)) is not None
        return is_read and self._validity.holds(name, value)

    def _parts_of_own(self) -> dict[str, tuple[str, Any]]:
        """Find a value of each type inside the schema's examples of other types."""
        found: dict[str, tuple[str, Any]] = {}
        sites = Sites(self._catalog)
        for source, values in self._own.items():
            for value in values[:_MOST_SHOWN]:
                for site in sites.of(self._catalog[source].shape, value):
                    for name in _names(site.declared, site.shape):
                        is_wanted = name not in found and not self._own[name]
                        if is_wanted and self._is_valid(name, site.value):
                            found[name] = source, site.value
        return found

    def _example(
        self,
        name: str,
        value: Any,
        origin: Literal["schema", "made-up"],
        source: str = "",
    ) -> Example:
        can_be_sent = (
            name in self._directions.read
            and not self._buffering.refuses(name, value)
            and written(self._readers[name], json.dumps(value)) is not None
        )
        return Example(highlighted(value), origin, source, can_be_sent)


def _names(declared: ir.Shape, meant: ir.Shape | None) -> list[str]:
    """Return the types that a value is declared as, and the variant that it is."""
    declared = declared.plain
    declared = declared.inner.plain if isinstance(declared, ir.Option) else declared
    return [s.name for s in (declared, meant) if isinstance(s, ir.Ref | ir.Record)]
