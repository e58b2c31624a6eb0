"""A fixture that is called valid meets its schema, as plain jsonschema judges it."""

import json
import os
from random import Random

import jsonschema
import pytest

from serdewire.samples.fixtures import Fixtures
from tests.support import TEXT, ref, root, struct

NULL = {"type": "null"}
POINT = struct({"x": TEXT})
LEAVES = [TEXT, NULL, POINT, {"type": "number"}, {"enum": ["a", 1]}, {"const": "b"}, {}]
TYPES = ["null", "integer", "number", "string", "object"]


def check_fixtures(codecs, schema):
    """Return how many valid fixtures the root has."""
    oracle = jsonschema.Draft202012Validator(schema)
    cases = Fixtures(codecs.catalog).of("Root", codecs["Root"])
    texts = [case.input for case in cases if case.output is not None]
    assert [
        text for text in texts if not oracle.is_valid(json.loads(text))
    ] == [], json.dumps(schema)
    return len(texts)


@pytest.mark.parametrize("kinds", ["object", ["object", "null"], "string", "null"])
def test_a_type_that_narrows_an_optional_reference(compiled, kinds):
    field = {"type": kinds, "anyOf": [ref("Either"), NULL]}
    schema = root(struct({"a": field}), Either={"anyOf": [TEXT, POINT]})
    assert check_fixtures(compiled(schema), schema)


def test_random_unions_with_a_type_beside_them(compiled):
    rng, count = Random(0), 0

    def union(*references):
        branches = [*references, *rng.sample(LEAVES, rng.randint(1, 2))]
        kinds = {"type": rng.sample(TYPES, rng.randint(1, 3))}
        return {"anyOf": branches} | (kinds if rng.random() < 0.6 else {})

    for _ in range(int(os.environ.get("AGREEMENT_SCHEMAS", "500")) // 25):
        outer = union(ref("Inner"))
        schema = root(rng.choice([outer, struct({"a": outer})]), Inner=union())
        count += check_fixtures(compiled(schema), schema)
    assert count > 20
