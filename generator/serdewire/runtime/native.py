"""Optional native libraries. They save time and never change a result."""

from __future__ import annotations

import importlib
import os
from collections.abc import Callable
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
    decode: Callable[[Any], Any],
    encode: Callable[[Any], bytes],
    *,
    is_lossless: bool,
) -> Any:
    """Return the native core's codec for a shape, or None if Python must do the work.

    The core calls ``decode`` or ``encode`` for any input that it does not settle, and
    ``decode_text`` for one value of a shape that it lacks.
    """
    if (core := _core()) is None:
        return None
    from . import native_table  # Only those who have the core pay for this import.

    if native_table.VERSION not in core.TABLE_VERSIONS:
        return None
    try:
        table = native_table.describe(shape, decode_text, is_lossless=is_lossless)
        return table and core.Codec(table, decode, encode)
    except (RecursionError, UnicodeEncodeError):
        # A default never ends, or a name has a lone surrogate. Python raises only if an
        # input needs it.
        return None


@cache
def _core() -> Any:
    return load("serdewire_native", needs="TABLE_VERSIONS")
