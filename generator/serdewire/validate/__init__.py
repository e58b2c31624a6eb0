"""``serdewire validate``: checking real traffic against a schema."""

from .checking import Problem, Summary, validate

__all__ = ["Problem", "Summary", "validate"]
