"""The table of shapes: each type of the IR, described in the runtime's terms.

``describe`` makes the one description of a shape. ``emit`` prints it into a package,
and ``Codecs`` builds it in memory for the tools.
"""

from .codecs import Codecs

__all__ = ["Codecs"]
