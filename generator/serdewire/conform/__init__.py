"""``serdewire conform`` and ``serdewire learn``: asking the real implementation."""

from .gate import conform
from .learning import Learned, learn
from .report import Answer, Mismatch, Report

__all__ = ["Answer", "Learned", "Mismatch", "Report", "conform", "learn"]
