"""What generated code stands on. Decoding and encoding need only the standard library."""

from .codec import Codec
from .errors import DecodeError, EncodeError
from .fields import UNSET, Unset
from .library_types import RawJson
from .model import Model, make_codecs
from .nanoseconds import precise
from .unit_enums import OpenEnum
from .validation import Validator, Violation
from .values import Json

__all__ = [
    "UNSET",
    "Codec",
    "DecodeError",
    "EncodeError",
    "Json",
    "Model",
    "OpenEnum",
    "RawJson",
    "Unset",
    "Validator",
    "Violation",
    "make_codecs",
    "precise",
]
