"""Reading the records of a log, however it was saved. This needs only the standard library."""

from ..runtime.errors import printable
from .records import Flaw, records

__all__ = ["Flaw", "printable", "records"]
