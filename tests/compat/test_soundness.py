"""No pair of random schemas is called safe if random values show a break."""

import copy
import json
import os
from random import Random

import jsonschema
import pytest

from serdewire.runtime import DecodeError
from serdewire.samples import trees
from serdewire.samples.values import Values
from tests.support import BYTE, MAYBE_TEXT, TEXT, root, struct

SCALARS = [
    *(
        TEXT,
        MAYBE_TEXT,
        BYTE,
        {},
        {"type": "boolean"},
        {"type": "number"},
        {"type": "integer"},
    ),
    *(
        TEXT | rule
        for rule in (
            {"maxLength": 3},
            {"minLength": 2},
            {"pattern": "^a"},
            {"format": "date"},
        )
    ),
    *(
        BYTE | rule
        for rule in (
            {"minimum": 2},
            {"multipleOf": 2},
            {"format": "int8"},
            {"default": 4},
        )
    ),
    *(
        {"type": "number"} | rule
        for rule in ({"exclusiveMinimum": 0}, {"minimum": 0}, {"format": "float"})
    ),
    *({"enum": values} for values in (["a"], ["a", "b"], [1, 2], ["a", None])),
    {"anyOf": [{"enum": ["a"]}, TEXT]},
]


def random_schema(rng, levels):
    def inner():
        return random_schema(rng, levels - 1)

    def record(**fixed):
        properties = {key: inner() for key in rng.sample("abc", rng.randint(1, 2))}
        required = [*fixed, *(key for key in properties if rng.random() < 0.5)]
        rest = rng.choice(
            [{}, {}, {"additionalProperties": rng.choice([False, True, BYTE])}]
        )
        return struct(fixed | properties, required, **rest)

    makers = [
        record,
        record,
        lambda: {"type": "array", "items": inner()}
        | rng.choice([{}, {"maxItems": 2}, {"uniqueItems": True}]),
        lambda: {
            "type": "array",
            "prefixItems": [inner(), inner()],
            "minItems": 2,
            "maxItems": 2,
        },
        lambda: {"type": "object", "additionalProperties": inner()},
        lambda: {rng.choice(["anyOf", "oneOf"]): [inner(), inner()]},
        lambda: {"oneOf": [record(t={"const": tag}) for tag in rng.sample("xyz", 2)]},
        lambda: {
            "oneOf": [
                {"const": "u"},
                struct({rng.choice("kl"): inner()}, additionalProperties=False),
            ]
        },
        lambda: struct(
            {"more": {"type": "array", "items": {"$ref": "#"}}, "a": inner()}
        ),
    ]
    return (
        rng.choice(makers)()
        if levels and rng.random() < 0.8
        else dict(rng.choice(SCALARS))
    )


def mutated(rng, schema):
    schema = copy.deepcopy(schema)
    nodes = [
        n
        for p, n in trees.nodes(schema)
        if isinstance(n, dict) and p[-1:] != ("properties",)
    ]
    node, roll = rng.choice(nodes), rng.random()
    if "properties" in node and roll < 0.8:
        key = rng.choice("abc")
        node["properties"].setdefault(key, random_schema(rng, 0))
        node["required"] = sorted(
            {*node["required"]} ^ ({key} if roll < 0.5 else set())
        )
        node |= {"additionalProperties": rng.random() < 0.5} if roll < 0.2 else {}
    elif (branches := node.get("anyOf") or node.get("oneOf")) and roll < 0.8:
        branches.insert(0, branches.pop() if roll < 0.4 else random_schema(rng, 1))
    else:
        node.clear()
        node |= random_schema(rng, int(roll < 0.2))
    return schema


def emitted(codecs, rng):
    values, codec, shape = (
        Values(codecs.catalog),
        codecs["Root"],
        codecs.catalog["Root"].shape,
    )
    for _ in range(60 if values.sizes.has_value(shape) else 0):
        try:
            text = codec.to_json(
                codec.from_json(trees.to_text(values.random(shape, rng)))
            )
        except DecodeError:
            continue
        if takes(codecs, text):
            yield text


def takes(codecs, text):
    try:
        codecs["Root"].from_json(text)
    except DecodeError:
        return False
    bundle = codecs.catalog.bundle | {"$ref": "#/$defs/Root"}
    checker = jsonschema.FormatChecker(["date"])
    return jsonschema.Draft202012Validator(bundle, format_checker=checker).is_valid(
        json.loads(text)
    )


@pytest.mark.parametrize("seed", range(int(os.environ.get("SOUNDNESS_PAIRS", 150))))
def test_safe_means_safe(findings, compiled, seed):
    rng = Random(seed)
    old = random_schema(rng, 2)
    old, new = root(old), root(mutated(rng, old))
    found, sides = findings(old, new), (compiled(old), compiled(new))
    for direction, (writer, reader) in (("backward", sides), ("forward", sides[::-1])):
        alarms = [
            f
            for f in found
            if f.direction == direction and f.kind in ("wire", "undecided")
        ]
        for finding in alarms:
            text = json.dumps(finding.witness)
            assert finding.kind == "undecided" or (
                takes(writer, text) and not takes(reader, text)
            )
            assert finding.rule != "sample-refused", (
                old,
                new,
            )  # The structure missed it.
        assert alarms or all(takes(reader, text) for text in emitted(writer, rng)), (
            old,
            new,
        )
