"""jsonschema judges what is said of the keywords that are decided by logic."""

import copy
import itertools
import json
import os
from random import Random

import jsonschema
import pytest

from serdewire import ir
from serdewire.compat.logic.keywords import Keywords
from serdewire.compat.logic.solver import examples
from serdewire.runtime import DecodeError, EncodeError
from tests.support import root

PAIRS = int(os.environ.get("SOUNDNESS_PAIRS", 20))
SCALARS = [
    None,
    True,
    False,
    0,
    1,
    2,
    3,
    4,
    5,
    6,
    10,
    -2,
    0.5,
    1.5,
    2.0,
    "",
    "a",
    "b",
    "ab",
]
FEW = [None, 1, 2, "a"]
VALUES = [
    *SCALARS,
    *(list(items) for n in range(4) for items in itertools.product(FEW, repeat=n)),
    *(
        dict(zip(keys, items, strict=True))
        for n in range(4)
        for keys in itertools.combinations(["a", "b", "c", "ab"], n)
        for items in itertools.product(FEW[: 5 - n] + ["a"][: n // 2], repeat=n)
    ),
]
TYPES = ["null", "boolean", "integer", "number", "string", "array", "object"]


def keywords(rng, kind, levels):
    """Return one random constraint on values of a kind."""

    def inner():
        return condition(rng, rng.choice(["integer", "string"]), levels - 1)

    def same():
        return condition(rng, kind, levels - 1)

    def keys():
        return rng.sample("abc", rng.randint(1, 2))

    n, side = rng.randint(0, 3), rng.choice(["min", "max"])
    own = [
        v
        for v in VALUES
        if jsonschema.Draft202012Validator.TYPE_CHECKER.is_type(v, kind)
    ]
    numbers = [
        lambda: {"multipleOf": rng.choice([2, 3, 4, 0.5, 1])},
        lambda: {rng.choice([f"{side}imum", f"exclusive{side.title()}imum"]): n},
    ]
    makers = {
        "integer": numbers,
        "number": numbers,
        "string": [
            lambda: {f"{side}Length": n},
            lambda: {"pattern": rng.choice(["^a", "b"])},
        ],
        "array": [
            lambda: {f"{side}Items": n},
            lambda: {"uniqueItems": True},
            lambda: {"items": inner()},
            lambda: {"prefixItems": [inner()]},
            lambda: {"contains": inner()},
            lambda: {"contains": inner(), f"{side}Contains": n},
        ],
        "object": [
            lambda: {f"{side}Properties": n},
            lambda: {"required": keys()},
            lambda: {"properties": {key: inner() for key in keys()}},
            lambda: {"additionalProperties": rng.choice([True, False, inner()])},
            lambda: {"patternProperties": {"^a": inner()}},
            lambda: {"propertyNames": rng.choice([{"enum": keys()}, {"maxLength": 1}])},
            lambda: {"dependentRequired": {rng.choice("abc"): keys()}},
        ],
    }[kind] * 2
    makers += [lambda: {"const": rng.choice(own)}, lambda: {"enum": rng.sample(own, 3)}]
    if levels > 0:
        makers += [
            lambda: {"not": same()},
            lambda: {"not": {"type": rng.choice(TYPES)}},
            lambda: {"if": same(), rng.choice(["then", "else"]): same()},
            lambda: {rng.choice(["anyOf", "oneOf"]): [same(), same()]},
        ]
    return rng.choice(makers)()


def condition(rng, kind, levels):
    return keywords(rng, kind, levels) | ({"type": kind} if rng.random() < 0.4 else {})


def random_pair(rng):
    kind = rng.choice(
        ["integer", "number", "string", "array", "array", *["object"] * 4]
    )
    old = {"type": kind} if rng.random() < 0.85 else {}
    for _ in range(rng.randint(1, 3)):
        old |= keywords(rng, kind, 2)
    new = copy.deepcopy(old)
    if rng.random() < 0.4:
        del new[rng.choice(list(new))]
    return old, new | keywords(rng, kind, 2)


def takes(codecs, judge, value):
    try:
        codecs["Root"].from_json(json.dumps(value))
    except DecodeError:
        return False
    return judge.is_valid(value)


def emitted(codecs, judge):
    for value in VALUES:
        try:
            value = json.loads(codecs["Root"].to_json(codecs["Root"].from_dict(value)))
        except (DecodeError, EncodeError):
            continue
        if judge.is_valid(value):
            yield value


@pytest.mark.parametrize("seed", range(PAIRS))
def test_safe_means_safe(findings, compiled, seed):
    old, new = map(root, random_pair(Random(seed)))
    lossless = seed % 2 == 1
    found = findings(old, new, lossless=lossless)
    sides = [
        (compiled(schema, lossless=lossless), jsonschema.Draft202012Validator(schema))
        for schema in (old, new)
    ]
    for direction, (writer, reader) in (("backward", sides), ("forward", sides[::-1])):
        own = [f for f in found if f.direction == direction]
        for finding in (f for f in own if f.kind == "wire"):
            assert takes(*writer, finding.witness), (old, new, finding)
            assert not takes(*reader, finding.witness), (old, new, finding)
        if not any(f.kind in ("wire", "undecided") for f in own):
            for value in emitted(*writer):
                assert takes(*reader, value), (old, new, direction, value)


@pytest.mark.parametrize("seed", range(PAIRS))
def test_the_solver_never_denies_a_value_that_exists(seed):
    translate = Keywords(ir.Catalog({}, ir.PythonNames())).formula
    for a, b in itertools.permutations(random_pair(Random(-seed))):
        if examples(translate(a), ~translate(b)) is None:
            judge = jsonschema.Draft202012Validator({"allOf": [a], "not": b})
            assert not list(filter(judge.is_valid, VALUES)), (a, b)
