"""Checking the simple rules of a variant's schema, to tell variants apart that all decode.

Decoding needs only the standard library, so this cannot ask the validator. A guard is a
small JSON Schema that holds just those rules, with its patterns already translated.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from .formats import FORMATS
from .patterns import matches

Guard: TypeAlias = Mapping[str, Any]

_NUMBER = (int, float)
# For each keyword: the types that it applies to, and its test of a value and an argument.
RULES: dict[str, tuple[tuple[type, ...], Callable[[Any, Any], bool]]] = {
    "minimum": (_NUMBER, operator.ge),
    "maximum": (_NUMBER, operator.le),
    "exclusiveMinimum": (_NUMBER, operator.gt),
    "exclusiveMaximum": (_NUMBER, operator.lt),
    "multipleOf": ((int,), lambda number, step: not number % step),
    "minLength": ((str,), lambda text, least: len(text) >= least),
    "maxLength": ((str,), lambda text, most: len(text) <= most),
    "pattern": ((str,), lambda text, source: matches(source, {"re": source}, text)),
    "format": ((str,), lambda text, name: FORMATS[name](text)),
    "minItems": ((list,), lambda items, least: len(items) >= least),
    "maxItems": ((list,), lambda items, most: len(items) <= most),
    "items": ((list,), lambda items, guard: all(meets(guard, v) for v in items)),
    "prefixItems": ((list,), lambda items, guards: all(map(meets, guards, items))),
    "minProperties": ((dict,), lambda data, least: len(data) >= least),
    "maxProperties": ((dict,), lambda data, most: len(data) <= most),
    "required": ((dict,), lambda data, keys: all(key in data for key in keys)),
    "properties": (
        (dict,),
        lambda data, guards: all(
            meets(g, data[k]) for k, g in guards.items() if k in data
        ),
    ),
    "additionalProperties": (
        (dict,),
        lambda data, guard: all(meets(guard, v) for v in data.values()),
    ),
    "allOf": ((object,), lambda data, guards: all(meets(g, data) for g in guards)),
}


def meets(guard: Guard, data: Any) -> bool:
    for keyword, argument in guard.items():
        types, test = RULES[keyword]
        if (
            isinstance(data, types)
            and type(data) is not bool
            and not test(data, argument)
        ):
            return False
    return True
