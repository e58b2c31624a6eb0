"""From SCHEMA arguments to IR: the first step of every tool."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from .. import ir
from ..common.textfiles import label
from ..errors import Notice, Place, SerdewireError
from ..schemas.files import export_manifest, overlay_is_stale, schema_files
from ..schemas.lines import Lines
from ..schemas.loader import load
from ..schemas.nodes import SchemaSet
from ..settings import TYPE_SETTINGS, Settings
from . import lower

_STALE_OVERLAY = (
    "has changed since its overlay was learned; run `serdewire learn` again"
)


_DEFAULTS = Settings()


def load_catalog(
    sources: Sequence[Path],
    settings: Settings = _DEFAULTS,
    name_of: Callable[[Path], str] = label,
) -> ir.Catalog:
    """Return the IR of some schemas. ``name_of`` gives a file's name for messages."""
    return load_and_lower(sources, settings, name_of)[1]


def load_and_lower(
    sources: Sequence[Path], settings: Settings, name_of: Callable[[Path], str] = label
) -> tuple[SchemaSet, ir.Catalog]:
    """Return the schemas and their IR."""
    loaded = load_schemas(sources, settings, name_of)
    return loaded.schemas, loaded.lower()


@dataclass(frozen=True)
class LoadedSchemas:
    """Schemas, the settings that apply to them, and a warning for each stale overlay."""

    schemas: SchemaSet
    settings: Settings
    stale: list[Notice]

    def lower(self) -> ir.Catalog:
        lines = Lines(self.schemas.files)
        try:
            catalog = lower(self.schemas, self.settings)
        except SerdewireError as error:
            raise _with_notices(lines.explain(error), self.stale) from None
        notices = [replace(n, place=lines.added_to(n.place)) for n in catalog.notices]
        return replace(catalog, notices=(*self.stale, *notices))


def load_schemas(
    sources: Sequence[Path],
    settings: Settings,
    name_of: Callable[[Path], str] = label,
    *,
    with_routes: bool = False,
) -> LoadedSchemas:
    """Load some schemas. An export brings the settings that it was made with."""
    for manifest in filter(None, map(export_manifest, sources)):
        switches: dict[str, Any] = {
            key: True for key in TYPE_SETTINGS if manifest.get(key)
        }
        settings = replace(settings, **switches)
    # Overlays are keyed by position, so an entry may now sit on another variant.
    stale = [
        Notice(Place(name_of(path)), _STALE_OVERLAY)
        for path in schema_files(sources)
        if overlay_is_stale(path)
    ]
    try:
        schemas = load(sources, name_of, with_routes=with_routes)
    except SerdewireError as error:
        raise _with_notices(error, stale) from None
    for definition in schemas.definitions if settings.request_views else ():
        if definition.is_patch_body:  # An export has no routes, but it keeps this key.
            definition.node.serde.setdefault("patch_body", True)
    return LoadedSchemas(schemas, settings, stale)


def _with_notices(error: SerdewireError, notices: list[Notice]) -> SerdewireError:
    error.detail = "\n".join([*error.detail.splitlines(), *map(str, notices)])
    return error
