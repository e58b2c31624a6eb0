"""Random pairs of schemas that differ in one of the keys of ``x-serde``."""

from serdewire import ir
from serdewire.samples import trees
from tests.compat.test_conversions import YEAR_AND_DAY
from tests.compat.test_serde_features import LIST, SMALL, library, serde
from tests.support import BYTE, MAYBE_TEXT, TEXT, struct

DURATION = struct(
    {"secs": BYTE | {"format": "uint64"}, "nanos": BYTE | {"format": "uint32"}}
)
PLAIN = [
    *(TEXT, MAYBE_TEXT, BYTE, SMALL, {}, TEXT | {"format": "date"}),
    *(SMALL | {"not": {"const": 0}}, BYTE | {"minimum": 1}, TEXT | {"maxLength": 9}),
    *({"enum": ["a", "b"]}, {"enum": ["a", "o"]}, {"enum": [1, 2]}, {"type": "number"}),
]


def plain(rng):
    return rng.choice(PLAIN)


def record(rng, **fixed):
    properties = {key: plain(rng) for key in rng.sample("abc", rng.randint(1, 2))}
    required = [key for key in properties if rng.random() < 0.5]
    rest = rng.choice([{}, {"additionalProperties": rng.choice([False, BYTE])}])
    return struct(fixed | properties, [*fixed, *required], **rest)


def holding(rng, member, is_required=None):
    """Return a struct that has the property "a", and perhaps others."""
    schema = record(rng)
    schema["properties"]["a"] = member
    if is_required is None:
        is_required = rng.random() < 0.5
    others = [key for key in schema["required"] if key != "a"]
    return schema | {"required": ["a", *others] if is_required else others}


def tagged(rng):
    variants = [record(rng, t={"const": tag}) for tag in "xy"]
    return {"oneOf": [*variants, struct({"t": {"const": "o"}})]}


def open_struct(rng):
    return record(rng) | {"additionalProperties": rng.choice([True, BYTE])}


def map_of(rng):
    return {"type": "object", "additionalProperties": plain(rng)}


def short_tuple(rng, **keys):
    items = [TEXT, serde(BYTE, default=rng.choice([0, 7]), **keys)]
    return {"type": "array", "prefixItems": items, "minItems": 1, "maxItems": 2}


def library_type(rng, kind=None):
    kinds = sorted({info.kind for info in ir.LIBRARY_TYPES.values()})
    kind = kind or rng.choice(kinds)
    name = rng.choice([n for n, info in ir.LIBRARY_TYPES.items() if info.kind == kind])
    base = {"Duration": DURATION, "RawValue": {}}.get(kind)
    return library(name) if base is None else serde(base, **{"with": name})


def skip_rule(rng):
    members = [
        serde(MAYBE_TEXT, skip_serializing_if="none"),
        serde(LIST | {"default": []}, skip_serializing_if="empty"),
        serde(BYTE | {"default": 7}, skip_serializing_if="default"),
        serde(BYTE | {"default": 7}, skip_serializing_if={"equals": 0}),
    ]
    in_tuple = short_tuple(rng, skip_serializing_if="default")
    return rng.choice([in_tuple, *(holding(rng, m, False) for m in members)])


def split_name(rng):
    names = dict(zip(("serialize", "deserialize"), rng.sample("aA", 2), strict=True))
    return holding(rng, serde(plain(rng), rename=names))


def flattened_option(rng):
    group = {"properties": ["a", "b"], "required": rng.sample("ab", rng.randint(1, 2))}
    return serde(struct({"a": plain(rng), "b": plain(rng)}, []), flatten_option=[group])


def short_form(rng):
    forms = [
        serde({"const": "a"}, deserialize_with={"into": {"a": "text"}}),
        serde(TEXT, deserialize_with={"into": {"a": ""}, "at": "/a"}),
    ]
    renamed = {"anyOf": [TEXT, serde({"const": "b"}, deserialize_with={"into": "a"})]}
    as_number = serde(TEXT, deserialize_with={"into": 7, "at": ""})
    as_digits = serde(BYTE, deserialize_with={"into": "7", "at": ""})
    return rng.choice(
        [
            renamed,
            {"anyOf": [rng.choice([BYTE, SMALL]), as_number]},
            {"anyOf": [rng.choice([TEXT, TEXT | {"maxLength": 2}]), as_digits]},
            *({"anyOf": [struct({"a": TEXT}), form]} for form in forms),
        ]
    )


