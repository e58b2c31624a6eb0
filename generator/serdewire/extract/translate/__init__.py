"""From Rust's types to schemas, as far as the source tells. The rest becomes questions."""

from .translator import Translator

__all__ = ["Translator"]
