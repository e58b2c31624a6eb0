"""The table of shapes: how each type of the IR is put to the runtime.

``describe`` says it once. ``emit`` prints that description into a package, and
``Codecs`` builds it in memory for the tools.
"""

from .codecs import Codecs

__all__ = ["Codecs"]
