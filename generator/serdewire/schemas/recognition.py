"""Telling a schema from other JSON and YAML.

The metaschema cannot: it ignores keys that it does not know, so nearly every JSON
object is a schema that allows anything. Real schemas have such keys too, from editors
and vendors. A file is therefore refused only if it shows no sign of being a schema.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from ..errors import Place, SerdewireError
from ..runtime.errors import show
from .dialects import (
    DEFINITIONS,
    JSON_TYPES,
    KEYWORDS,
    ONE_SCHEMA,
    SCHEMA_LISTS,
    SCHEMA_MAPS,
)

# Each of these formats states its version under a key of its own.
_API_FORMATS = {
    "openapi": "an OpenAPI",
    "swagger": "a Swagger",
    "asyncapi": "an AsyncAPI",
    "openrpc": "an OpenRPC",
}
_METASCHEMA = re.compile(r"(https?://)?(www\.)?json-schema\.org/")

_KNOWN = KEYWORDS | {
    *DEFINITIONS,
    *("additionalItems", "dependencies", "example", "nullable", "externalDocs"),
    *("discriminator", "xml"),
    *("contentEncoding", "contentMediaType", "contentSchema"),
    *("markdownDescription", "deprecationMessage", "defaultSnippets"),
}
# These keywords are not everyday words, so other JSON is unlikely to have them.
_SCHEMA_ONLY_KEYWORDS = frozenset(
    {
        *("$ref", "$dynamicRef", "$recursiveRef", "$defs", "enum", "const"),
        *("exclusiveMinimum", "exclusiveMaximum", "multipleOf", "uniqueItems"),
        *("minLength", "maxLength", "minItems", "maxItems", "dependentRequired"),
        *("minProperties", "maxProperties", "additionalProperties", "propertyNames"),
        *("unevaluatedProperties", "unevaluatedItems", "prefixItems"),
        *("allOf", "anyOf", "oneOf"),
    }
)
# These find keys in YAML text, which is much quicker than parsing it.
_TOP_KEY = re.compile(r"""^["']?([$\w]+)["']?[ \t]*:[ \t]*["']?(.*)""", re.MULTILINE)
_FIRST_CHARACTER = re.compile(r"^(?!#|%|---\s*(?:#|$))[^\n]", re.MULTILINE)
_TEMPLATE = re.compile(r"\{\{|\{%|<%|\$\{")


def is_openapi(raw: Any) -> bool:
    """Tell whether a document is OpenAPI 3, whose version YAML may read as a number."""
    return (
        isinstance(raw, dict)
        and str(raw.get("openapi")).split(".")[0] == "3"
        and _why_no_schema(raw) is not None
    )


def is_yaml_schema(text: str, parse: Callable[[], Any]) -> bool:
    """Tell whether YAML that was found in a folder is meant as a schema or as OpenAPI.

    It needs positive signs of that, which JSON does not. Text that does not parse counts
    only if it starts like a schema and is no template. Its syntax error is then reported.
    """
    keys = dict(_TOP_KEY.findall(text))
    first = _FIRST_CHARACTER.search(text)
    has_plain_keys = first is not None and first[0] not in " {-"
    schema_keys = {*_SCHEMA_ONLY_KEYWORDS, *SCHEMA_MAPS, *DEFINITIONS, *ONE_SCHEMA}
    markers = {*schema_keys, "type", "$schema", "openapi"}
    if has_plain_keys and markers.isdisjoint(keys):
        return False
    try:
        raw = parse()
    except SerdewireError:
        return not _TEMPLATE.search(text) and (
            keys.get("openapi", "").startswith("3.")
            or _METASCHEMA.match(keys.get("$schema", "")) is not None
            or (keys.get("type", "").startswith("object") and "properties" in keys)
        )
    if not isinstance(raw, dict):
        return False
    if is_openapi(raw):
        return not {"paths", "components", "webhooks"}.isdisjoint(raw)
    if "$schema" in raw:
        return _METASCHEMA.match(str(raw["$schema"])) is not None
    is_struct = raw.get("type") == "object" and _has_schema_keywords(
        {"properties": raw.get("properties")}
    )
    return (
        is_struct
        or "$defs" in raw
        or (_has_schema_keywords(raw) and not _unknown_keys(raw))
    )


def refusal(raw: Any, place: Place) -> SerdewireError | None:
    """Return the error for a document that is no JSON Schema, or None for a schema."""
    cause = _why_no_schema(raw)
    return SerdewireError(place, f"not a JSON Schema: {cause}") if cause else None


def _why_no_schema(raw: Any) -> str | None:
    if not isinstance(raw, dict):
        return None if isinstance(raw, bool) else f"it holds {show(raw)}"
    for key, name in _API_FORMATS.items():
        is_version = isinstance(raw.get(key), str | float | int)
        if is_version and not _has_schema_keywords(raw | {"definitions": None}):
            return f"it is {name} document; give a schema that has a $ref into it"
    declared = raw.get("$schema")
    if _has_schema_keywords(raw) or _METASCHEMA.match(str(declared)):
        return None
    advice = "leave it out, or add the $schema of a draft if it is a schema"
    if declared is not None:
        return f"it is data whose own schema is {declared!r}; {advice}"
    if key := next(iter(_unknown_keys(raw)), ""):
        return f"{show(key)} is no keyword, and nothing in it states a type; {advice}"
    return None


def _has_schema_keywords(schema: dict[str, Any]) -> bool:
    """Tell whether an object says something that only a schema would."""
    declared = schema.get("type")
    if any(
        name in JSON_TYPES
        for name in (declared if isinstance(declared, list) else [declared])
    ):
        return True
    for keyword in (*SCHEMA_MAPS, "definitions"):
        members = schema.get(keyword)
        inner = list(members.values()) if isinstance(members, dict) else []
        if any(
            isinstance(item, dict)
            and (_has_schema_keywords(item) or not _unknown_keys(item))
            for item in inner
        ):
            return True
    return not _SCHEMA_ONLY_KEYWORDS.isdisjoint(schema) or any(
        map(_has_schema_keywords, _direct_subschemas(schema))
    )


def _unknown_keys(schema: dict[str, Any]) -> list[str]:
    own = [
        key
        for key, value in schema.items()
        if key not in _KNOWN
        and not key.startswith(("$", "x-"))
        and not (key == "id" and re.search(r"://|^urn:|#|\.json$", str(value)))
    ]
    return own or [
        key for inner in _direct_subschemas(schema) for key in _unknown_keys(inner)
    ]


def _direct_subschemas(schema: dict[str, Any]) -> list[dict[str, Any]]:
    """Return the objects that stand where a schema has one subschema, or a list."""
    values = [
        value for key, value in schema.items() if key in ONE_SCHEMA | SCHEMA_LISTS
    ]
    items = [i for v in values for i in (v if isinstance(v, list) else [v])]
    return [item for item in items if isinstance(item, dict)]
