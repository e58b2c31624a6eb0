"""The keywords that we check ourselves, in the form that jsonschema calls them.

Some only word an error better, or point it at the field at fault. The others are
exact or quick where jsonschema's are not.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from .base import OnDemand
from .checking import Error, current
from .errors import show
from .formats import FORMATS
from .variants import any_of, one_of


def _required(validator: Any, names: list[str], data: Any, _: Any) -> Iterator[Any]:
    if isinstance(data, dict):
        for name in names:
            if name not in data:
                yield Error(f"{show(name)} is a required property", path=[name])


def _type(validator: Any, kinds: Any, data: Any, _: Any) -> Iterator[Any]:
    kinds = [kinds] if isinstance(kinds, str) else kinds
    if not any(validator.is_type(data, kind) for kind in kinds):
        yield Error(f"expected {' or '.join(kinds)}, found {show(data)}")


def _pattern(validator: Any, pattern: str, data: Any, _: Any) -> Iterator[Any]:
    if isinstance(data, str) and not current().matches(pattern, data):
        yield Error(f"{show(data)} does not match the pattern {pattern}")


def _properties(validator: Any, schemas: Any, data: Any, _: Any) -> Iterator[Any]:
    if isinstance(data, dict):
        for key, item in data.items():
            if key in schemas:
                yield from current().descend(schemas[key], item, key)


def _pattern_properties(validator: Any, rules: Any, data: Any, _: Any) -> Iterator[Any]:
    if isinstance(data, dict):
        for pattern, schema in rules.items():
            for key, item in data.items():
                if current().matches(pattern, key):
                    yield from validator.descend(item, schema, path=key)


def _additional(validator: Any, rest: Any, data: Any, schema: Any) -> Iterator[Any]:
    if not isinstance(data, dict) or rest is True:
        return
    known, patterns = schema.get("properties", ()), schema.get("patternProperties", ())
    for key, item in data.items():
        if key in known or any(current().matches(pattern, key) for pattern in patterns):
            continue
        if rest is False:
            yield Error(f"the property {show(key)} is not allowed", path=[key])
        else:
            yield from validator.descend(item, rest, path=key)


def _format(validator: Any, name: str, data: Any, _: Any) -> Iterator[Any]:
    if isinstance(data, str) and name in FORMATS and not FORMATS[name](data):
        yield Error(f"{show(data)} is not a valid {name}")


def _ref(validator: Any, reference: str, data: Any, _: Any) -> Iterator[Any]:
    return current().follow(reference, data)


def _if(validator: Any, condition: Any, data: Any, schema: Any) -> Iterator[Any]:
    """A conditional rule is best explained by the description that its author wrote."""
    branch = "then" if current().passes(condition, data) else "else"
    for error in validator.descend(data, schema.get(branch, True)):
        if "description" in schema and "properties" not in schema:
            error = Error(f"{error.message}: {schema['description']}", path=error.path)
        yield error


def as_written(number: float) -> Fraction:
    """Return the decimal that a number is written as, not the float nearest to it."""
    return Fraction(float.__repr__(number) if isinstance(number, float) else number)


def _multiple_of(validator: Any, step: float, data: Any, _: Any) -> Iterator[Any]:
    if validator.is_type(data, "number") and as_written(data) % as_written(step):
        yield Error(f"{show(data)} is not a multiple of {step}")


def _unique_items(validator: Any, is_on: bool, data: Any, _: Any) -> Iterator[Any]:
    if is_on and isinstance(data, list):
        seen: dict[str, int] = {}
        for index, item in enumerate(data):
            if (first := seen.setdefault(_canonical(item), index)) != index:
                yield Error(f"has non-unique elements: {first} and {index} are equal")
                return


def _canonical(value: Any) -> str:
    """Return a text that is the same for equal JSON values: 1 is 1.0, but not true."""
    parts, pending = [], [value]
    while pending:
        value = pending.pop()
        if isinstance(value, dict):
            keys = sorted(value)
            parts.append(f"object {keys!a}")
            pending += [value[key] for key in keys]
        elif isinstance(value, list):
            parts.append(f"array {len(value)}")
            pending += value
        else:
            is_whole = isinstance(value, float) and value.is_integer()
            parts.append(ascii(int(value) if is_whole else value))
    return ",".join(parts)


def _unevaluated_keys(
    validator: Any, rest: Any, data: Any, schema: Any
) -> Iterator[Any]:
    if not isinstance(data, dict):
        return
    left = dict(data)
    for part in _applied(schema, data):
        is_inner = part is not schema
        if "additionalProperties" in part or (
            is_inner and "unevaluatedProperties" in part
        ):
            return
        known, patterns = part.get("properties", ()), part.get("patternProperties", ())
        for key in list(left):
            if key in known or any(current().matches(p, key) for p in patterns):
                del left[key]
    yield from _additional(validator, rest, left, {})


def _unevaluated_items(
    validator: Any, rest: Any, data: Any, schema: Any
) -> Iterator[Any]:
    if not isinstance(data, list):
        return
    left = dict(enumerate(data))
    for part in _applied(schema, data):
        if "items" in part or (part is not schema and "unevaluatedItems" in part):
            return
        left = {
            index: item
            for index, item in left.items()
            if index >= len(part.get("prefixItems", ()))
            and not ("contains" in part and current().passes(part["contains"], item))
        }
    for index, item in left.items():
        if rest is False:
            yield Error(f"item {index} is not allowed", path=[index])
        else:
            yield from validator.descend(item, rest, path=index)


def _applied(schema: Any, data: Any) -> Iterator[dict[str, Any]]:
    """Yield a schema, and those inside it that evaluate the same value.

    A part that has to pass is included even if it fails. That failure is reported
    already, and calling its properties unknown as well would mislead.
    """
    run, pending, seen = current(), [schema], set()
    while pending:
        part = pending.pop()
        if not isinstance(part, dict) or id(part) in seen:
            continue
        seen.add(id(part))
        yield part
        pending += part.get("allOf", ())
        if "$ref" in part:
            pending.append(run.target(part["$ref"]))
        for branches in (part.get("anyOf", ()), part.get("oneOf", ())):
            pending += [b for b in branches if run.passes(b, data)] or branches
        if "if" in part:
            holds = run.passes(part["if"], data)
            pending += [part["if"], part.get("then")] if holds else [part.get("else")]
        if isinstance(data, dict):
            dependents = part.get("dependentSchemas", {})
            pending += [inner for key, inner in dependents.items() if key in data]


KEYWORDS: OnDemand[str, Any] = {
    "$ref": _ref,
    "additionalProperties": _additional,
    "anyOf": any_of,
    "format": _format,
    "if": _if,
    "multipleOf": _multiple_of,
    "oneOf": one_of,
    "pattern": _pattern,
    "patternProperties": _pattern_properties,
    "properties": _properties,
    "required": _required,
    "type": _type,
    "unevaluatedItems": _unevaluated_items,
    "unevaluatedProperties": _unevaluated_keys,
    "uniqueItems": _unique_items,
}
