"""Marking a class as deprecated for type checkers, which takes Python 3.13."""

from __future__ import annotations

import sys
from collections.abc import Callable

from .base import V

__all__ = ["deprecated"]

if sys.version_info >= (3, 13):
    from warnings import deprecated
else:

    def deprecated(message: str, /, *, category: None) -> Callable[[V], V]:
        return lambda cls: cls
