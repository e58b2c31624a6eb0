"""How Python's own types are read and written where an annotation names them."""

from __future__ import annotations

import datetime
import decimal
import uuid
from collections.abc import Callable
from functools import partial
from types import NoneType
from typing import Any, NamedTuple

from .base import OnDemand, Shape
from .containers import Map
from .enums import Untagged
from .library_types import Decimal, Uuid
from .lossless import NUMBER
from .lossless_rich import DistinctMap, ExactDecimal, ExactTime, ExactVariant
from .scalars import BOOL, F64, NULL, STRING, Int
from .times import Date, DateTime


class Scalar(NamedTuple):
    """A class, with the name of its term. No generated type has such a name."""

    name: str
    cls: type
    shape: Shape
    schema: dict[str, Any]


class PythonTypes(NamedTuple):
    """The scalars by name, and what makes the shape of a dict and of a union."""

    scalars: dict[str, Scalar]
    make_map: type[Map]
    make_union: Callable[..., Shape]


_JSON_SCALARS = (
    Scalar("None", NoneType, NULL, {"type": "null"}),
    Scalar("bool", bool, BOOL, {"type": "boolean"}),
    Scalar("int", int, Int(-(2**127), 2**128 - 1), {"type": "integer"}),
    Scalar("float", float, F64, {"type": "number"}),
    Scalar("str", str, STRING, {"type": "string"}),
)
LIBRARY_SCALARS: OnDemand[str, Scalar] = {
    "uuid.UUID": Scalar(
        "uuid", uuid.UUID, Uuid(), {"type": "string", "format": "uuid"}
    ),
    "decimal.Decimal": Scalar(
        "decimal", decimal.Decimal, Decimal(), {"type": ["string", "number"]}
    ),
    "datetime.datetime": Scalar(
        "datetime", datetime.datetime, DateTime("chrono"), {"type": "string"}
    ),
    "datetime.date": Scalar("date", datetime.date, Date("chrono"), {"type": "string"}),
}


def _lossless(usual: PythonTypes) -> PythonTypes:
    exact: dict[str, Callable[[Shape], Shape]] = {
        "float": lambda shape: NUMBER,
        "decimal": lambda shape: ExactDecimal(),
        "datetime": ExactTime,
    }
    scalars = {
        name: own._replace(shape=exact[name](own.shape)) if name in exact else own
        for name, own in usual.scalars.items()
    }
    return PythonTypes(scalars, DistinctMap, partial(ExactVariant, fullest=True))


_FOR_SETTING: OnDemand[str, Callable[[PythonTypes], PythonTypes]] = {
    "lossless": _lossless,
}


def python_types(*, lossless: bool) -> PythonTypes:
    """Return JSON's scalars, and those of the library types that the package uses."""
    scalars = (*_JSON_SCALARS, *LIBRARY_SCALARS.values())
    usual = PythonTypes({scalar.name: scalar for scalar in scalars}, Map, Untagged)
    return _FOR_SETTING["lossless"](usual) if lossless else usual
