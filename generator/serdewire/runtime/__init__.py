"""What generated code stands on. Decoding and encoding need only the standard library."""

from .codec import Codec
from .constants import (
    FloatWithConstants,
    IntFlags,
    IntWithConstants,
    StrFlags,
    StrWithConstants,
)
from .deprecation import deprecated
from .errors import DecodeError, EncodeError
from .fields import UNSET, Unset
from .generic_model import GenericModel
from .generics import Generics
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
    "FloatWithConstants",
    "GenericModel",
    "Generics",
    "IntFlags",
    "IntWithConstants",
    "Json",
    "Model",
    "OpenEnum",
    "RawJson",
    "StrFlags",
    "StrWithConstants",
    "Unset",
    "Validator",
    "Violation",
    "deprecated",
    "make_codecs",
    "precise",
]
