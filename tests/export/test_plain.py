"""An exported schema is plain, accepts the same values, and leads back to its source."""

import json
from random import Random

import pytest
from jsonschema import Draft202012Validator

from serdewire.export.plain import plain_document
from serdewire.schemas.bundle import canonical
from serdewire.schemas.patches import Patches
from tests.support import TEXT, ref, struct

INTEGER = {"type": "integer"}
BASE = struct({"a": TEXT})
CLOSED = BASE | {"additionalProperties": False}
OWN = struct({"b": INTEGER})
BOTH = struct({"b": INTEGER, "a": TEXT})
CONDITION = {"if": {"properties": {"a": {"const": "x"}}}, "then": {"required": ["b"]}}
EVERY_TYPE = ["null", "boolean", "integer", "number", "string", "array", "object"]
REWRITES = {
    "a reference beside properties": (OWN | ref("Base"), BOTH),
    "allOf": ({"allOf": [OWN, ref("Base")]}, BOTH),
    "a property on both sides": (
        struct({"a": {"const": "x"}}) | ref("Base"),
        struct({"a": {"const": "x", "type": "string"}}),
    ),
    "bounds on both sides": (
        {"minimum": 1, "maximum": 9, "allOf": [{"minimum": 2, "maximum": 20}]},
        {"minimum": 2, "maximum": 9},
    ),
    "patterns on both sides": ({"pattern": "a", "allOf": [{"pattern": "b"}]}, None),
    "a closed part": (OWN | ref("Closed"), OWN | {"allOf": [ref("Closed")]}),
    "a closed whole": (
        OWN | ref("Base") | {"unevaluatedProperties": False},
        BOTH | {"additionalProperties": False},
    ),
    "a part that sees only itself": (
        OWN | {"allOf": [BASE | {"anyOf": [OWN], "unevaluatedProperties": False}]},
        None,
    ),
    "a described reference": ({"description": "A.", "allOf": [ref("Base")]}, None),
    "a type that extends itself": (
        struct({"next": OWN | {"$ref": "#"}}, []),
        struct({"next": OWN | {"allOf": [{"$ref": "#"}]}}, []),
    ),
    "a variant": (
        {"oneOf": [OWN | ref("Base")]},
        {"oneOf": [OWN | {"allOf": [ref("Base")]}]},
    ),
    "any value": (
        {"items": {"title": "A"}},
        {"items": {"title": "A", "type": EVERY_TYPE}},
    ),
    "properties beside a union": (
        OWN | {"oneOf": [BASE, ref("Closed")]},
        {"oneOf": [BOTH, OWN | {"allOf": [ref("Closed")]}]},
    ),
    "a negation": (
        OWN | {"not": BASE},
        OWN | {"dependentSchemas": {"b": {"not": BASE}}},
    ),
    "a condition": (BASE | CONDITION, BASE | {"dependentSchemas": {"a": CONDITION}}),
    "a condition with no required key": ({"type": "object"} | CONDITION, None),
    "an open enum": (
        {"anyOf": [{"const": "on", "description": "Running."}, TEXT]},
        TEXT | {"description": 'Known values:\n\n- `"on"`: Running.'},
    ),
    "a closed tuple": (
        {"prefixItems": [TEXT], "items": False},
        {"prefixItems": [TEXT], "maxItems": 1},
    ),
    "a pointer to a property": (
        {"items": {"$ref": "#/$defs/Base/properties/a"}},
        {"items": TEXT},
    ),
}


def document(schema, **definitions):
    return {"title": "Root"} | schema | {"$defs": definitions}


def restored(plain, overlay):
    patches = {k: v["patch"] for k, v in (overlay or {}).items() if k != "$comment"}
    return Patches("schema", "overlay", patches).apply(json.loads(json.dumps(plain)))


@pytest.mark.parametrize(("written", "expected"), REWRITES.values(), ids=REWRITES)
def test_rewrites(written, expected):
    source = document(written, Base=BASE, Closed=CLOSED)
    plain, overlay = plain_document(source)
    assert plain == document(expected or written, Base=BASE, Closed=CLOSED)
    assert (overlay is None) == (expected is None)
    assert restored(plain, overlay) == source


