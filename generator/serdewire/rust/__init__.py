"""Building a small program around a service's crates, as the service is built."""

from .packages import Packages
from .programs import Program, build_program, write_program

__all__ = ["Packages", "Program", "build_program", "write_program"]
