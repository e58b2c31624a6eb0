"""JSON Schema's keywords as formulas."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import combinations
from typing import Any
from urllib.parse import unquote

from ... import ir
from ...runtime.errors import steps_of
from ...runtime.formats import FORMATS
from ...runtime.keywords import as_written
from ...samples import trees
from .formulas import (
    FALSE,
    NUMBERS,
    TRUE,
    UNKNOWN,
    Atom,
    Formula,
    Named,
    all_of,
    among,
    any_of,
    every_item,
    every_value,
    exact,
    has,
    if_present,
    implies,
    kind,
    size,
)

Schema = dict[str, Any]
_MOST_EXCLUSIVE_BRANCHES = 40


class Keywords:
    """Translates the schemas of one catalog's bundle, exactly as its validator reads them."""

    def __init__(self, catalog: ir.Catalog) -> None:
        self._catalog = catalog
        self._references: dict[str, Formula] = {}

    def formula(self, schema: Schema | bool) -> Formula:
        if isinstance(schema, bool):
            return TRUE if schema else FALSE
        return all_of(
            *self._of_any_value(schema),
            implies(kind(*NUMBERS), all_of(*_of_numbers(schema))),
            implies(kind("string"), all_of(*_of_strings(schema))),
            implies(kind("array"), all_of(*self._of_arrays(schema))),
            implies(kind("object"), all_of(*self._of_objects(schema))),
        )

    def _reference(self, reference: str) -> Formula:
        if reference not in self._references:
            pointer, bundle = unquote(reference.removeprefix("#")), self._catalog.bundle
            steps = steps_of(pointer)
            target = trees.get(bundle, trees.path_of(bundle, pointer))
            name = "schema", self._catalog.fingerprints[steps[1]], *steps[2:]
            self._references[reference] = Named(name, lambda: self.formula(target))
        return self._references[reference]

    def _of_any_value(self, schema: Schema) -> Iterator[Formula]:
        if "$ref" in schema:
            yield self._reference(schema["$ref"])
        if "type" in schema:
            names = schema["type"]
            yield any_of(*map(_of_type, [names] if isinstance(names, str) else names))
        if "const" in schema:
            yield among([schema["const"]])
        if "enum" in schema:
            yield among(schema["enum"])
        if "not" in schema:
            yield ~self.formula(schema["not"])
        yield from map(self.formula, schema.get("allOf", ()))
        if "anyOf" in schema:
            yield any_of(*map(self.formula, schema["anyOf"]))
        if "oneOf" in schema:
            branches = list(map(self.formula, schema["oneOf"]))
            yield any_of(*branches)
            if len(branches) > _MOST_EXCLUSIVE_BRANCHES:
                yield UNKNOWN
            else:
                yield from (~all_of(a, b) for a, b in combinations(branches, 2))
        if "if" in schema:
            condition = self.formula(schema["if"])
            yield any_of(
                all_of(condition, self.formula(schema.get("then", True))),
                all_of(~condition, self.formula(schema.get("else", True))),
            )

    def _of_arrays(self, schema: Schema) -> Iterator[Formula]:
        yield _size(schema, "Items")
        prefix = schema.get("prefixItems", ())
        for index, item in enumerate(prefix):
            yield if_present(index, self.formula(item))
        if "items" in schema:
            yield every_item(len(prefix), self.formula(schema["items"]))
        if "contains" in schema:
            wanted = self.formula(schema["contains"])
            if least := int(schema.get("minContains", 1)):
                yield Atom("count", (0, least), wanted)
            if "maxContains" in schema:
                yield ~Atom("count", (0, int(schema["maxContains"]) + 1), wanted)
        if schema.get("uniqueItems"):
            yield Atom("unique")
        if "unevaluatedItems" in schema:
            yield UNKNOWN

    def _of_objects(self, schema: Schema) -> Iterator[Formula]:
        yield _size(schema, "Properties")
        yield from map(has, schema.get("required", ()))
        for key, member in schema.get("properties", {}).items():
            yield if_present(key, self.formula(member))
        known = [among(schema.get("properties", ()))]
        for pattern, member in schema.get("patternProperties", {}).items():
            known.append(Atom("pattern", pattern))
            yield every_value(known[-1], self.formula(member))
        if "additionalProperties" in schema:
            others = self.formula(schema["additionalProperties"])
            yield every_value(~any_of(*known), others)
        if "propertyNames" in schema:
            yield every_value(~self.formula(schema["propertyNames"]), FALSE)
        for key, needed in schema.get("dependentRequired", {}).items():
            yield implies(has(key), all_of(*map(has, needed)))
        for key, dependent in schema.get("dependentSchemas", {}).items():
            yield implies(has(key), self.formula(dependent))
        if "unevaluatedProperties" in schema:
            yield UNKNOWN


def _of_type(name: str) -> Formula:
    if name == "integer":
        return all_of(kind(*NUMBERS), Atom("multiple", exact(1)))
    return kind(*NUMBERS) if name == "number" else kind(name)


def _size(schema: Schema, noun: str) -> Formula:
    return size(schema.get(f"min{noun}", 0), schema.get(f"max{noun}", math.inf))


def _of_numbers(schema: Schema) -> Iterator[Formula]:
    if "minimum" in schema:
        yield Atom("at-least", exact(schema["minimum"]))
    if "exclusiveMinimum" in schema:
        yield Atom("above", exact(schema["exclusiveMinimum"]))
    if "maximum" in schema:
        yield ~Atom("above", exact(schema["maximum"]))
    if "exclusiveMaximum" in schema:
        yield ~Atom("at-least", exact(schema["exclusiveMaximum"]))
    if "multipleOf" in schema:
        yield Atom("multiple", as_written(schema["multipleOf"]))


def _of_strings(schema: Schema) -> Iterator[Formula]:
    yield _size(schema, "Length")
    if "pattern" in schema:
        yield Atom("pattern", schema["pattern"])
    if schema.get("format") in FORMATS:
        yield Atom("format", schema["format"])
