"""The codecs of a package: of each of its types, and of annotations such as ``list[Order]``."""

from __future__ import annotations

import importlib
import json
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, overload
from urllib.parse import quote

from .base import Shape
from .codec import CODECS_MODULE, Codec
from .containers import List, Option, Set, Tuple
from .model import codec_class, make_codecs
from .python_types import python_types
from .scalars import Literal
from .terms import Term, Terms
from .validation import Validator
from .values import MAX_DEPTH

if TYPE_CHECKING:  # Type checkers bring this module along, so it need not be installed.
    from typing_extensions import TypeForm  # pyright: ignore[reportMissingModuleSource]

T = TypeVar("T")


class PackageCodecs:
    """Builds codecs from a package's table and its models. ``named`` has those of its types."""

    def __init__(
        self, table: Mapping[str, Any], types: Mapping[str, Any], validator: Validator
    ) -> None:
        self._table, self._types, self._validator = table, types, validator
        self._parameters: dict[str, list[str]] = table.get("parameters", {})
        self._python = python_types(lossless=table["lossless"])
        self._made: dict[Term, Codec[Any]] = {}
        self.named = make_codecs(table, validator)

    @cached_property
    def _terms(self) -> Terms:
        shapes = {name: self._table[name] for name in self.named}
        builtins = {own.cls: name for name, own in self._python.scalars.items()}
        builtins |= {cls: cls.__name__ for cls in (list, set, dict, tuple)}
        return Terms(self._types, shapes, self._parameters, builtins)

    @overload
    def of(self, annotation: type[T]) -> Codec[T]: ...

    @overload
    def of(self, annotation: TypeForm[T]) -> Codec[T]: ...

    @overload
    def of(self, annotation: object) -> Codec[Any]: ...

    def of(self, annotation: object) -> Codec[Any]:
        """Return the codec of an annotation such as ``list[Order] | None``.

        Raise TypeError if it holds a type that the package cannot read or write.
        """
        return self.of_term(self._terms.of(annotation))

    def of_term(self, term: Term) -> Codec[Any]:
        if term.name in self.named and not term.arguments:
            return self.named[term.name]
        if term not in self._made:
            names, depths = set(_names_in(term)), self._table["max_depths"]
            make = codec_class(
                lossless=self._table["lossless"],
                keeps_source=not names.isdisjoint(
                    ["decimal", *self._table["keep_source"]]
                ),
            )
            self._made[term] = make(
                str(term),
                self._shape(term),
                Validator(lambda: self._bundle(term)),
                max(depths.get(name, MAX_DEPTH) for name in names),
                pickled_as=(_codec_of_term, (term,)),
            )
        return self._made[term]

    def _shape(self, term: Term) -> Shape:
        if term.name == "literal":
            return Literal(*_values_of(term))
        name, parts = term.name, list(map(self._shape, term.arguments))
        scalars, make_map, make_union = self._python
        if name == "union" and term.arguments[-1].name == "None":
            return Option(make_union(str(term), *parts[:-1]) if parts[2:] else parts[0])
        any_json = self._table["any_json"]
        match name:
            case "union":
                return make_union(str(term), *parts)
            case "list":
                return List(*parts)
            case "set":
                return Set(parts[0], as_set=True)
            case "dict":
                return make_map(parts[1], key=parts[0], sort=any_json.sort)
            case "tuple":
                return Tuple(*parts)
        if name in scalars:
            return scalars[name].shape
        shape: Shape = any_json if name == "Json" else self._table[name]
        return shape

    def _bundle(self, term: Term) -> dict[str, Any]:
        """Return the package's schemas, with one more under the term's name."""
        bundle = self._validator.bundle()
        definitions, name = dict(bundle["$defs"]), str(term)
        definitions[name] = self._schema(term, definitions)
        slow = [name] if bundle["x-backtracking"] else []
        return bundle | {"$defs": definitions, "x-backtracking": slow}

    def _schema(self, term: Term, definitions: dict[str, Any]) -> Any:
        name = term.name
        parts = (self._schema(argument, definitions) for argument in term.arguments)
        match name:
            case "literal":
                return {"enum": _values_of(term)}
            case "union":
                return {"anyOf": list(parts)}
            case "Json":
                return {}
            case "list" | "set":
                return {"type": "array", "items": next(parts)}
            case "dict":
                return {"type": "object", "additionalProperties": list(parts)[1]}
            case "tuple":
                length = dict.fromkeys(("minItems", "maxItems"), len(term.arguments))
                return {"type": "array", "prefixItems": list(parts), **length}
        if name in self._python.scalars:
            return self._python.scalars[name].schema
        classes = self._validator.bundle()["x-classes"]
        references = classes.get(name, [f"#/$defs/{quote(name)}"])
        return {"allOf": [{"$ref": reference} for reference in references]}


def _names_in(term: Term) -> Iterator[str]:
    yield term.name
    for argument in term.arguments:
        yield from _names_in(argument)


def _values_of(literal: Term) -> list[Any]:
    return [json.loads(value.name) for value in literal.arguments]


def _codec_of_term(term: Term) -> Any:
    """Return a codec of this package. Stored pickles refer to this function by name."""
    return importlib.import_module(CODECS_MODULE)._all.of_term(term)
