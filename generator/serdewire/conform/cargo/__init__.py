"""Building a small program around a service's crates, as the service is built."""

from .programs import build_program

__all__ = ["build_program"]
