"""The intermediate representation: serde's model of the types that schemas describe.

Lowering makes it, and every tool works on it.
"""

from . import views
from .base import Custom, Ref
from .catalog import Catalog, Declaration, Origin, PythonNames
from .containers import List, Map, Option, Order, Tuple
from .custom import (
    Chunks,
    CustomRule,
    Excluded,
    HandWritten,
    KeyPrefix,
    Only,
    ShortForm,
    ShortForms,
    TimeParts,
)
from .declared import Constants, Generics, Instance, NamedValue
from .enums import Enum, UnitEnum, Variant, aliases_of
from .fields import Field
from .library_types import LIBRARY_TYPES, LibraryKind
from .names import Name, Scalar
from .presence import UNIT_CONTENT, Presence
from .records import DataVariant, FlattenedOption, Record, Struct
from .rules import FORBIDDEN_KEY, NO_VALUE, PLAIN_RULES, Rule
from .scalars import (
    Bool,
    Constant,
    Float,
    Int,
    Json,
    LibraryType,
    Literal,
    Null,
    Str,
    UnitVariant,
)
from .shapes import Shape
from .tagging import Adjacent, External, Internal, Tagging, Untagged

__all__ = [
    "Adjacent",
    "Bool",
    "Catalog",
    "Chunks",
    "Constant",
    "Constants",
    "Custom",
    "CustomRule",
    "DataVariant",
    "Declaration",
    "Enum",
    "Excluded",
    "External",
    "FORBIDDEN_KEY",
    "Field",
    "FlattenedOption",
    "Float",
    "Generics",
    "HandWritten",
    "Instance",
    "Int",
    "Internal",
    "Json",
    "KeyPrefix",
    "LIBRARY_TYPES",
    "LibraryKind",
    "LibraryType",
    "List",
    "Literal",
    "Map",
    "NO_VALUE",
    "Name",
    "NamedValue",
    "Null",
    "Only",
    "Option",
    "Order",
    "Origin",
    "PLAIN_RULES",
    "Presence",
    "PythonNames",
    "Record",
    "Ref",
    "Rule",
    "Scalar",
    "Shape",
    "ShortForm",
    "ShortForms",
    "Str",
    "Struct",
    "Tagging",
    "TimeParts",
    "Tuple",
    "UNIT_CONTENT",
    "UnitEnum",
    "UnitVariant",
    "Untagged",
    "Variant",
    "aliases_of",
    "views",
]
