"""Reading a type annotation that is made of a package's types and Python's own."""

from __future__ import annotations

import datetime
import decimal
import typing
import uuid
from collections.abc import Mapping
from types import NoneType, UnionType
from typing import Any, NamedTuple

from .base import Shape
from .enums import ExternallyTagged, Tagged
from .library_types import Decimal, Uuid
from .scalars import BOOL, F64, NULL, STRING, Int
from .times import Date, DateTime
from .values import Json

SCALARS: dict[str, tuple[type, Shape, dict[str, Any]]] = {
    "None": (NoneType, NULL, {"type": "null"}),
    "bool": (bool, BOOL, {"type": "boolean"}),
    "int": (int, Int(-(2**127), 2**128 - 1), {"type": "integer"}),
    "float": (float, F64, {"type": "number"}),
    "str": (str, STRING, {"type": "string"}),
    "uuid": (uuid.UUID, Uuid(), {"type": "string", "format": "uuid"}),
    "decimal": (decimal.Decimal, Decimal(), {"type": ["string", "number"]}),
    "datetime": (datetime.datetime, DateTime("chrono"), {"type": "string"}),
    "date": (datetime.date, Date("chrono"), {"type": "string"}),
}
"""The class, shape and schema of each scalar. No generated type has such a name."""


class Term(NamedTuple):
    """A type by its name, with its arguments.

    The name is a generated type's, a scalar's, or one of "Json", "list", "dict", "tuple"
    and "union".
    """

    name: str
    arguments: tuple[Term, ...] = ()

    def __str__(self) -> str:
        inner = ", ".join(map(str, self.arguments))
        return f"{self.name}[{inner}]" if inner else self.name


class Terms:
    """Turns annotations into terms, given a package's types and their shapes by name."""

    def __init__(
        self,
        types: Mapping[str, Any],
        shapes: Mapping[str, Shape],
        parameters: Mapping[str, list[str]],
    ) -> None:
        self._types, self._parameters = types, parameters
        self._enums = {
            frozenset(leaf.cls for leaf in shape.leaves): name
            for name, shape in shapes.items()
            if isinstance(shape, Tagged | ExternallyTagged)
        }

    def of(self, annotation: Any) -> Term:
        if annotation in (Any, object, Json) or isinstance(annotation, typing.TypeVar):
            return Term("Json")
        origin = typing.get_origin(annotation) or annotation
        given = typing.get_args(annotation)
        if origin is typing.Annotated:
            return self.of(given[0])
        if origin in (typing.Union, UnionType):
            return self._union(given)
        name, count = self._name_of(origin, len(given))
        if given and len(given) != count:
            raise TypeError(f"{name} takes {count} type arguments, not {len(given)}")
        return Term(name, tuple(map(self.of, given or [Any] * count)))

    def _name_of(self, origin: Any, count: int) -> tuple[str, int]:
        """Return a type's name, and how many arguments it takes."""
        for name, (cls, _, _) in SCALARS.items():
            if cls is (NoneType if origin is None else origin):
                return name, 0
        name = getattr(origin, "__name__", "")
        if origin in (list, dict, tuple):
            return name, {"list": 1, "dict": 2}.get(name, count)
        if name and self._types.get(name) is origin:
            return name, len(self._parameters.get(name, ()))
        raise TypeError(f"{origin!r} is no type that this package can read or write")

    def _union(self, members: tuple[Any, ...]) -> Term:
        """All variants of a tagged enum stand for that enum, which chooses by the tag."""
        others = [member for member in members if member is not NoneType]
        terms = list(map(self.of, others))
        classes = frozenset(typing.get_origin(member) or member for member in others)
        if len(classes) == len(others) > 1 and (name := self._enums.get(classes)):
            terms = self._as_enum(name, terms)
        if len(others) < len(members):
            terms.append(Term("None"))
        return Term("union", tuple(terms)) if terms[1:] else terms[0]

    def _as_enum(self, name: str, variants: list[Term]) -> list[Term]:
        """Return the enum alone, unless its variants disagree about its arguments."""
        arguments: dict[str, Term] = {}
        for variant in variants:
            parameters = self._parameters.get(variant.name, ())
            for parameter, argument in zip(parameters, variant.arguments, strict=True):
                if arguments.setdefault(parameter, argument) != argument:
                    return variants
        own = self._parameters.get(name, ())
        return [Term(name, tuple(arguments[parameter] for parameter in own))]
