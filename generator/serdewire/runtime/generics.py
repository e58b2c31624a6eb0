"""The codecs of a package that has generic types, for any arguments."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import quote, unquote

from .base import Shape
from .codec import Codec
from .containers import List, Map
from .errors import EncodeError
from .generic_model import GenericModel
from .package_codecs import PackageCodecs
from .terms import Term
from .validation import REFERENCE, Validator


class GenericCodecs(PackageCodecs):
    """Also builds the codec of a generic type with its arguments, such as ``Page[Order]``.

    The table has each parameter as any JSON. Its function ``generics`` makes the shapes
    of the generic types from one shape for each parameter, and ``parameters`` says which
    of those each type takes.
    """

    def __init__(
        self, table: Mapping[str, Any], types: Mapping[str, Any], validator: Validator
    ) -> None:
        self._variables = {p for own in table["parameters"].values() for p in own}
        self._make_generics = table["generics"]
        self._unbound = _Unbound(table[min(self._variables)], self)
        table = {**table, **self._generics({}), "any_json": self._unbound}
        super().__init__(table, types, validator)
        GenericModel._codec_of = self.of

    def _generics(self, arguments: dict[str, Shape]) -> dict[str, Shape]:
        given = dict.fromkeys(self._variables, self._unbound) | arguments
        shapes: dict[str, Shape] = self._make_generics(**given)
        return shapes

    def _shape(self, term: Term) -> Shape:
        if term.name not in self._parameters:
            return super()._shape(term)
        parts = map(self._shape, term.arguments)
        given = zip(self._parameters[term.name], parts, strict=True)
        return self._generics(dict(given))[term.name]

    def _schema(self, term: Term, definitions: dict[str, Any]) -> Any:
        """Point a generic's schema at copies of the definitions, which have its arguments."""
        schema = super()._schema(term, definitions)
        if term.name not in self._parameters:
            return schema
        parts = [self._schema(argument, definitions) for argument in term.arguments]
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


class _Unbound(Shape):
    """A parameter with no argument. It reads any JSON, and writes a value by its class."""

    def __init__(self, any_json: Any, codecs: PackageCodecs) -> None:
        self._json, self._codecs, self.sort = any_json, codecs, any_json.sort
        self._list, self._map = List(self), Map(self, key=self, sort=self.sort)

    def decode(self, data: Any) -> Any:
        return self._json.decode(data)

    def encode(self, value: Any) -> str:
        if isinstance(value, list | tuple):
            return self._list.encode(value)
        if isinstance(value, dict):
            return self._map.encode(value)
        if codec := self._codec_of(type(value)):
            return codec._shape.encode(value)
        raise EncodeError.expected("JSON, or a value of this package", value)

    def _codec_of(self, cls: type) -> Codec[Any] | None:
        for base in cls.__mro__[:-1]:
            with suppress(TypeError):
                return self._codecs.of(base)
        return None

    def native_codec_of(self, cls: type) -> Any:
        """Return the native core's codec for a class that is no container, or None."""
        codec = None if issubclass(cls, list | tuple | dict) else self._codec_of(cls)
        return codec and codec._native_codec()

    def sort_key(self, value: Any) -> Any:
        if isinstance(value, str | int):
            return (1 if isinstance(value, str) else 0), value
        return 2, self.encode(value)
