"""The walk over two versions of some types, which collects every suspicion."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from .. import ir
from ..errors import Place
from ..samples.routes import Route
from .findings import Suspicion
from .objects import Inner
from .origins import Origin
from .structure import Structure

Places = tuple[Place, Place]


class Opening(NamedTuple):
    """A spot at which the writer has no type of its own, and the reader has one.

    All that the reader refuses there, at any depth, comes of that one change. ``key`` is
    set if the spot is a field of the reader that is an unknown key to the writer.
    """

    places: Places
    key: str | None = None


class Visit(NamedTuple):
    """Two shapes that meet, and the route to them from a named type.

    ``repointed`` are the places of a reference above them that now leads to another type.
    """

    writer: ir.Shape
    reader: ir.Shape
    route: Route
    repointed: Places | None = None
    opening: Opening | None = None


class Occurrence(NamedTuple):
    """A suspicion, and where the walk met it.

    ``origin`` is where the suspected values stand in the writer's schema.
    """

    visit: Visit
    suspicion: Suspicion
    origin: Origin

    @property
    def site(self) -> Places:
        """Where the change is reported from."""
        visit = self.visit
        if visit.opening:
            return visit.opening.places
        return visit.repointed or (visit.writer.place, visit.reader.place)

    @property
    def cause(self) -> tuple[object, ...]:
        """What this has in common with other occurrences of the same change."""
        suspicion, opening = self.suspicion, self.visit.opening
        if opening:
            return (opening,)
        # A variant's own place does not tell which union lacks it.
        union = self.site if suspicion.rule == "variant-unknown" else None
        return suspicion.rule, suspicion.places, suspicion.message, union


def occurrences(
    structure: Structure,
    writer: ir.Catalog,
    reader: ir.Catalog,
    pairs: Mapping[str, str],
    names: Iterable[str],
) -> Iterator[Occurrence]:
    """Go breadth first, so that each type meets each place by its shortest route."""
    values = structure.values
    pending = [Visit(writer[n].shape, reader[pairs[n]].shape, Route(n)) for n in names]
    seen = {_identity(visit) for visit in pending}
    for visit in pending:
        places = visit.writer.place, visit.reader.place
        if not visit.repointed and structure.is_repointed(visit.writer, visit.reader):
            visit = visit._replace(repointed=places)
        if not visit.opening and _is_untyped(writer, visit.writer):
            visit = visit._replace(opening=Opening(visit.repointed or places))
        steps = list(structure.step(visit.writer, visit.reader))
        # A new field that is also required is still one change.
        openings = {
            (step.key, step.field.place): _new_field(step)
            for step in steps
            if isinstance(step, Inner) and step.field and not visit.opening
        }
        for step in steps:
            if isinstance(step, Suspicion):
                opening = openings.get((step.key or "", step.places[1] or Place()))
                here = visit._replace(opening=visit.opening or opening)
                suspicion = step._replace(places=visit.repointed or step.places)
                yield Occurrence(here, suspicion, Origin.of(step, visit.writer))
                continue
            opening = visit.opening or (_new_field(step) if step.field else None)
            inner = Visit(
                step.writer, step.reader, visit.route, visit.repointed, opening
            )
            if _identity(inner) not in seen and values.sizes.has_value(step.writer):
                seen.add(_identity(inner))
                route = visit.route.into(step.container(values), step.key)
                pending.append(inner._replace(route=route))


def _identity(visit: Visit) -> tuple[object, ...]:
    return visit.route.name, visit.writer, visit.reader, visit.repointed, visit.opening


def _new_field(step: Inner) -> Opening:
    assert step.field
    return Opening((step.holder.place, step.field.place), step.field.key)


def _is_untyped(catalog: ir.Catalog, shape: ir.Shape) -> bool:
    shape = shape.inner if isinstance(shape, ir.Option) else shape
    return isinstance(catalog.resolve(shape), ir.Json)
