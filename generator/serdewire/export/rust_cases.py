"""Making cases hold for Rust, where its output is not simply what Python would write."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from .. import ir
from ..runtime.cases import Case
from ..runtime.probes import Probe, written
from ..samples.sites import Site, Sites
from ..samples.values import Values
from ..table import Codecs


def types_that_rust_writes_differently(catalog: ir.Catalog) -> set[str]:
    """Return the types that hold a one-way field, a hash order or a dynamic default."""
    found = {
        name
        for name, declaration in catalog.declarations.items()
        if any(map(_is_unordered, declaration.shape.walk()))
        or any(field.presence.has_dynamic_default for field in declaration.fields)
    }
    return catalog.users_of(found | catalog.asymmetric)


class RustCases:
    """Adapts cases to Rust. ``reader`` has the codecs that read as Rust does."""

    def __init__(self, codecs: Codecs) -> None:
        catalog = codecs.catalog
        self.reader = self._writer = codecs
        if catalog.asymmetric:
            self.reader = Codecs(ir.views.as_rust_reads(catalog))
            self._writer = Codecs(ir.views.as_rust_writes(catalog))
        self._values, self._sites = Values(catalog), Sites(catalog)
        self._written_sites = Sites(self._writer.catalog)
        self._catalog = catalog
        self._affected = types_that_rust_writes_differently(catalog)

    def repeatable(self, name: str, probes: list[Probe]) -> list[Probe]:
        """Change valid probes so that Rust writes the same bytes for them each time.

        Each hash set and hash map keeps one member, and each dynamic default gets a value.
        A field that Rust ignores on input is left out.
        """
        if name not in self._affected:
            return probes
        shape = self._catalog[name].shape
        return [p._replace(value=self._repeatable(shape, p.value)) for p in probes]

    def _repeatable(self, shape: ir.Shape, value: Any) -> Any:
        site = Site((), value, shape, self._sites.nearest_variant(shape, value))
        if isinstance(value, list):
            site = site._replace(value=value[: _most_items(site, len(value))])
        elif isinstance(value, dict):
            left_out = {*_unordered_keys(site)[1:], *_ignored_keys(site)}
            kept = {key: item for key, item in value.items() if key not in left_out}
            for field in _missing_dynamic_fields(site):
                kept[field.key] = self._values.smallest(field.shape)
            site = site._replace(value=kept)
        for inner in self._sites.inside(site):
            site.value[inner.path[-1]] = self._repeatable(inner.declared, inner.value)
        return site.value

    def with_rusts_output(self, name: str, cases: Iterable[Case]) -> Iterator[Case]:
        """Yield valid cases with Rust's output, leaving out any where that is unknown."""
        for case in cases:
            if name not in self._affected:
                yield case
            elif output := written(self._writer[name], str(case.input)):
                data, shape = json.loads(output), self._writer.catalog[name].shape
                sites = self._written_sites.of(shape, data)
                varies = any(map(_varies, sites))
                if not varies and not self._writer[name].validate(data):
                    yield replace(case, output=output)


def _is_unordered(shape: ir.Shape | None) -> bool:
    if isinstance(shape, ir.List):
        return shape.set_order in ("unordered", "custom")
    return isinstance(shape, ir.Map) and shape.order in ("unordered", "custom")


def _most_items(site: Site, count: int) -> int:
    return min(count, 1) if _is_unordered(site.shape) else count


def _unordered_keys(site: Site) -> list[str]:
    """Return the keys of an object that stand in a hash map, which may be flattened."""
    shape = site.shape
    if isinstance(shape, ir.Struct) and _is_unordered(shape.extra):
        return [key for key in site.value if key not in shape.by_key]
    return list(site.value) if _is_unordered(shape) else []


def _fields(site: Site) -> tuple[ir.Field, ...]:
    return site.shape.fields if isinstance(site.shape, ir.Struct) else ()


def _ignored_keys(site: Site) -> list[str]:
    return [f.key for f in _fields(site) if f.is_ignored]


def _missing_dynamic_fields(site: Site) -> list[ir.Field]:
    return [
        field
        for field in _fields(site)
        if field.presence.has_dynamic_default and not field.is_ignored
        if site.value.keys().isdisjoint((field.key, *field.aliases))
    ]


def _varies(site: Site) -> bool:
    """Tell whether Rust may write a value differently from one run to the next."""
    if isinstance(site.value, dict):
        return bool(_unordered_keys(site)[1:] or _missing_dynamic_fields(site))
    is_list = isinstance(site.value, list)
    return is_list and len(site.value) > _most_items(site, len(site.value))
