"""The codecs of a package that has generic types, for any arguments."""

from __future__ import annotations

import importlib
import json
import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple, TypeVar, overload
from urllib.parse import quote, unquote

from .base import OnDemand, Shape
from .codec import CODECS_MODULE, Codec, SourceKeepingCodec
from .containers import List, Map, Option, Tuple
from .enums import Untagged
from .errors import EncodeError
from .generic_model import GenericModel
from .lossless import NUMBER
from .lossless_rich import DistinctMap, ExactDecimal, ExactTime, ExactVariant
from .model import codec_class, make_codecs
from .terms import SCALARS, Term, Terms
from .validation import REFERENCE, Validator

T = TypeVar("T")


class _Builtins(NamedTuple):
    """The shapes of Python's own types. ``scalars`` take the place of the usual ones."""

    scalars: Mapping[str, Shape]
    make_map: type[Map]
    make_union: Callable[..., Shape]


_SPECIAL_BUILTINS: OnDemand[str, _Builtins] = {
    "lossless": _Builtins(
        {
            "float": NUMBER,
            "decimal": ExactDecimal(),
            "datetime": ExactTime(SCALARS["datetime"][1]),
        },
        DistinctMap,
        partial(ExactVariant, fullest=True),
    ),
}


class Generics:
    """Builds the codec of an annotation from a package's table and its models.

    The table has each parameter as any JSON. Its function ``generics`` makes the shapes
    of the generic types from one shape for each parameter, and ``parameters`` says which
    of those each type takes.
    """

    def __init__(
        self, table: Mapping[str, Any], types: Mapping[str, Any], validator: Validator
    ) -> None:
        self._table, self._validator = table, validator
        self._builtins = _Builtins({}, Map, Untagged)
        if table["lossless"]:
            self._builtins = _SPECIAL_BUILTINS["lossless"]
        self._parameters: dict[str, list[str]] = table["parameters"]
        self._variables = {p for own in self._parameters.values() for p in own}
        self._any = _Unbound(table[min(self._variables)], self)
        everything = {**table, **self._generics({})}
        self.codecs = make_codecs(everything, validator)
        self._shapes: dict[str, Shape] = {
            name: everything[name] for name in self.codecs
        }
        self._terms = Terms(types, self._shapes, self._parameters)
        self._made: dict[Term, Codec[Any]] = {}
        GenericModel._codec_of = self.of

    @overload
    def of(self, annotation: type[T]) -> Codec[T]: ...

    @overload
    def of(self, annotation: object) -> Codec[Any]: ...

    def of(self, annotation: object) -> Codec[Any]:
        """Return the codec of an annotation such as ``Page[Order]`` or ``list[Order] | None``."""
        return self.of_term(self._terms.of(annotation))

    def of_term(self, term: Term) -> Codec[Any]:
        if term.name in self.codecs and not term.arguments:
            return self.codecs[term.name]
        if term not in self._made:
            make: type[Codec[Any]] = SourceKeepingCodec
            if self._table["lossless"]:
                make = codec_class(lossless=True, keeps_source=True)
            validator = Validator(lambda: self._bundle(term))
            self._made[term] = make(
                str(term),
                self._shape(term),
                validator,
                pickled_as=(_codec_of_term, (term,)),
            )
        return self._made[term]

    def _generics(self, arguments: dict[str, Shape]) -> dict[str, Shape]:
        given = dict.fromkeys(self._variables, self._any) | arguments
        shapes: dict[str, Shape] = self._table["generics"](**given)
        return shapes

    def _shape(self, term: Term) -> Shape:
        name, parts = term.name, list(map(self._shape, term.arguments))
        if name in self._parameters:
            given = zip(self._parameters[name], parts, strict=True)
            return self._generics(dict(given))[name]
        scalars, make_map, make_union = self._builtins
        if name == "union" and term.arguments[-1].name == "None":
            return Option(make_union(str(term), *parts[:-1]) if parts[2:] else parts[0])
        match name:
            case "union":
                return make_union(str(term), *parts)
            case "Json":
                return self._any
            case "list":
                return List(*parts)
            case "dict":
                return make_map(parts[1], key=parts[0], sort=self._any.sort)
            case "tuple":
                return Tuple(*parts)
        if name in SCALARS:
            return scalars.get(name, SCALARS[name][1])
        return self._shapes[name]

    def _bundle(self, term: Term) -> dict[str, Any]:
        """Return the package's schemas, with one more under the term's name."""
        bundle = self._validator.bundle()
        definitions, name = dict(bundle["$defs"]), str(term)
        definitions[name] = self._schema(term, definitions)
        slow = [name] if bundle["x-backtracking"] else []
        return bundle | {"$defs": definitions, "x-backtracking": slow}

    def _schema(self, term: Term, definitions: dict[str, Any]) -> Any:
        name = term.name
        parts = [self._schema(argument, definitions) for argument in term.arguments]
        match name:
            case "union":
                return {"anyOf": parts}
            case "Json":
                return {}
            case "list":
                return {"type": "array", "items": parts[0]}
            case "dict":
                return {"type": "object", "additionalProperties": parts[1]}
            case "tuple":
                length = {"minItems": len(parts), "maxItems": len(parts)}
                return {"type": "array", "prefixItems": parts, **length}
        if name in SCALARS:
            return SCALARS[name][2]
        classes = self._validator.bundle()["x-classes"]
        references = classes.get(name, [f"#/$defs/{quote(name)}"])
        schema = {"allOf": [{"$ref": reference} for reference in references]}
        return self._applied(term, parts, schema, definitions) if parts else schema

    def _applied(
        self, term: Term, parts: list[Any], schema: Any, definitions: dict[str, Any]
    ) -> Any:
        """Point a schema at copies of the generic definitions, which have the term's arguments."""
        suffix = re.sub(r"\W", "_", f" in {term}")
        generic = {*self._parameters, *self._variables} & definitions.keys()

        def redirected(match: re.Match[str]) -> str:
            return (
                match[0] + quote(suffix) if unquote(match[1]) in generic else match[0]
            )

        def copied(schema: Any) -> Any:
            return json.loads(REFERENCE.sub(redirected, json.dumps(schema)))

        given = dict(zip(self._parameters[term.name], parts, strict=True))
        for name in generic:
            definitions[name + suffix] = given.get(name) or copied(definitions[name])
        return copied(schema)


def _codec_of_term(term: Term) -> Any:
    """Return a codec of this package. Stored pickles refer to this function by name."""
    return importlib.import_module(CODECS_MODULE)._generics.of_term(term)


class _Unbound(Shape):
    """A parameter with no argument. It reads any JSON, and writes a value by its class."""

    def __init__(self, any_json: Any, generics: Generics) -> None:
        self._json, self._generics, self.sort = any_json, generics, any_json.sort
        self._list, self._map = List(self), Map(self, key=self, sort=self.sort)

    def decode(self, data: Any) -> Any:
        return self._json.decode(data)

    def encode(self, value: Any) -> str:
        if isinstance(value, list | tuple):
            return self._list.encode(value)
        if isinstance(value, dict):
            return self._map.encode(value)
        for cls in type(value).__mro__[:-1]:
            try:
                shape = self._generics.of(cls)._shape
            except TypeError:
                continue
            return shape.encode(value)
        raise EncodeError.expected("JSON, or a value of this package", value)

    def sort_key(self, value: Any) -> Any:
        if isinstance(value, str | int):
            return (1 if isinstance(value, str) else 0), value
        return 2, self.encode(value)
