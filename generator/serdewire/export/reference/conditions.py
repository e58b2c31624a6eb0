"""The rules of a schema that a type's words and its table of keys cannot show."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from markupsafe import Markup

from ... import ir
from ...lower.view import UNIONS
from ...schemas.xserde import KEYWORD
from .clauses import Clauses
from .markup import summary
from .subjects import Subject
from .subschemas import Schema, Subschemas

_ALWAYS_CONDITIONS = frozenset(
    {"if", "dependentRequired", "dependentSchemas", "propertyNames", "contains"}
    | {"patternProperties", "unevaluatedItems"}
)


class Condition(NamedTuple):
    """A rule in words. It constrains ``keys``, and ``reason`` is its description."""

    text: Markup
    keys: frozenset[str]
    reason: Markup


def forbidden_keys(schemas: Iterable[Schema]) -> list[str]:
    """Return the keys that an object may never have."""
    found = []
    for schema in schemas:
        found += _negated_keys(schema.get("not"))
        properties = schema.get("properties", {}).items()
        found += [k for k, member in properties if member in (False, {"not": {}})]
    return list(dict.fromkeys(found))


def _negated_keys(negated: Any) -> list[str]:
    """Return the keys that a ``not`` forbids, if that is all that it does."""
    if not isinstance(negated, dict):
        return []
    if list(negated) == ["anyOf"]:
        lists = [_negated_keys(branch) for branch in negated["anyOf"]]
        return [key for keys in lists for key in keys] if all(lists) else []
    keys: list[str] = negated.get("required", [])
    return keys if list(negated) == ["required"] and len(keys) == 1 else []


def _are_limits(branches: list[Any]) -> bool:
    """Tell whether a union's only branch has just limits, which the type's words give."""
    first, *others = branches
    shown = ir.PLAIN_RULES - {"uniqueItems", "minProperties", "maxProperties"}
    return not others and isinstance(first, dict) and first.keys() <= shown


class Conditions:
    def __init__(self, subschemas: Subschemas) -> None:
        self._subschemas, self._clauses = subschemas, Clauses(subschemas)

    def of_object(
        self, schemas: list[Schema], required: Collection[str]
    ) -> list[Condition]:
        """Return an object's conditions, except for forbidden keys, which its table shows."""
        subject = Subject(Markup("the object"), (), required, is_object=True)
        return [
            condition
            for schema in schemas
            for keyword in schema
            if keyword in ("minProperties", "maxProperties")
            or self._is_condition(schema, keyword)
            if not (keyword == "not" and _negated_keys(schema["not"]))
            if not _is_either_name(schema.get(keyword), schemas)
            for condition in self._in_words(schema, keyword, subject)
        ]

    def of_value(self, schemas: list[Any]) -> list[Condition]:
        """Return the conditions of a value and its members, except in types with a page."""
        found: list[Condition] = []
        pending = [(schemas, Subject(Markup("the value"), ()))]
        seen: set[int] = set()
        for group, subject in pending:
            for schema in self._subschemas.applying(group, deep=False):
                if id(schema) in seen:
                    continue
                seen.add(id(schema))
                for keyword in schema:
                    if self._is_condition(schema, keyword):
                        found += self._in_words(schema, keyword, subject)
                pending += [
                    ([inner], subject.member(name))
                    for name, inner in _contents(schema)
                    if not self._subschemas.is_declared(inner)
                ]
        return found

    def _is_condition(self, schema: Schema, keyword: str) -> bool:
        value = schema[keyword]
        if keyword in UNIONS:
            return self._subschemas.only_narrows(value) and not _are_limits(value)
        if keyword in ("const", "enum"):  # The type's words list any other constants.
            values = [value] if keyword == "const" else value
            return any(isinstance(item, float | list | dict) for item in values)
        if keyword == "not":  # The words of an integer say "not 0".
            return value != {"const": 0} or "integer" not in schema.get("type", ())
        if keyword == "prefixItems":
            return not _is_tuple(schema)
        if keyword in ("additionalProperties", "unevaluatedProperties"):
            return "patternProperties" in schema
        return keyword in _ALWAYS_CONDITIONS

    def _in_words(
        self, schema: Schema, keyword: str, subject: Subject
    ) -> Iterator[Condition]:
        related = ("then", "else") if keyword == "if" else (keyword,)
        keys = frozenset(self._keys({k: schema[k] for k in related if k in schema}))
        is_only_this = set(schema) <= {keyword, *related, "description"}
        has_reason = is_only_this and not self._subschemas.is_declared(schema)
        reason = summary(schema.get("description", "") if has_reason else "")
        for clause in self._clauses.of_keyword(schema, keyword, subject):
            yield Condition(clause[:1].upper() + clause[1:] + ".", keys, reason)

    def _keys(self, condition: Schema) -> Iterator[str]:
        """Yield the keys that a condition makes demands of."""
        pending, seen = [condition], set()
        for start in pending:
            for schema in self._subschemas.applying([start]):
                if id(schema) in seen:
                    continue
                seen.add(id(schema))
                yield from (*schema.get("required", ()), *schema.get("properties", ()))
                for keys in schema.get("dependentRequired", {}).values():
                    yield from keys
                pending += schema.get("dependentSchemas", {}).values()
                pending += [schema[k] for k in ("then", "else", "not") if k in schema]
                pending += [branch for k in UNIONS for branch in schema.get(k, ())]


def _is_tuple(schema: Schema) -> bool:
    closed_at = len(schema["prefixItems"]) if schema.get("items") is False else None
    return bool(schema.get("minItems", 0) == schema.get("maxItems", closed_at))


def _contents(schema: Schema) -> Iterator[tuple[str, Any]]:
    """Yield the schemas of what an array or a map holds, each with its name."""
    if "prefixItems" not in schema:
        yield "each item", schema.get("items")
    elif _is_tuple(schema):
        for number, item in enumerate(schema["prefixItems"], 1):
            yield f"item {number}", item
    if "patternProperties" not in schema:
        yield "each entry", schema.get("additionalProperties")


def _is_either_name(branches: Any, schemas: list[Schema]) -> bool:
    """Tell whether a union only says that a renamed key has one of its two names."""
    return isinstance(branches, list) and any(
        all({"required": [name]} in branches for name in names.values())
        for schema in schemas
        for member in schema.get("properties", {}).values()
        if isinstance(member, dict) and (names := member.get(KEYWORD, {}).get("rename"))
    )
