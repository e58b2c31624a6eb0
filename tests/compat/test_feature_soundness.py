"""The random soundness test, on schemas that have serde's attributes."""

import copy
import json
import os
from random import Random

import pytest

from serdewire.errors import SerdewireError
from serdewire.runtime import EncodeError
from serdewire.samples import trees
from tests.compat.test_serde_features import SMALL, library, serde
from tests.compat.test_soundness import emitted, takes
from tests.support import BYTE, MAYBE_TEXT, TEXT, root, struct

LIBRARY_TYPES = (
    *("uuid::Uuid", "chrono::NaiveDate", "chrono::DateTime<Utc>", "jiff::Timestamp"),
    *("rust_decimal::Decimal", "Base64", "Base64<UrlSafe>", "DisplayFromStr<u8>"),
    *("DisplayFromStr<i16>", "DisplayFromStr<f32>"),
)
SCALARS = [
    *(TEXT, MAYBE_TEXT, BYTE, SMALL, {}, TEXT | {"format": "date"}),
    *(SMALL | {"not": {"const": 0}}, BYTE | {"minimum": 1}, TEXT | {"maxLength": 9}),
    *({"enum": ["a", "b"]}, {"enum": ["a", "o"]}, {"enum": [1, 2]}),
    serde({"enum": ["a", "o"]}, other="o"),
    serde({"enum": [1, 3]}, other=3),
    serde({"enum": ["a", "c"]}, alias={"c": ["b"]}),
    serde({}, **{"with": "serde_json::value::RawValue"}),
    serde(
        struct(
            {"secs": BYTE | {"format": "uint64"}, "nanos": BYTE | {"format": "uint32"}}
        ),
        **{"with": "std::time::Duration"},
    ),
    *map(library, LIBRARY_TYPES),
]
MAP_KEYS = [
    {},
    {"x-serde": {"keys": "uuid"}},
    {"x-serde": {"keys": "uint8"}},
    *(
        serde({"propertyNames": {"enum": list(keys)}}, collection="HashMap")
        for keys in ("ab", "abc")
    ),
]


def random_property(rng, key, levels):
    schema = random_schema(rng, levels)
    keys = rng.choice(
        [
            *({}, {}, {"skip_serializing": True}, {"skip_deserializing": True}),
            {"dynamic_default": True},
            {"rename": {"serialize": key.upper(), "deserialize": key}},
            {"rename": {"serialize": key, "deserialize": key.upper()}},
        ]
    )
    return rng.choice(
        [
            *[serde(schema, **schema.get("x-serde", {}), **keys)] * 5,
            serde(MAYBE_TEXT, double_option=True),
            serde(BYTE, skip_serializing_if={"equals": rng.choice([0, 7])}),
        ]
    )


def random_schema(rng, levels):
    def record(**fixed):
        keys = rng.sample("abc", rng.randint(1, 2))
        properties = {key: random_property(rng, key, levels - 1) for key in keys}
        required = [
            key
            for key in keys
            if rng.random() < 0.5
            and "skip_serializing_if" not in properties[key]["x-serde"]
        ]
        rest = rng.choice([{}, {"additionalProperties": rng.choice([False, BYTE])}])
        return struct(fixed | properties, [*fixed, *required], **rest)

    def flattened():
        properties = {key: random_schema(rng, 0) for key in "ab"}
        group = {"properties": ["a", "b"], "required": rng.sample("ab", 1)}
        return serde(struct(properties, []), flatten_option=[group])

    def tagged():
        tags = rng.sample("xyz", 2)
        variants = [
            *(record(t={"const": t}) for t in tags),
            struct({"t": {"const": "o"}}),
        ]
        names = rng.choice([{}, {"other": "o"}, {"alias": {tags[0]: ["w"]}}])
        return serde({"oneOf": variants}, **names)

    def inner():
        return random_schema(rng, levels - 1)

    makers = [
        *(record, record, flattened, tagged),
        lambda: {"type": "array", "items": inner()}
        | rng.choice(
            [{}, {"uniqueItems": True}, {"x-serde": {"collection": "HashSet"}}]
        ),
        lambda: {"type": "object", "additionalProperties": inner()}
        | rng.choice(MAP_KEYS),
        lambda: {"anyOf": [inner(), inner()]},
    ]
    is_nested = levels > 0 and rng.random() < 0.8
    return copy.deepcopy(rng.choice(makers)() if is_nested else rng.choice(SCALARS))


