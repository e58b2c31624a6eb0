"""Asking jsonschema-rs whether a value is valid, where it must agree with our engine.

Under ``not``, ``oneOf`` or ``if``, a wrong no turns into a wrong yes. So it gets only
the keywords and numbers on which it is exact, and calls us for formats and patterns.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from . import native
from .formats import FORMATS
from .patterns import Translation, matches

_ONE_SCHEMA = {
    "additionalProperties",
    "propertyNames",
    "items",
    "contains",
    "not",
    "if",
    "then",
    "else",
}
_SCHEMA_LISTS = {"allOf", "anyOf", "oneOf", "prefixItems"}
_SCHEMA_MAPS = {"$defs", "properties", "dependentSchemas"}
_BOUNDS = {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"}
_COUNTS = frozenset(
    bound + what
    for bound in ("min", "max")
    for what in ("Length", "Items", "Contains", "Properties")
)
_OTHERS = {
    "$ref",
    "type",
    "const",
    "enum",
    "required",
    "dependentRequired",
    "uniqueItems",
}
_KEPT = _BOUNDS | _COUNTS | _OTHERS
_INEXACT = {
    "multipleOf",
    "patternProperties",
    "unevaluatedItems",
    "unevaluatedProperties",
}


class _Inexact(Exception):
    """jsonschema-rs might judge this schema differently."""


def fast_check(
    schema: dict[str, Any], patterns: Mapping[str, Translation]
) -> Callable[[Any], bool] | None:
    """Return a test whose yes is final, if there can be one. Its no means nothing."""
    library = native.load("jsonschema_rs", needs="Draft202012Validator")
    if library is None:
        return None
    rewriter = _Rewriter(patterns)
    try:
        engine = library.Draft202012Validator(
            rewriter.rewrite(schema), formats=rewriter.formats, validate_formats=True
        )
    except (_Inexact, ValueError, TypeError, RecursionError):
        return None

    def is_valid(data: Any) -> bool:
        try:
            return bool(engine.is_valid(data)) and _has_exact_numbers(data)
        except ValueError:
            return False

    return is_valid


def _has_exact_numbers(data: Any) -> bool:
    """Tell whether all integers fit 64 bits, and no float stands for several."""
    values = [data]
    for value in values:
        kind = type(value)
        if kind is str:
            continue
        if kind is int:
            if not -(2**63) <= value < 2**64:
                return False
        elif isinstance(value, dict):
            values += value.values()
        elif isinstance(value, list):
            values += value
        elif isinstance(value, float) and abs(value) >= 2**53:
            return False
    return True


class _Rewriter:
    """Copies a schema, with each format and pattern as a format of our own."""

    def __init__(self, patterns: Mapping[str, Translation]) -> None:
        self._patterns = patterns
        self.formats: dict[str, Callable[[str], bool]] = {}

    def rewrite(self, schema: Any) -> Any:
        if isinstance(schema, bool):
            return schema
        out: dict[str, Any] = {}
        for keyword, value in schema.items():
            if not self._is_exact(keyword, value, schema):
                raise _Inexact
            if keyword in _ONE_SCHEMA:
                out[keyword] = self.rewrite(value)
            elif keyword in _SCHEMA_LISTS:
                out[keyword] = list(map(self.rewrite, value))
            elif keyword in _SCHEMA_MAPS:
                out[keyword] = {key: self.rewrite(item) for key, item in value.items()}
            elif keyword in _KEPT:
                out[keyword] = value
        if "pattern" in schema:
            pattern = schema["pattern"]
            self._add(out, partial(matches, pattern, self._patterns[pattern]))
        if schema.get("format") in FORMATS:
            self._add(out, FORMATS[schema["format"]])
        return out

    def _add(self, schema: dict[str, Any], check: Callable[[str], bool]) -> None:
        name = f"check-{len(self.formats)}"
        self.formats[name] = check
        schema.setdefault("allOf", []).append({"format": name})

    def _is_exact(self, keyword: str, value: Any, schema: dict[str, Any]) -> bool:
        if keyword == "pattern":
            return "re" in self._patterns[value]
        if keyword == "uniqueItems" and value:
            items = schema.get("items")
            is_text = isinstance(items, dict) and items.get("type") == "string"
            return is_text and "prefixItems" not in schema
        if keyword in ("const", "enum"):
            values = value if keyword == "enum" else [value]
            are_scalars = not any(isinstance(item, dict | list) for item in values)
            return are_scalars and _has_exact_numbers(values)
        if keyword in _BOUNDS:  # No rounding brings a huge bound near the data.
            return abs(value) > 2**65 or _has_exact_numbers(value)
        return keyword not in _INEXACT