def test_a_pointer_to_a_struct_gets_a_definition():
    inner = struct({"again": {"$ref": "#/properties/inner"}}, [])
    source = document(struct({"inner": inner}), RootInnerPart=TEXT)
    plain, overlay = plain_document(source)
    expected = struct({"again": ref("RootInnerPartPart")}, [])
    assert plain["$defs"] == {"RootInnerPart": TEXT, "RootInnerPartPart": expected}
    assert restored(plain, overlay) == source


KEYS = "abc"
SCALARS = [None, True, 0, 1, 2.5, "", "x", "yy"]
LEAVES = [
    *(True, False, {}, TEXT, INTEGER, {"type": "number"}, {"type": ["string", "null"]}),
    *({"const": "x"}, {"const": None}, {"const": 1}, {"const": True}),
    *({"description": "Any value."}, INTEGER | {"minimum": 1}, OWN, BASE),
    *({"enum": ["x", 1]}, {"minimum": 1}, {"minimum": 2}, {"maxLength": 1}),
]


def random_schema(rng, levels, references):
    """Return a schema that is rich in the keywords which act on each other."""
    if not levels:
        return rng.choice(LEAVES + [{"$ref": target} for target in references])

    def child():
        return random_schema(rng, rng.randrange(levels), references)

    def part():
        return random_schema(rng, levels - 1, references)

    def keys():
        return rng.sample(KEYS, rng.randint(1, 2))

    chances = {
        "type": (0.6, lambda: rng.choice(["object"] * 4 + [["object", "array"]])),
        "properties": (0.7, lambda: {key: child() for key in keys()}),
        "required": (0.4, lambda: keys()[:1]),
        "additionalProperties": (0.25, child),
        "unevaluatedProperties": (0.2, child),
        "patternProperties": (0.1, lambda: {rng.choice(["a", "[bc]"]): child()}),
        "dependentSchemas": (0.1, lambda: {rng.choice(KEYS): part()}),
        "$ref": (0.4 if references else 0, lambda: rng.choice(references)),
        "allOf": (0.35, lambda: [part() for _ in keys()]),
        "anyOf": (0.15, lambda: [child(), child(), child()]),
        "oneOf": (0.15, lambda: [part(), part()]),
        "not": (0.1, child),
        "prefixItems": (0.15, lambda: [child() for _ in keys()]),
        **dict.fromkeys(["if", "then", "else"], (0.25, child)),
        **dict.fromkeys(["items", "unevaluatedItems"], (0.1, child)),
        "maxItems": (0.1, lambda: rng.randrange(3)),
    }
    return {key: make() for key, (odds, make) in chances.items() if rng.random() < odds}


def random_value(rng, levels):
    if not levels or rng.random() < 0.15:
        return rng.choice(SCALARS)
    keys = rng.sample(KEYS, rng.randrange(4))
    members = {key: random_value(rng, rng.randrange(levels)) for key in keys}
    return members if rng.random() < 0.8 else list(members.values())


@pytest.mark.parametrize(
    "seeds",
    [
        range(60),
        pytest.param(range(60, 1500), marks=[pytest.mark.slow, pytest.mark.exhaustive]),
    ],
)
def test_random_schemas_keep_their_meaning(seeds):
    verdicts = []
    for seed in seeds:
        rng = Random(seed)
        first = random_schema(rng, 1, [])
        targets = ["#/$defs/A"]
        targets += [f"#/$defs/A/properties/{k}" for k in first.get("properties", ())][
            :1
        ]
        second = random_schema(rng, 1, targets)
        source = document(
            random_schema(rng, 2, [*targets, "#/$defs/B"]), A=first, B=second
        )
        plain, overlay = plain_document(source)
        assert canonical(restored(plain, overlay)) == canonical(source), seed
        before, after = Draft202012Validator(source), Draft202012Validator(plain)
        for value in (random_value(rng, 2) for _ in range(30 if overlay else 0)):
            verdicts.append(before.is_valid(value))
            assert after.is_valid(value) == verdicts[-1], (seed, value)
    assert min(map(verdicts.count, (True, False))) > 2 * len(seeds)
