"""Learning from a testee what a schema cannot say, and writing it in overlays.

One answer often depends on another: a struct's skip rules can be tried only once its
strings are ones that Rust parses. So learning goes in stages, and the schemas are
lowered again with what each stage found.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .. import ir
from ..common.limits import guarding_depth
from ..conform.asking import preparation
from ..conform.asking.preparation import Progress, no_progress
from ..errors import Notice, Place, SerdewireError
from ..lower import lower
from ..schemas.loader import load
from ..settings import Settings
from . import containers, enums, keys, library_types, structs
from .experiments import Context, Experiment
from .observations import Observations
from .overlays import Overlays

__all__ = ["Learned", "learn"]

# Each round can open the way to types that lie deeper.
_MOST_ROUNDS = 8

Stage = Callable[[Context], Iterator[Experiment[None]]]


@dataclass(frozen=True)
class Learned:
    """``annotations`` counts what was learned by ``x-serde`` key."""

    annotations: dict[str, int]
    written: list[Path]
    unsettled: list[Notice]


def learn(settings: Settings, *, progress: Progress = no_progress) -> Learned:
    """Probe the testee, and bring the overlay of each schema file up to date."""
    overlays = Overlays()

    def lowered() -> ir.Catalog:
        schemas = load(settings.required_schemas(), read_overlay=overlays.entries)
        return lower(schemas, settings)

    catalog = lowered()
    names = preparation.mapped_types(settings, catalog)
    testee = preparation.start_testee(settings, names, progress)
    if testee.is_ours:  # An experiment needs a type that both reads and writes.
        abilities = testee.describe(names).items()
        names = [name for name, can in abilities if can.reads and can.writes]
    observations = Observations(catalog)
    learned: dict[Place, dict[str, Any]] = {}
    with guarding_depth(""):
        context = Context(catalog, names, observations)

    def run(stage: Stage) -> bool:
        """Run one stage, and tell whether it found anything."""
        nonlocal context, learned
        context.run(stage(context), testee)
        before, learned = learned, observations.annotations()
        if learned != before:
            overlays.set_learned(catalog.files, learned, ())
            context = Context(lowered(), names, observations)
        return learned != before

    progress("Probing the testee", 0, 0)
    with guarding_depth(""):
        for _ in range(_MOST_ROUNDS):
            if not any([run(_values_and_map_keys), run(_struct_keys)]):
                break
        run(_fields_and_variants)
        context.run(_orders(context), testee)
    if observations.asked_count and not observations.read_count:
        message = "the testee refused every input; `serdewire conform` shows why"
        raise SerdewireError("", message)
    for name in preparation.unreached(catalog, names):
        if catalog[name].fields:
            why = f"no mapped type holds {name}"
            observations.leave_unsettled(catalog[name].place, why)
    learned = observations.annotations()
    overlays.set_learned(catalog.files, learned, observations.unasked())
    lowered()  # Never write what will not load.
    counts = Counter(key for entry in learned.values() for key in entry)
    return Learned(
        dict(sorted(counts.items())), overlays.save(), observations.notices()
    )


def _values_and_map_keys(context: Context) -> Iterator[Experiment[None]]:
    for shape, routes in context.routes.items():
        if (
            "values",
            shape.place,
            type(shape).__name__,
        ) not in context.observations.finished:
            if isinstance(shape, ir.Str | ir.LibraryType | ir.Json | ir.Struct):
                yield library_types.learn_library_type(context, shape, routes)
            elif isinstance(shape, ir.Map):
                yield containers.learn_map_keys(context, shape, routes[0])


def _struct_keys(context: Context) -> Iterator[Experiment[None]]:
    for shape, routes in context.routes.items():
        if isinstance(shape, ir.Struct):
            if ("keys", shape.name) not in context.observations.finished:
                yield keys.learn_keys(context, shape, routes)


def _fields_and_variants(context: Context) -> Iterator[Experiment[None]]:
    for shape, routes in context.routes.items():
        if isinstance(shape, ir.Struct):
            yield structs.learn_struct(context, shape, routes)
        elif isinstance(shape, ir.Enum | ir.UnitEnum):
            yield enums.learn_variant_names(context, shape, routes)
            if isinstance(shape, ir.Enum) and shape.tag is not None:
                yield enums.learn_tagging(context, shape, routes[0])


def _orders(context: Context) -> Iterator[Experiment[None]]:
    for shape, routes in context.routes.items():
        if isinstance(shape, ir.List):
            yield containers.learn_set(context, shape, routes[0])
        elif isinstance(shape, ir.Map | ir.Struct):
            yield containers.learn_map_order(context, shape, routes[0])
