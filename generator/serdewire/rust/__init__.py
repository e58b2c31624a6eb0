"""Building a small program around a service's crates, as the service is built."""

from .features import dependency_on
from .programs import build_program, write_program

__all__ = ["build_program", "dependency_on", "write_program"]
