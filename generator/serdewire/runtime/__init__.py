"""What generated code stands on. Decoding and encoding need only the standard library."""

from .codec import Codec, Model, make_codecs
from .errors import DecodeError, EncodeError
from .unit_enums import OpenEnum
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
    "make_codecs",
]
