"""The shapes that serde gives to values.

``Shape`` is a closed union. Code that must know every shape ends its ``match`` in
``assert_never``, so mypy names each such place when a shape is added.
"""

from __future__ import annotations

from typing import TypeAlias

from .base import Custom, Ref
from .containers import List, Map, Option, Tuple
from .enums import Enum, UnitEnum
from .records import DataVariant, Struct
from .scalars import (
    Bool,
    Float,
    Int,
    Json,
    LibraryType,
    Literal,
    Null,
    Str,
    UnitVariant,
)

Shape: TypeAlias = (
    Ref
    | Custom
    | Json
    | Null
    | Bool
    | Int
    | Float
    | Str
    | LibraryType
    | Literal
    | UnitEnum
    | UnitVariant
    | Option
    | List
    | Tuple
    | Map
    | Struct
    | DataVariant
    | Enum
)
