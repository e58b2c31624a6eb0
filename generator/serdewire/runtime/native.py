"""Optional native libraries. They save time and never change a result."""

from __future__ import annotations

import importlib.util
import os
from typing import Any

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


def _is_installed(name: str) -> bool:
    try:
        return not _IS_OFF and importlib.util.find_spec(name) is not None
    except (ImportError, ValueError):
        return False


orjson = load("orjson", needs="Fragment")
HAS_MSGSPEC = _is_installed("msgspec")

WORTH_PADDING = 8192  # Bytes.
PADDING = 136
"""orjson refuses to write past 255 levels. Under this many more, it refuses what comes
near serde's limit, which saves a pass over a large text."""


def padded(value: Any) -> list[Any]:
    for _ in range(PADDING - 1):
        value = [value]
    return [value]


def _refuses_depth() -> bool:
    deep: list[Any] = [0]
    for _ in range(124):
        deep = [deep]
    try:
        orjson.dumps(padded(deep))
    except TypeError:
        return True
    return False


if orjson is not None and not _refuses_depth():
    orjson = None
