"""Where two outputs of Rust differ in what they mean."""

from __future__ import annotations

import math
from typing import Any

from ... import ir
from ...samples import trees
from ...samples.losses import losses
from ...samples.sites import Sites
from ...samples.trees import Path, Raw

_PARSER_TOLERANCE = 1e-14


def changes(sites: Sites, shape: ir.Shape, first: Any, second: Any) -> list[Path]:
    """Return the paths in one output at which another lacks or changes data.

    Rust need not keep a key that it ignores or fills in, nor the last digit of a float.
    """
    return [
        path
        for path in losses(sites, shape, first, second)
        if not _is_close(trees.get(first, path), trees.get(second, path))
        and not any(
            site.field.is_ignored or site.field.presence.has_dynamic_default
            for site in sites.along(shape, first, path)
            if site.field
        )
    ]


def _is_close(a: Any, b: Any) -> bool:
    """Tell whether two values are equal, or floats that only a parser's rounding parts."""
    if isinstance(a, Raw) and isinstance(b, Raw):
        return math.isclose(float(a.text), float(b.text), rel_tol=_PARSER_TOLERANCE)
    return trees.same(a, b)
