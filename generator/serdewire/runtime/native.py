"""Optional native libraries. They save time and never change a result."""

from __future__ import annotations

import importlib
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
