"""Optional native libraries. They save time and never change a result."""

from __future__ import annotations

import importlib
import os
import warnings
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from .base import Shape

_IS_OFF = os.environ.get("SERDEWIRE_PURE", "0") not in ("", "0")


def load(name: str, needs: str) -> Any:
    """Return the module, or None if it is absent, lacks ``needs`` or is switched off."""
    if _IS_OFF:
        return None
    try:
        module = importlib.import_module(name)
    except ImportError:
        return None
    return module if hasattr(module, needs) else None


def compile_codec(
    shape: Shape,
    decode_text: Callable[[Shape, bytes], Any],
    in_python: Sequence[Callable[[Any], Any]],
    *,
    is_lossless: bool,
    keeps_source: bool,
) -> Any:
    """Return the native core's codec for a shape, or None if Python must do the work.

    ``in_python`` has a function for each of its methods: ``decode``, ``encode``,
    ``from_dict`` and ``to_dict``. The core calls those for any input that it does not
    settle, and ``decode_text`` for one value of a shape that it lacks.
    """
    if (core := _core()) is None:
        return None
    from . import native_table

    try:
        table = native_table.describe(
            shape, decode_text, is_lossless=is_lossless, keeps_source=keeps_source
        )
        return table and core.Codec(table, *in_python)
    except (RecursionError, UnicodeEncodeError):
        # A default never ends, or a name has a lone surrogate. Python raises only if an
        # input needs it.
        return None


@cache
def _core() -> Any:
    """Return the native core, if it is installed and reads this package's tables."""
    if (core := load("serdewire_native", needs="TABLE_VERSIONS")) is None:
        return None
    from . import native_table  # Only those who have the core pay for this import.

    if native_table.VERSION in core.TABLE_VERSIONS:
        return core
    is_old = max(core.TABLE_VERSIONS) < native_table.VERSION
    warnings.warn(
        f"serdewire-native {core.__version__} is too {'old' if is_old else 'new'} for "
        f"{__name__.rsplit('.', 2)[0]}, which therefore runs in Python, and more slowly. "
        "Install the core from the version of serdewire that generated the package.",
        RuntimeWarning,
        stacklevel=1,
    )
    return None