def adjacent(rng):
    variants = [struct({"t": {"const": tag}, "c": record(rng)}) for tag in "xy"]
    tagging = rng.choice(["internal", "adjacent"])
    return serde({"oneOf": [*variants, struct({"t": {"const": "o"}})]}, tagging=tagging)


def collection(rng):
    family = rng.choice(["BTree", "Index", "Hash", "Sorted"])
    pair = {"type": "array", "prefixItems": [BYTE, TEXT], "minItems": 2, "maxItems": 2}
    enum_keys = {"propertyNames": {"enum": list(rng.choice(["ab", "abc"]))}}
    maps = [map_of(rng), map_of(rng) | enum_keys, {"type": "array", "items": pair}]
    if rng.random() < 0.5:
        return serde(rng.choice(maps), collection=f"{family}Map")
    return serde({"type": "array", "items": plain(rng)}, collection=f"{family}Set")


def hand_written(rng):
    union = {"anyOf": [record(rng), rng.choice([plain, record])(rng)]}
    return serde(rng.choice([plain(rng), record(rng), union]), hand_written=True)


def one_way_form(rng):
    form = serde(
        rng.choice([BYTE, LIST, {"const": "a"}]), only=rng.choice(["read", "written"])
    )
    return serde({"anyOf": [record(rng), form]}, hand_written=True)


def property_with(members, is_required=None, **keys):
    return lambda rng: holding(rng, serde(rng.choice(members), **keys), is_required)


FEATURES = {
    "skip_serializing_if": skip_rule,
    "skip_serializing": property_with(PLAIN, skip_serializing=True),
    "skip_deserializing": property_with(PLAIN, skip_deserializing=True),
    "double_option": property_with([MAYBE_TEXT], False, double_option=True),
    "dynamic_default": property_with(PLAIN, False, dynamic_default=True),
    "refuse_missing": property_with([MAYBE_TEXT], True, refuse_missing=True),
    "name": property_with(PLAIN, name="renamed"),
    "from_str": lambda rng: serde(TEXT | {"examples": ["a"]}, from_str=True),
    "alias": lambda rng: rng.choice(
        [
            serde({"enum": ["a", "c"]}, alias={"c": ["b"]}),
            serde(tagged(rng), alias={"x": ["w"]}),
            holding(rng, serde(plain(rng), alias=["d"])),
        ]
    ),
    "rename": split_name,
    "other": lambda rng: rng.choice(
        [
            serde({"enum": ["a", "o"]}, other="o"),
            serde({"enum": [1, 3]}, other=3),
            serde(tagged(rng), other="o"),
        ]
    ),
    "flatten": lambda rng: serde(
        open_struct(rng),
        flatten=rng.choice([{"after": ""}, *({"prefix": p} for p in ("a", "x", "x-"))]),
    ),
    "flatten_option": flattened_option,
    "collection": collection,
    "with": library_type,
    "deserialize_with": short_form,
    "try_from": lambda rng: rng.choice(
        [
            serde(LIST, try_from={"chunks": rng.choice([2, 3])}),
            serde(TEXT, try_from={"except": [rng.choice(["", "a"])]}),
            serde(YEAR_AND_DAY, try_from="time::Date"),
        ]
    ),
    "default": lambda rng: rng.choice(
        [short_tuple(rng), holding(rng, serde(BYTE, default=rng.choice([0, 7])), False)]
    ),
    "order": lambda rng: serde(struct({"a": plain(rng), "b": TEXT}), order=["b", "a"]),
    "unknown_keys": lambda rng: serde(
        rng.choice([struct({"a": TEXT}), open_struct(rng)]),
        unknown_keys=rng.choice(["keep", "ignore"]),
    ),
    "keys": lambda rng: serde(map_of(rng), keys=rng.choice(["uuid", "uint8", "int16"])),
    "tagging": adjacent,
    "hand_written": hand_written,
    "only": one_way_form,
    "parameters": lambda rng: serde(record(rng), parameters=["T"])
    | {"$defs": {"T": {}}},
    "instance_of": lambda rng: serde(record(rng), instance_of=rng.choice("AB")),
    "constants": lambda rng: serde(BYTE, constants={"A": {"const": rng.randint(0, 2)}}),
    "flags": lambda rng: serde(rng.choice([BYTE, TEXT]), flags=True),
    "patch_body": lambda rng: serde(record(rng), patch_body=True),
    "version": lambda rng: serde(record(rng), version=rng.choice(["1.0.0", "2.0.0"])),
}
"""For each key of x-serde, a function that makes a random schema with that key."""


