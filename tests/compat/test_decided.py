"""Keywords that `diff` decides. The labels are model-labelled; jsonschema checks witnesses."""

import jsonschema
import pytest

from tests.support import BYTE, TEXT, root, struct

NUMBER, ARRAY = {"type": "number"}, {"type": "array"}
MAP = {"type": "object", "additionalProperties": {"type": "boolean"}}
OPTIONAL = {"type": "object", "additionalProperties": True}


def at_least(least):
    return {"minimum": least, "type": "integer"}


def when_a(then):
    return {"if": {"required": ["a"]}, "then": then}


# In each pair, the second schema takes all that the first does, and more.
WIDENED = {
    "multipleOf": (NUMBER | {"multipleOf": 10}, NUMBER | {"multipleOf": 5}),
    "a decimal step": (NUMBER | {"multipleOf": 0.5}, NUMBER | {"multipleOf": 0.25}),
    "listed keys": (
        MAP | {"propertyNames": {"enum": ["a"]}},
        MAP | {"propertyNames": {"enum": ["a", "b"]}},
    ),
    "short keys": (
        MAP | {"propertyNames": {"maxLength": 2}},
        MAP | {"propertyNames": {"maxLength": 3}},
    ),
    "object constants": ({"const": {"a": [1]}}, {"enum": [{"a": [1]}, {"a": [2]}]}),
    "array constants": ({"const": [1, 2]}, {"enum": [[2, 1], [1, 2]]}),
    "a rule beside constants": (
        {"enum": [[1], [1, 2]], "maxItems": 1},
        {"enum": [[1], [1, 2]]},
    ),
    "a bound beside an enum": ({"enum": [0, 1], "minimum": 1}, {"enum": [0, 1]}),
    "contains": (ARRAY | {"contains": at_least(5)}, ARRAY | {"contains": at_least(3)}),
    "maxContains": (
        ARRAY | {"contains": TEXT, "maxContains": 1},
        ARRAY | {"contains": TEXT, "maxContains": 2},
    ),
    "a count that the keys imply": (
        MAP | {"propertyNames": {"enum": ["a", "b"]}},
        MAP | {"maxProperties": 2},
    ),
    "dependentRequired": (
        OPTIONAL | {"dependentRequired": {"a": ["b", "c"]}},
        OPTIONAL | {"dependentRequired": {"a": ["b"]}},
    ),
    "not": (TEXT | {"not": {"enum": ["a", "b"]}}, TEXT | {"not": {"const": "a"}}),
    "if": (
        OPTIONAL | when_a({"required": ["b", "c"]}),
        OPTIONAL | when_a({"required": ["b"]}),
    ),
    "a range in two variants": (
        BYTE | {"maximum": 9},
        {"anyOf": [BYTE | {"maximum": 4}, BYTE | {"minimum": 5}]},
    ),
}
# Only under `lossless` do these have a type for their properties.
LOSSLESS = {
    "no type": (
        {"properties": {"a": TEXT}},
        {"properties": {"a": {"type": ["string", "integer"]}}},
    ),
    "a conditional field": (
        struct({"a": TEXT, "b": TEXT}, []),
        struct({"a": TEXT}, []) | when_a({"properties": {"b": TEXT}}),
    ),
    "patternProperties": (
        {"type": "object", "patternProperties": {"^x": at_least(5)}},
        {"type": "object", "patternProperties": {"^x": at_least(3)}},
    ),
}


def check(findings, narrow, wide, **options):
    found = findings(root(narrow), root(wide), **options)
    [finding] = [f for f in found if f.kind in ("wire", "undecided")]
    assert (finding.kind, finding.direction) == ("wire", "forward")
    assert jsonschema.Draft202012Validator(wide).is_valid(finding.witness)
    assert not jsonschema.Draft202012Validator(narrow).is_valid(finding.witness)


@pytest.mark.parametrize(("narrow", "wide"), WIDENED.values(), ids=WIDENED)
def test_widening_breaks_only_forward(findings, narrow, wide):
    check(findings, narrow, wide)


@pytest.mark.parametrize(("narrow", "wide"), LOSSLESS.values(), ids=LOSSLESS)
def test_widening_under_lossless(findings, narrow, wide):
    check(findings, narrow, wide, lossless=True)
