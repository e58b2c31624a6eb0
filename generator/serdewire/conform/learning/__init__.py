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
from .. import subjects
from ..subjects import Progress, quietly
from .inquiries import run_all
from .lessons import Lessons
from .overlays import Overlays
from .structs import about_keys, about_struct, about_tagging

_ROUTES = 3


@dataclass(frozen=True)
class Learned:
    """``annotations`` counts what was learned by ``x-serde`` key."""

    annotations: dict[str, int]
    written: list[Path]
    unsettled: list[Notice]


def learn(settings: Settings, *, progress: Progress = quietly) -> Learned:
    """Probe the testee, and bring the overlay of each schema file up to date."""
    sources, overlays = settings.required_schemas(), Overlays()
    schemas = load(sources, read_overlay=overlays.entries)
    catalog = lower(schemas, preserve_order=settings.preserve_order)
    names = subjects.mapped_types(settings, catalog)
    testee = subjects.start(settings, names, progress)
    values, lessons = Values(catalog), Lessons(catalog)
    progress("Probing the testee", 0, 0)
    with guarding_depth(""):
        inquiries = []
        for shape, ways in routes(values, names, _ROUTES).items():
            if isinstance(shape, ir.Struct):
                inquiries.append(about_struct(shape, ways, values, lessons))
            elif isinstance(shape, ir.Map) and values.sizes.has_value(shape.value):
                inquiries.append(about_keys(shape, ways[0], values, lessons))
            elif isinstance(shape, ir.Enum) and shape.tag is not None:
                inquiries.append(about_tagging(shape, ways[0], values, lessons))
        if inquiries and not run_all(inquiries, testee):
            message = "the testee refused every input; `serdewire conform` shows why"
            raise SerdewireError("", message)
    for name in subjects.unreached(catalog, names):
        if catalog[name].fields:
            lessons.doubt(catalog[name].place, f"no mapped type holds {name}")
    learned = lessons.annotations()
    overlays.add(catalog.files, learned, lessons.unasked())
    lower(
        load(sources, read_overlay=overlays.entries)
    )  # Never write what will not load.
    keys = [key for entry in learned.values() for key in entry]
    counts = {key: keys.count(key) for key in sorted(set(keys))}
    return Learned(counts, overlays.save(), sorted(lessons.doubts))
