"""The drafts of JSON Schema: checking against them, and converting them to 2020-12."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

import jsonschema
import referencing.jsonschema
from jsonschema.exceptions import best_match
from referencing import Specification

from ..errors import Place, SerdewireError
from ..runtime.errors import show

DEFINITIONS = ("$defs", "definitions")
JSON_TYPES = ("null", "boolean", "integer", "number", "string", "array", "object")
DOCUMENTATION = frozenset(
    {
        *("title", "description", "examples", "deprecated", "readOnly", "writeOnly"),
        *("$comment", "contentEncoding", "x-enumNames", "x-enum-varnames"),
    }
)
ONE_SCHEMA = frozenset(
    {
        *("additionalProperties", "unevaluatedProperties", "propertyNames"),
        *("items", "unevaluatedItems", "contains", "not", "if", "then", "else"),
    }
)
SCHEMA_LISTS = frozenset({"allOf", "anyOf", "oneOf", "prefixItems"})
SCHEMA_MAPS = frozenset({"properties", "patternProperties", "dependentSchemas"})
_NO_SUBSCHEMA = frozenset(
    {
        *("type", "enum", "const", "default", "format", "pattern", "required"),
        *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
        *("minLength", "maxLength", "minItems", "maxItems", "uniqueItems"),
        *("minContains", "maxContains", "minProperties", "maxProperties"),
        "dependentRequired",
    }
)
WITH_SUBSCHEMAS = ONE_SCHEMA | SCHEMA_LISTS | SCHEMA_MAPS
KEYWORDS = DOCUMENTATION | WITH_SUBSCHEMAS | _NO_SUBSCHEMA
LATEST = "https://json-schema.org/draft/2020-12/schema"

_DRAFTS: dict[str, tuple[Any, Specification[Any]]] = {
    "draft-04": (jsonschema.Draft4Validator, referencing.jsonschema.DRAFT4),
    "draft-06": (jsonschema.Draft6Validator, referencing.jsonschema.DRAFT6),
    "draft-07": (jsonschema.Draft7Validator, referencing.jsonschema.DRAFT7),
    "2019-09": (jsonschema.Draft201909Validator, referencing.jsonschema.DRAFT201909),
    "2020-12": (jsonschema.Draft202012Validator, referencing.jsonschema.DRAFT202012),
}

_TAKE_ANY_STRING = ("title", "description", "$ref")
NO_SCHEMA = "none"
"""Stands for the draft of a file that breaks the metaschema, but may hold schemas."""


def type_names(declared: str | list[str]) -> list[str]:
    """Return the value of a ``type`` keyword as a list."""
    return [declared] if isinstance(declared, str) else declared


def map_subschemas(keyword: str, value: Any, change: Callable[..., Any]) -> Any:
    """Return a keyword's value with each subschema replaced by what ``change`` returns.

    ``change`` is given the subschema and then its key or index, if it has one.
    """
    if keyword in SCHEMA_MAPS:
        return {key: change(item, key) for key, item in value.items()}
    if keyword in SCHEMA_LISTS:
        return [change(item, index) for index, item in enumerate(value)]
    return change(value) if keyword in ONE_SCHEMA else value


def walk(schema: Any) -> Iterator[dict[str, Any]]:
    """Yield a schema that is held as JSON, and each schema object inside it.

    References are not followed. The schema need not be valid.
    """
    if not isinstance(schema, dict):
        return
    yield schema
    for keyword, value in schema.items():
        if keyword in SCHEMA_MAPS or keyword in DEFINITIONS:
            value = list(value.values()) if isinstance(value, dict) else []
        elif keyword not in WITH_SUBSCHEMAS:
            continue
        for inner in value if isinstance(value, list) else [value]:
            yield from walk(inner)


def specification(draft: str) -> Specification[Any]:
    return Specification.OPAQUE if draft == NO_SCHEMA else _DRAFTS[draft][1]


def checked_draft(schema: Any, place: Place) -> str:
    """Return the draft of a document, after checking it against that metaschema."""
    declared = schema.get("$schema") if isinstance(schema, dict) else None
    named = [draft for draft in _DRAFTS if draft in str(declared)]
    failures = []
    for draft in named or ["2020-12", "draft-07"]:
        try:
            check(schema, draft, place)
        except SerdewireError as failure:
            failures.append(failure)
        else:
            return draft
    raise failures[0]


def check(schema: Any, draft: str, place: Place) -> None:
    """Raise at the first place where ``schema`` breaks its metaschema."""
    if draft != "draft-04" and _is_valid_by_keyword(schema, draft):
        return
    cls = _DRAFTS[draft][0]
    error = best_match(cls(cls.META_SCHEMA).iter_errors(schema))
    if error is not None:
        while error.context:  # Of several alternatives, report why the first fails.
            error = error.context[0]
        message = error.message
        if isinstance(error.instance, dict | list):
            message = message.replace(repr(error.instance), show(error.instance))
        if error.instance is None and "type" in list(error.absolute_path)[-2:]:
            message = 'the type null is written "null", in quotes'
        at = place.child(*error.absolute_path)
        raise SerdewireError(at, f"not a valid {draft} schema: {message[:300]}")


def _is_valid_by_keyword(schema: Any, draft: str) -> bool:
    """Check each keyword by itself, which is quick because most of them repeat.

    Since draft 6, no metaschema ties one keyword to another. False only means that
    the full check must decide.
    """
    pending = [schema]
    for node in pending:
        if not isinstance(node, dict | bool):
            return False
        for keyword, value in node.items() if isinstance(node, dict) else ():
            holds_schemas = keyword in SCHEMA_MAPS or keyword in DEFINITIONS
            if holds_schemas and isinstance(value, dict):
                pending += value.values()
            elif keyword in SCHEMA_LISTS and isinstance(value, list) and value:
                pending += value
            elif keyword in ONE_SCHEMA and isinstance(value, dict):
                pending.append(value)
            elif keyword in _TAKE_ANY_STRING and isinstance(value, str):
                continue
            elif not _is_valid_keyword(draft, json.dumps({keyword: value})):
                return False
    return True


@lru_cache(maxsize=4096)
def _is_valid_keyword(draft: str, text: str) -> bool:
    cls = _DRAFTS[draft][0]
    return bool(cls(cls.META_SCHEMA).is_valid(json.loads(text)))


def check_newer_keyword(keyword: str, value: Any, draft: str, place: Place) -> None:
    """Check a keyword that we honour although ``draft``'s metaschema does not know it."""
    known = _DRAFTS[draft][0].META_SCHEMA["properties"]
    if draft.startswith("draft"):
        is_newer = keyword not in known
    else:
        is_newer = (draft, keyword) == ("2019-09", "prefixItems")
    if is_newer:
        check({keyword: value}, "2020-12", place)


