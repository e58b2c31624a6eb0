"""Building a small program around a service's crates, as the service is built."""

from .packages import Packages
from .programs import CompileError, Program, write_if_changed, write_program

__all__ = ["CompileError", "Packages", "Program", "write_if_changed", "write_program"]