def schemas_in(schema):
    for path, node in list(trees.nodes(schema)):
        is_schema = path[-1:] != ("properties",) and "x-serde" not in path
        is_fixed = not {"not", "secs", "nanos", "propertyNames"}.isdisjoint(path)
        if isinstance(node, dict) and is_schema and not is_fixed:
            yield path, node


def values_of(key, schema):
    annotations = (node.get("x-serde", {}) for _, node in schemas_in(schema))
    return [found[key] for found in annotations if key in found]


def unshared(schema):
    """Return a copy in which no two places hold the same object."""
    if isinstance(schema, dict):
        return {key: unshared(value) for key, value in schema.items()}
    return list(map(unshared, schema)) if isinstance(schema, list) else schema


def anything(rng):
    return rng.choice([plain, plain, record, rng.choice([*FEATURES.values()])])(rng)


def without(key, schema):
    schema = unshared(schema)
    for _, node in schemas_in(schema):
        node.get("x-serde", {}).pop(key, None)
    return schema


def with_another_value(rng, key, schema):
    """Return a schema in which only the value of ``key`` is drawn again."""
    schema = unshared(schema)
    for _, node in schemas_in(schema):
        if key == "with" and key in node.get("x-serde", {}):
            kind = ir.LIBRARY_TYPES[node["x-serde"][key]].kind
            node |= library_type(rng, kind)
        elif key in node.get("x-serde", {}):
            node["x-serde"][key] = rng.choice(values_of(key, FEATURES[key](rng)))
    return schema


def mutated(rng, schema):
    schema = unshared(schema)
    path, node = rng.choice(list(schemas_in(schema)))
    if path[-2:] == ("properties", "t"):
        node["const"] = rng.choice("wv")
    elif "properties" in node and rng.random() < 0.6:
        toggled = rng.choice([*node["properties"]])
        node["required"] = sorted({*node["required"]} ^ {toggled})
    else:
        node.clear()
        node |= unshared(anything(rng))
    return schema


def random_pair(rng, key):
    """Return an old and a new schema, of which at least one has ``key``."""
    schema, other = FEATURES[key](rng), anything(rng)
    bare = without(key, schema)
    fallback = rng.choice([bare, other, {}])
    pair = rng.choice(
        [
            (schema, bare),
            (schema, with_another_value(rng, key, schema)),
            (schema, mutated(rng, schema)),
            (schema, other),
            ({"anyOf": [schema, fallback]}, fallback),
            ({"anyOf": [schema, fallback]}, {"anyOf": [fallback, schema]}),
        ]
    )
    neighbour = anything(rng)
    surround = rng.choice(
        [
            lambda inner: inner,
            lambda inner: struct({"v": inner}),
            lambda inner: {"type": "array", "items": inner},
            lambda inner: {"type": "object", "additionalProperties": inner},
            lambda inner: {"anyOf": [inner, neighbour]},
            lambda inner: {"anyOf": [struct({"v": inner}), struct({"v": neighbour})]},
        ]
    )
    return [unshared(surround(side)) for side in rng.sample(pair, 2)]