def schemas_in(schema):
    for path, node in list(trees.nodes(schema)):
        is_schema = path[-1:] != ("properties",) and "x-serde" not in path
        if (
            isinstance(node, dict)
            and is_schema
            and {"not", "secs", "nanos"}.isdisjoint(path)
        ):
            yield path, node


def mutated(rng, schema):
    schema = copy.deepcopy(schema)
    path, node = rng.choice(list(schemas_in(schema)))
    roll = rng.random()
    if path[-2:] == ("properties", "t"):
        node["const"] = rng.choice("wv")
    elif node.get("x-serde") and roll < 0.3:
        node["x-serde"].popitem()
    elif "properties" in node and roll < 0.6:
        node["required"] = sorted(
            {*node["required"]} ^ {rng.choice([*node["properties"]])}
        )
    else:
        node.clear()
        is_property = path[-2:-1] == ("properties",)
        levels = int(roll > 0.8)
        node |= (
            random_property(rng, path[-1], levels)
            if is_property
            else random_schema(rng, levels)
        )
    return schema


def as_rust(schema, side):
    """Return a schema with no one-way field, of what Rust serializes or deserializes."""
    schema = copy.deepcopy(schema)
    for _, node in schemas_in(schema):
        for key, member in list(node.get("properties", {}).items()):
            keys = member.get("x-serde", {})
            skipped = [
                s for s in ("serializ", "deserializ") if keys.pop(f"skip_{s}ing", 0)
            ]
            names = keys.pop("rename", {})
            name = names.get(side, key)
            required = {*node["required"]} - {key}
            del node["properties"][key]
            if side == "serialize":  # The flattened map never holds a field's name.
                node["properties"] |= dict.fromkeys([key, *names.values()], False)
            if side[:-1] not in skipped:
                node["properties"][name] = member
                is_always_written = skipped == ["deserializ"]
                required |= (
                    {name} if key in node["required"] or is_always_written else set()
                )
            node["required"] = sorted(required)
    return schema


def encodable(codecs, rng):
    try:
        yield from emitted(codecs, rng)
    except EncodeError:
        return  # Python cannot send a required write-only field that it has not read.


@pytest.mark.parametrize("seed", range(int(os.environ.get("SOUNDNESS_PAIRS", 60))))
def test_safe_means_safe(findings, compiled, seed):
    rng = Random(seed)
    rich_types = seed % 2 == 0
    while True:
        old = random_schema(rng, 2)
        old, new = root(old), root(mutated(rng, old))
        try:
            sides = [
                [
                    compiled(view, rich_types=rich_types)
                    for view in (s, as_rust(s, "serialize"), as_rust(s, "deserialize"))
                ]
                for s in (old, new)
            ]
            break
        except SerdewireError:
            continue  # The mutation left an annotation that no longer applies.
    found = findings(old, new, rich_types=rich_types)
    for direction, (ours, theirs) in (("backward", sides), ("forward", sides[::-1])):
        channels = (ours[1], theirs[0]), (ours[0], theirs[2])
        alarms = [
            f
            for f in found
            if f.direction == direction and f.kind in ("wire", "undecided")
        ]
        for finding in alarms:
            text = json.dumps(finding.witness)
            assert finding.rule != "sample-refused", (old, new, finding)
            assert finding.kind == "undecided" or any(
                takes(writer, text) and not takes(reader, text)
                for writer, reader in channels
            ), (old, new, finding)
        for writer, reader in () if alarms else channels:
            for text in encodable(writer, rng):
                assert takes(reader, text), (old, new, direction, text)
