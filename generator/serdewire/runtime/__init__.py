"""What generated code stands on. Decoding and encoding need only the standard library."""

from .codec import Codec, Model, OpenEnum
from .errors import DecodeError, EncodeError
from .validation import Validator, Violation
from .values import Json

__all__ = [
    "Codec",
    "DecodeError",
    "EncodeError",
    "Json",
    "Model",
    "OpenEnum",
    "Validator",
    "Violation",
]
