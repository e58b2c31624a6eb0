"""The words in which a package's table of shapes is written."""

from .base import Ref, Shape
from .containers import JSON, JSON_IN_ORDER, Array, List, Map, Option, Tuple
from .enums import ExternallyTagged, StructVariant, Tagged, UnitVariant, Untagged
from .fields import Field, Tag, UnitContent
from .scalars import (
    BOOL,
    CHAR,
    F32,
    F64,
    I8,
    I16,
    I32,
    I64,
    I128,
    NULL,
    STRING,
    U8,
    U16,
    U32,
    U64,
    U128,
    Int,
    Literal,
)
from .structs import Struct
from .unit_enums import UnitEnum

__all__ = [
    "Array",
    "BOOL",
    "CHAR",
    "ExternallyTagged",
    "F32",
    "F64",
    "Field",
    "I128",
    "I16",
    "I32",
    "I64",
    "I8",
    "Int",
    "JSON",
    "JSON_IN_ORDER",
    "List",
    "Literal",
    "Map",
    "NULL",
    "Option",
    "Ref",
    "STRING",
    "Shape",
    "Struct",
    "StructVariant",
    "Tag",
    "Tagged",
    "Tuple",
    "U128",
    "U16",
    "U32",
    "U64",
    "U8",
    "UnitContent",
    "UnitEnum",
    "UnitVariant",
    "Untagged",
]
