"""``serdewire conform``: comparing the bindings with the real implementation.

``gate.py`` runs the steps, each of which has a folder: ``asking``, ``judging``,
``collecting``, ``accepting`` and ``reporting``. ``report.py`` has the result.
"""

from typing import TYPE_CHECKING

from .gate import conform
from .report import Answer, Mismatch, Report

__all__ = ["Answer", "Learned", "Mismatch", "Report", "conform", "learn"]

if TYPE_CHECKING:
    from ..learn import Learned, learn
else:

    def __getattr__(name):
        """Offer ``learn`` here too. It imports this package, so it is loaded late."""
        if name not in ("Learned", "learn"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from .. import learn

        return getattr(learn, name)
