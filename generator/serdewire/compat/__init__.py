"""``serdewire diff``: whether a schema change will hurt, with proof."""

from .comparing import Comparison, diff
from .findings import RULES, Finding

__all__ = ["RULES", "Comparison", "Finding", "diff"]
