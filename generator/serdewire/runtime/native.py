"""Optional native libraries. They save time and never change a result."""

from __future__ import annotations

import importlib
import os
from typing import Any


def load(name: str, needs: str) -> Any:
    """Return the module, or None if it is absent, lacks ``needs`` or is switched off."""
    if os.environ.get("SERDEWIRE_PURE", "0") not in ("", "0"):
        return None
    try:
        module = importlib.import_module(name)
    except ImportError:
        return None
    return module if hasattr(module, needs) else None


orjson = load("orjson", needs="Fragment")
