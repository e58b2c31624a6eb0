"""Random schemas and values get one verdict, with jsonschema-rs and without it.

``AGREEMENT_SCHEMAS=20000`` makes the search longer.
"""

import json
import os
from random import Random

import jsonschema
import pytest

from serdewire.runtime.engine import Engine
from serdewire.runtime.fast_validation import fast_check
from serdewire.schemas.regex import translate
from tests.support import ref

SCHEMAS = int(os.environ.get("AGREEMENT_SCHEMAS", "500"))
SMALL = [0, 0.0, -0.0, 1, 1.0, -1, 2, 3, 0.1, 0.3, 19.99, 1e-7, 5e-324]
LARGE = [2**53, 2**53 + 1, 2.0**53, 2**63, -(2**63), -(2**63) - 1, 2**64 - 1, 2**64]
NUMBERS = [*SMALL, *SMALL, *LARGE, 2.0**64, 2**127, 2**127 + 1, 10**23, 1e23, 1e308]
KEYS = ["a", "b", "é", "1", "٣", "a\n"]
TEXTS = [*KEYS, "", "😀", "\ufeff", "a@[127.0.0.1]", "http://[", "2024-02-29", "P1Y2D"]
PATTERNS = ["^a$", r"^\d$", r"\w", r"^\s$", r"^\p{L}+$", "^.$", "(?i)É", "(?<=a+)\n"]
FORMATS = ["email", "uri", "date", "duration", "hostname", "iri", "regex", "unheard-of"]
TYPES = ["null", "boolean", "integer", "number", "string", "array", "object"]
# On these, jsonschema by itself is inexact, and so is no judge of our engine.
OURS = ('"pattern', '"format"', '"multipleOf"', '"uniqueItems"')


def random_value(rng, depth=2):
    roll = rng.random()
    if depth and roll < 0.2:
        return [
            random_value(rng, depth - 1) for _ in range(rng.choice([0, 1, 2, 2, 17]))
        ]
    if depth and roll < 0.45:
        keys = rng.sample(KEYS, rng.randint(0, 3))
        return {key: random_value(rng, depth - 1) for key in keys}
    return rng.choice(rng.choice([NUMBERS, NUMBERS, TEXTS, TEXTS, [None, True, False]]))


def random_schema(rng, depth, may_refer):
    if rng.random() < 0.1:
        return rng.random() < 0.6

    def same():
        return random_schema(rng, depth - 1, may_refer)

    def inner():
        return random_schema(rng, depth - 1, True)

    def some(make):
        return [make() for _ in range(rng.randint(1, 3))]

    makers = {
        "type": lambda: rng.sample(TYPES, rng.randint(1, 3)),
        "const": lambda: random_value(rng, 1),
        "enum": lambda: some(lambda: random_value(rng, 1)),
        "multipleOf": lambda: rng.choice([0.01, 0.1, 2, 3, 1e-8]),
        "pattern": lambda: rng.choice(PATTERNS),
        "format": lambda: rng.choice(FORMATS),
        "uniqueItems": lambda: True,
        "required": lambda: rng.sample(KEYS, 1),
        "dependentRequired": lambda: {"a": ["b"]},
    }
    for bound in ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"):
        makers[bound] = lambda: rng.choice(NUMBERS)
    for what in ("Length", "Items", "Properties", "Contains"):
        makers[rng.choice(["min", "max"]) + what] = lambda: rng.randint(0, 2)
    if may_refer:
        makers["$ref"] = lambda: "#/$defs/Root"
    nesting = {
        **dict.fromkeys(["not", "if", "then", "else"], same),
        **dict.fromkeys(["allOf", "anyOf", "oneOf"], lambda: some(same)),
        **dict.fromkeys(["items", "contains", "unevaluatedItems"], inner),
        **dict.fromkeys(["additionalProperties", "unevaluatedProperties"], inner),
        "propertyNames": inner,
        "prefixItems": lambda: some(inner),
        "properties": lambda: {key: inner() for key in rng.sample(KEYS, 2)},
        "patternProperties": lambda: {rng.choice(PATTERNS): inner()},
        "dependentSchemas": lambda: {rng.choice(KEYS): same()},
    }
    keywords = rng.sample(list(makers), rng.randint(0 if depth else 1, 2))
    keywords += rng.sample(list(nesting), rng.randint(1, 2)) if depth else []
    return {keyword: (makers | nesting)[keyword]() for keyword in keywords}


def trials():
    rng = Random(0)
    for _ in range(SCHEMAS):
        own = random_schema(rng, rng.randint(0, 2), may_refer=False)
        values = [random_value(rng) for _ in range(12)]
        # A wrong no shows as a wrong yes under "not".
        for top in (ref("Root"), {"not": ref("Root")}):
            yield {"$defs": {"Root": own}} | top, values


def test_the_fast_engine_says_yes_only_where_ours_does():
    patterns = {pattern: translate(pattern) for pattern in PATTERNS}
    if fast_check({}, patterns) is None:
        pytest.skip("jsonschema-rs is absent or switched off")
    compared = 0
    for schema, values in trials():
        if is_valid := fast_check(schema, patterns):
            ours = Engine(schema, patterns)
            for value in filter(is_valid, values):
                assert not ours.errors(value), (schema, value)
                compared += 1
    assert compared > 4 * SCHEMAS


def test_our_engine_agrees_with_plain_jsonschema():
    verdicts = []
    for schema, values in trials():
        if "not" not in schema and not any(map(json.dumps(schema).count, OURS)):
            ours, plain = Engine(schema, {}), jsonschema.Draft202012Validator(schema)
            for value in values:
                verdicts.append(plain.is_valid(value))
                assert (not ours.errors(value)) == verdicts[-1], (schema, value)
    assert min(verdicts.count(True), verdicts.count(False)) > SCHEMAS
