"""What pydantic, and so FastAPI, is told about a generated type.

pydantic asks for this when it meets one, so nothing here is imported before pydantic is.
"""

from __future__ import annotations

import importlib
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote

from .codec import Codec
from .errors import DecodeError, EncodeError, steps_of
from .values import plain

_pydantic: Any = importlib.import_module("pydantic_core")
_core = _pydantic.core_schema
_PACKAGE = __name__.rsplit(".", 2)[0]
_DEFINITIONS = "#/$defs/"
_DATA_KEYWORDS = ("const", "enum", "default", "examples")
_NAMED_SCHEMAS = ("properties", "patternProperties", "dependentSchemas")


def core_schema(
    codec: Codec[Any], decode: Callable[[Any], Any], cls: Any = None
) -> Any:
    """Return a pydantic schema that reads with ``decode`` and writes with ``codec``.

    ``cls`` is the class of the values, where they have just one.
    """

    def validate(data: Any) -> Any:
        if cls and isinstance(data, cls):
            return data
        try:
            return decode(data)
        except DecodeError as error:
            if cls is None and _is_encodable(codec, data):
                return data  # It was decoded already.
            raise _validation_error(codec.name, error, data) from None

    def serialize(value: Any) -> Any:
        # In a union, pydantic tries each member.
        if cls and not isinstance(value, cls):
            raise _pydantic.PydanticSerializationUnexpectedValue(f"not a {codec.name}")
        return codec.to_dict(value)

    def describe(schema: Any, handler: Any) -> Any:
        return _Definitions(codec.bundle).json_schema(codec.name, handler)

    return _core.no_info_plain_validator_function(
        validate,
        serialization=_core.plain_serializer_function_ser_schema(serialize),
        metadata={"pydantic_js_functions": [describe]},
    )


def _is_encodable(codec: Codec[Any], value: Any) -> bool:
    try:
        codec.to_json_bytes(value)
    except EncodeError:
        return False
    return True


def _validation_error(name: str, error: DecodeError, data: Any) -> Exception:
    """Return pydantic's error, with the place of the fault as its ``loc``."""
    place: list[str | int] = []
    for key in steps_of(error.path):
        is_index = isinstance(data, list | tuple) and key.isdecimal()
        place.append(int(key) if is_index else key)
        if isinstance(data, dict):
            data = data.get(key, data)
        elif is_index:
            data = data[int(key)]
    try:
        data = plain(data, DecodeError)
    except DecodeError:
        data = None  # FastAPI could not write this into its response.
    cause = _pydantic.PydanticCustomError(
        error.kind, "{cause}", {"cause": error.message}
    )
    details = [{"type": cause, "loc": tuple(place), "input": data}]
    made: Exception = _pydantic.ValidationError.from_exception_data(name, details)
    return made


class _Definitions:
    """Hands the bundle's schemas to pydantic, which lists each once and refers to it."""

    def __init__(self, bundle: dict[str, Any]) -> None:
        self._bundle = bundle

    def json_schema(self, name: str, handler: Any) -> Any:
        schemas, pending = {}, [name]
        for key in pending:
            if key not in schemas:
                schemas[key] = self._schema(key)
                _with_references(schemas[key], pending.append)
        definitions = [self._definition(key, schema) for key, schema in schemas.items()]
        return handler(_core.definitions_schema(_reference(name), definitions))

    def _definition(self, key: str, schema: Any) -> Any:
        def describe(core: Any, handler: Any) -> Any:
            found = _with_references(schema, lambda k: handler(_reference(k))["$ref"])
            found = found if isinstance(found, dict) else {} if found else {"not": {}}
            return {"title": key.partition("/")[0]} | found

        return _core.any_schema(
            ref=_core_ref(key), metadata={"pydantic_js_functions": [describe]}
        )

    def _schema(self, key: str) -> Any:
        """``key`` is a type's name, perhaps followed by a pointer into its schema."""
        if key not in self._bundle["x-classes"]:
            schema = self._bundle["$defs"]
            for step in steps_of(f"/{key}"):
                schema = schema[int(step) if isinstance(schema, list) else step]
            return schema
        # A variant meets its enum's schema too, but the other variants are of no interest.
        keys = [_key(reference) for reference in self._bundle["x-classes"][key]]
        parts = []
        for own in keys:
            part = self._schema(own)
            if isinstance(part, dict):
                chosen = {k.removeprefix(f"{own}/").partition("/")[0] for k in keys}
                chosen &= {"oneOf", "anyOf"}
                part = {k: v for k, v in part.items() if k not in chosen}
                if not chosen or part.keys() - {"title", "description", "x-serde"}:
                    parts.append(part)
        return parts[0] if len(parts) == 1 else {"allOf": parts}


def _key(reference: str) -> str:
    return unquote(reference.removeprefix(_DEFINITIONS))


def _core_ref(key: str) -> str:
    return f"{_PACKAGE}.{key.replace('/', '_').replace('.', '_')}"


def _reference(key: str) -> Any:
    return _core.definition_reference_schema(_core_ref(key))


def _with_references(schema: Any, refer: Callable[[str], Any]) -> Any:
    """Return a copy of a schema without ``x-serde``, in which ``refer`` spells each ``$ref``."""
    if isinstance(schema, list):
        return [_with_references(item, refer) for item in schema]
    if not isinstance(schema, dict):
        return schema
    found = {}
    for keyword, value in schema.items():
        if keyword == "$ref":
            found[keyword] = refer(_key(value))
        elif keyword in _NAMED_SCHEMAS:
            found[keyword] = {k: _with_references(v, refer) for k, v in value.items()}
        elif keyword in _DATA_KEYWORDS:
            found[keyword] = plain(value, DecodeError)
        elif keyword != "x-serde":
            found[keyword] = _with_references(value, refer)
    return found
