"""``serdewire export``: what another team needs, with nothing of ours installed."""

from .exporting import Exported, export

__all__ = ["Exported", "export"]
