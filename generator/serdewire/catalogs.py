"""From SCHEMA arguments to IR: the first step of every tool."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

from . import ir
from .lower import lower
from .schemas.files import export_manifest
from .schemas.loader import load
from .schemas.nodes import SchemaSet
from .textfiles import label


def load_catalog(
    sources: Sequence[Path],
    *,
    preserve_order: bool = False,
    name_of: Callable[[Path], str] = label,
) -> tuple[SchemaSet, ir.Catalog]:
    """Load and lower. An export brings its own ``preserve_order``."""
    manifests = (export_manifest(source) or {} for source in sources)
    preserve_order |= any(manifest.get("preserve_order") for manifest in manifests)
    schemas = load(sources, name_of)
    return schemas, lower(schemas, preserve_order=preserve_order)
