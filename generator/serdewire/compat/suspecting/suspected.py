"""Which parts of a sample the structural rules already suspect."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ... import ir
from ...errors import Place
from ...samples import trees
from ...samples.sites import Site, Sites
from ..findings import Suspicion
from ..leaves import alternatives


class SuspectedPlace(NamedTuple):
    """A place in the writer's schema and, if only one key there is suspected, that key."""

    place: Place
    key: str | None

    @classmethod
    def of(cls, suspicion: Suspicion, writer: ir.Shape) -> SuspectedPlace:
        """Return the place of a suspicion that was raised for the shape ``writer``."""
        variant = suspicion.places[0] if suspicion.rule == "variant-unknown" else None
        return cls(variant or writer.place, suspicion.key)


class SuspectedPlaces:
    """Finds suspected places in sample values. ``catalog`` is the writer's."""

    def __init__(self, catalog: ir.Catalog, places: Iterable[SuspectedPlace]) -> None:
        self._catalog, self._sites = catalog, Sites(catalog)
        self._keys: dict[Place, set[str | None]] = {}
        for place, key in places:
            self._keys.setdefault(place, set()).add(key)

    def pointers(self, name: str, value: Any) -> Iterator[str]:
        """Yield the pointer of each suspected part of a value of the type ``name``."""
        top = self._catalog[name].shape
        pending, seen = [Site((), value, top, top)], set()
        for site in pending:
            shapes = self._possible_writers(site)
            for shape in shapes:
                written_by = site._replace(shape=shape)
                for inner in self._sites.inside(written_by):
                    if (inner.path, inner.declared) not in seen:
                        seen.add((inner.path, inner.declared))
                        pending.append(inner)
            # The parts of a Json value have no schema, and so no place, of their own.
            has_json = any(isinstance(shape, ir.Json) for shape in shapes)
            for place in {shape.place for shape in shapes} | {Place()}:
                for key in self._keys.get(place, ()) if place.file or has_json else ():
                    for steps in _steps(site, key):
                        yield trees.pointer((*site.path, *steps))

    def _possible_writers(self, site: Site) -> list[ir.Shape]:
        """Return the shapes that a value may have been written by."""
        shapes = alternatives(self._catalog, site.declared)
        return [s for s in shapes if not _is_other_variant(s.plain, site.value)]


def _is_other_variant(shape: ir.Shape, value: Any) -> bool:
    """Tell whether a shape is a tagged variant that ``value`` is not."""
    if isinstance(shape, ir.UnitVariant):
        return value not in shape.values
    if not isinstance(shape, ir.Record):
        return False
    if not isinstance(value, dict):
        return True
    if isinstance(shape, ir.DataVariant):
        return shape.key not in value
    return any(f.is_tag and value.get(f.key) != f.tag_value for f in shape.fields)


def _steps(site: Site, key: str | None) -> Iterator[trees.Path]:
    """Yield the paths from a value to its suspected parts."""
    yield () if key is None else (key,)
    known = site.shape.by_key if isinstance(site.shape, ir.Record) else {}
    if key is not None and key not in known and isinstance(site.value, dict):
        # A key that is no field stands for any key of the writer's map.
        yield from ((other,) for other in site.value if other not in known)
