"""From SCHEMA arguments to IR: the first step of every tool."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from . import ir
from .errors import Notice, Place, SerdewireError
from .lower import lower
from .schemas.files import export_manifest, has_outgrown_its_lessons, schema_files
from .schemas.loader import load
from .schemas.nodes import SchemaSet
from .textfiles import label

_OUTGROWN = "has changed since its overlay was learned; run `serdewire learn` again"


def load_catalog(
    sources: Sequence[Path],
    *,
    preserve_order: bool = False,
    name_of: Callable[[Path], str] = label,
) -> tuple[SchemaSet, ir.Catalog]:
    """Load and lower. An export brings its own ``preserve_order``."""
    manifests = (export_manifest(source) or {} for source in sources)
    preserve_order |= any(manifest.get("preserve_order") for manifest in manifests)
    # Overlays are keyed by position, so an entry may now sit on another variant.
    stale = [
        Notice(Place(name_of(path)), _OUTGROWN)
        for path in schema_files(sources)
        if has_outgrown_its_lessons(path)
    ]
    try:
        schemas = load(sources, name_of)
        catalog = lower(schemas, preserve_order=preserve_order)
    except SerdewireError as error:
        error.detail = "\n".join([*error.detail.splitlines(), *map(str, stale)])
        raise
    return schemas, replace(catalog, notices=(*stale, *catalog.notices))
