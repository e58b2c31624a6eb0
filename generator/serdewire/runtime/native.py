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


HAS_MSGSPEC = _is_installed("msgspec")