def normalise_keywords(
    schema: dict[str, Any], *, ref_stands_alone: bool
) -> list[tuple[str, str, Any]]:
    """Return the 2020-12 name, the written name and the value of each known keyword."""
    if "$ref" in schema and ref_stands_alone and "properties" not in schema:
        # Old drafts ignore the keywords beside $ref. schemars puts a variant's tag
        # there even so, which is why a schema with properties is kept whole.
        schema = {k: v for k, v in schema.items() if k in DOCUMENTATION | {"default"}}
    out: list[tuple[str, str, Any]] = []
    for key, value in schema.items():
        if key == "items" and isinstance(value, list):
            out.append(("prefixItems", key, value))
        elif key == "additionalItems" and isinstance(schema.get("items"), list):
            out.append(("items", key, value))
        elif key == "dependencies" and isinstance(value, dict):
            lists = {k: v for k, v in value.items() if isinstance(v, list)}
            schemas = {k: v for k, v in value.items() if k not in lists}
            out += [("dependentRequired", key, lists)] if lists else []
            out += [("dependentSchemas", key, schemas)] if schemas else []
        elif key in ("minimum", "maximum"):
            exclusive = "exclusive" + key.title()
            out.append(
                (exclusive if schema.get(exclusive) is True else key, key, value)
            )
        elif key in KEYWORDS and not (key.startswith("excl") and type(value) is bool):
            out.append((key, key, value))
    return out
