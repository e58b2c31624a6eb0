"""The walk over two versions of some types, which collects every suspicion."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ... import ir
from ...errors import Place
from ...samples.routes import Route
from ..findings import Suspicion
from .objects import InnerPair
from .structure import ShapeComparer
from .suspected import SuspectedPlace

Places = tuple[Place, Place]


class NewlyTyped(NamedTuple):
    """A place where the writer may have any JSON, and the reader has a type.

    All that the reader refuses there, at any depth, counts as one change. ``key`` is set
    if the place is a field of the reader that is an unknown key to the writer.
    """

    places: Places
    key: str | None = None


class Visit(NamedTuple):
    """A writer's shape and a reader's, and the route to them from a named type.

    ``repointed`` are the places of a reference above them that now leads to another type.
    """

    writer: ir.Shape
    reader: ir.Shape
    route: Route
    repointed: Places | None = None
    newly_typed: NewlyTyped | None = None


class Occurrence(NamedTuple):
    """A suspicion, and the step of the walk that raised it.

    ``suspected_place`` is where the suspected values stand in the writer's schema.
    """

    visit: Visit
    suspicion: Suspicion
    suspected_place: SuspectedPlace

    @property
    def reported_at(self) -> Places:
        """The writer's and the reader's place at which the change is reported."""
        visit = self.visit
        if visit.newly_typed:
            return visit.newly_typed.places
        return visit.repointed or (visit.writer.place, visit.reader.place)

    @property
    def cause(self) -> tuple[object, ...]:
        """What this has in common with other occurrences of the same change."""
        suspicion, newly_typed = self.suspicion, self.visit.newly_typed
        if newly_typed:
            return (newly_typed,)
        # A variant's own place does not tell which union lacks it.
        union = self.reported_at if suspicion.rule == "variant-unknown" else None
        return suspicion.rule, suspicion.places, suspicion.message, union


def occurrences(
    structure: ShapeComparer,
    writer: ir.Catalog,
    reader: ir.Catalog,
    pairs: Mapping[str, str],
    names: Iterable[str],
) -> Iterator[Occurrence]:
    """Yield the suspicions in the writer's types ``names``.

    The walk is breadth first, so each place is reached by its shortest route.
    """
    values = structure.values
    pending = [Visit(writer[n].shape, reader[pairs[n]].shape, Route(n)) for n in names]
    seen = {_visit_key(visit) for visit in pending}
    for visit in pending:
        places = visit.writer.place, visit.reader.place
        if not visit.repointed and structure.is_repointed(visit.writer, visit.reader):
            visit = visit._replace(repointed=places)
        if not visit.newly_typed and _is_untyped(writer, visit.writer):
            visit = visit._replace(newly_typed=NewlyTyped(visit.repointed or places))
        steps = list(structure.step(visit.writer, visit.reader))
        # A new field that is also required is still one change.
        new_fields = {
            (step.key, step.field.place): _new_field(step)
            for step in steps
            if isinstance(step, InnerPair) and step.field and not visit.newly_typed
        }
        for step in steps:
            if isinstance(step, Suspicion):
                newly_typed = new_fields.get(
                    (step.key or "", step.places[1] or Place())
                )
                here = visit._replace(newly_typed=visit.newly_typed or newly_typed)
                suspicion = step._replace(places=visit.repointed or step.places)
                yield Occurrence(here, suspicion, SuspectedPlace.of(step, visit.writer))
                continue
            newly_typed = visit.newly_typed or (
                _new_field(step) if step.field else None
            )
            inner = Visit(
                step.writer, step.reader, visit.route, visit.repointed, newly_typed
            )
            if _visit_key(inner) not in seen and values.sizes.has_value(step.writer):
                seen.add(_visit_key(inner))
                route = visit.route.into(step.smallest_container(values), step.key)
                pending.append(inner._replace(route=route))


def _visit_key(visit: Visit) -> tuple[object, ...]:
    return (
        visit.route.name,
        visit.writer,
        visit.reader,
        visit.repointed,
        visit.newly_typed,
    )


def _new_field(step: InnerPair) -> NewlyTyped:
    assert step.field
    return NewlyTyped((step.container.place, step.field.place), step.field.key)


def _is_untyped(catalog: ir.Catalog, shape: ir.Shape) -> bool:
    shape = shape.plain.inner if isinstance(shape.plain, ir.Option) else shape
    return isinstance(catalog.resolve(shape), ir.Json)
