"""``serdewire generate``: schemas in, a Python package out."""

from ..common.writing import Change
from .running import Generated, generate
from .watching import watch

__all__ = ["Change", "Generated", "generate", "watch"]
