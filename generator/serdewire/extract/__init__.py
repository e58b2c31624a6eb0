"""`serdewire extract`: a crate's serde types as a JSON Schema.

rustdoc describes the types (``rust``), their attributes become schemas (``translate``),
and the compiled crate is asked for the rest (``asking``).
"""

from .running import Extracted, extract

__all__ = ["Extracted", "extract"]
