"""Learning from a testee what a schema cannot say, and writing it in overlays."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from ... import ir
from ...common.limits import guarding_depth
from ...errors import Notice, SerdewireError
from ...lower import lower
from ...samples.routes import routes
from ...samples.values import Values
from ...schemas.loader import load
from ...settings import Settings
from .. import preparation
from ..preparation import Progress, no_progress
from .experiments import run_all
from .observations import Observations
from .overlays import Overlays
from .structs import learn_keys, learn_struct, learn_tagging

_ROUTES = 3


@dataclass(frozen=True)
class Learned:
    """``annotations`` counts what was learned by ``x-serde`` key."""

    annotations: dict[str, int]
    written: list[Path]
    unsettled: list[Notice]


def learn(settings: Settings, *, progress: Progress = no_progress) -> Learned:
    """Probe the testee, and bring the overlay of each schema file up to date."""
    sources, overlays = settings.required_schemas(), Overlays()
    schemas = load(sources, read_overlay=overlays.entries)
    catalog = lower(schemas, preserve_order=settings.preserve_order)
    names = preparation.mapped_types(settings, catalog)
    testee = preparation.start_testee(settings, names, progress)
    values, observations = Values(catalog), Observations(catalog)
    progress("Probing the testee", 0, 0)
    with guarding_depth(""):
        experiments = []
        for shape, found in routes(values, names, _ROUTES).items():
            if isinstance(shape, ir.Struct):
                experiments.append(learn_struct(shape, found, values, observations))
            elif isinstance(shape, ir.Map) and values.sizes.has_value(shape.value):
                experiments.append(learn_keys(shape, found[0], values, observations))
            elif isinstance(shape, ir.Enum) and shape.tag is not None:
                experiments.append(learn_tagging(shape, found[0], values, observations))
        if experiments and not run_all(experiments, testee):
            message = "the testee refused every input; `serdewire conform` shows why"
            raise SerdewireError("", message)
    for name in preparation.unreached(catalog, names):
        if catalog[name].fields:
            observations.leave_unsettled(
                catalog[name].place, f"no mapped type holds {name}"
            )
    learned = observations.annotations()
    overlays.add(catalog.files, learned, observations.unasked())
    lower(
        load(sources, read_overlay=overlays.entries)
    )  # Never write what will not load.
    keys = [key for entry in learned.values() for key in entry]
    counts = {key: keys.count(key) for key in sorted(set(keys))}
    return Learned(counts, overlays.save(), sorted(observations.unsettled))
