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
from .generics import GenericCodecs
from .library_types import RawJson
from .mixins import checked_mixin, importing_mixin
from .model import Model
from .nanoseconds import precise
from .package_codecs import PackageCodecs
from .unit_enums import OpenEnum
from .validation import Validator, Violation
from .values import Json

__all__ = [
    "UNSET",
    "Codec",
    "DecodeError",
    "EncodeError",
    "FloatWithConstants",
    "GenericCodecs",
    "GenericModel",
    "IntFlags",
    "IntWithConstants",
    "Json",
    "Model",
    "OpenEnum",
    "PackageCodecs",
    "RawJson",
    "StrFlags",
    "StrWithConstants",
    "Unset",
    "Validator",
    "Violation",
    "checked_mixin",
    "deprecated",
    "importing_mixin",
    "precise",
]
