"""What the reference page says of each type. The templates lay it out."""

from .pages import entries

__all__ = ["entries"]
