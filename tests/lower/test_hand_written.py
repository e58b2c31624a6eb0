"""``hand_written`` and ``only``: the types stay, unions lose nothing, samples hold back."""

import json
from random import Random

import pytest

from serdewire.emit import models
from serdewire.errors import SerdewireError
from serdewire.runtime import DecodeError, native_table
from serdewire.samples.fixtures import Fixtures
from serdewire.samples.mutations import mutate
from serdewire.samples.probes import Probes
from serdewire.samples.routes import routes
from serdewire.samples.trees import GONE, get
from tests.support import (
    BYTE,
    MAYBE_TEXT,
    SERVICES,
    TEXT,
    ZOO,
    read_json,
    ref,
    root,
    struct,
)

NULL = {"type": "null"}
WORDS = {"type": "array", "items": TEXT}
ANY_MAP = {"type": "object", "additionalProperties": True}


def serde(schema, **keys):
    return schema | {"x-serde": schema.get("x-serde", {}) | keys}


def by_hand(schema, *examples):
    given = {"examples": list(examples)} if examples else {}
    return serde(schema | given, hand_written=True)


def either(*branches):
    return {"anyOf": list(branches)}


def written(codecs, value, name="Root"):
    return codecs[name].to_json(codecs[name].from_json(json.dumps(value)))


def marked(schema, chance, rng):
    """Return a schema in which some of the subschemas are hand-written."""
    if not isinstance(schema, dict):
        return schema
    out = dict(schema)
    for key, inner in schema.items():
        if key in ("properties", "$defs", "definitions"):
            out[key] = {name: marked(s, chance, rng) for name, s in inner.items()}
        elif key in ("anyOf", "oneOf", "allOf", "prefixItems"):
            out[key] = [marked(s, chance, rng) for s in inner]
        elif key in ("items", "additionalProperties", "propertyNames"):
            out[key] = marked(inner, chance, rng)
    return by_hand(out) if rng.random() < chance else out


@pytest.mark.parametrize("chance", [0.3, 1])
@pytest.mark.parametrize("rich_types", [False, True])
@pytest.mark.parametrize(
    "path",
    [SERVICES / "services.json", ZOO / "schemas/serialize.json"],
    ids=["services", "zoo"],
)
def test_no_name_annotation_or_output_changes(compiled, path, rich_types, chance):
    plain = compiled(read_json(path), rich_types=rich_types)
    other = compiled(marked(read_json(path), chance, Random(1)), rich_types=rich_types)
    assert models.schemas(other.catalog) == models.schemas(plain.catalog)
    assert other.catalog.python == plain.catalog.python
    assert other.catalog.newtypes == plain.catalog.newtypes
    fixtures = Fixtures(other.catalog)
    for name in other.catalog.names:
        valid = [c.output for c in fixtures.of(name, other[name]) if c.output]
        assert valid, name
        for text in valid:
            again = plain[name].to_json(plain[name].from_json(text))
            assert json.loads(again) == json.loads(text)


def test_the_native_core_serves_what_it_would_without_the_key(compiled):
    fields = {
        "id": by_hand(either(BYTE, TEXT, struct({"n": BYTE})), 5),
        "note": by_hand(MAYBE_TEXT, "a"),
        "ok": by_hand({"type": "boolean", "const": True}),
        "raw": by_hand({}),
    }
    shape = compiled(root(by_hand(struct(fields)))).shape("Root")
    _, _, nodes, *_ = native_table.describe(shape, lambda *_: None)
    assert "python" not in [node[0] for node in nodes]


def test_any_json_goes_through_untouched(compiled):
    codecs = compiled(root(struct({"a": by_hand({}), "b": {}})))
    value = {"z": 2**70, "a": 1}
    assert written(codecs, {"a": value, "b": value}) == (
        f'{{"a":{{"z":{2**70},"a":1}},"b":{{"a":1,"z":1.1805916207174113e+21}}}}'
    )


def test_a_tag_that_must_be_true_refuses_false(compiled):
    true = by_hand({"type": "boolean", "const": True})
    codecs = compiled(root(struct({"ok": ref("True")}), **{"True": true}))
    assert written(codecs, {"ok": True}) == '{"ok":true}'
    with pytest.raises(DecodeError):
        written(codecs, {"ok": False})


VARIANTS = {
    "Empty": struct({}),
    "Loose": struct({"rest": ANY_MAP}),
    "Run": struct(
        {
            "code": serde(TEXT, alias=["source"]),
            "tries": serde(BYTE | {"default": 3}, skip_serializing_if="default"),
            "note": serde(MAYBE_TEXT, skip_serializing_if="none"),
        },
        ["code"],
    ),
    "Small": struct({"rest": struct({"a": BYTE})}),
    "Large": struct({"rest": struct({"a": BYTE, "b": BYTE})}),
    "Few": struct({"all": {"type": "array", "items": either(ref("Empty"), TEXT)}}),
    "Many": struct({"all": {"type": "array", "items": ref("Run")}}),
}


@pytest.mark.parametrize("mark", [{"hand_written": True}, {"only": "written"}])
@pytest.mark.parametrize(
    "value, variant",
    [
        ({}, "Empty"),
        ({"code": "x"}, "Run"),
        ({"source": "x", "tries": 3, "note": None}, "Run"),
        ({"code": "x", "new": 1}, "Run"),
        ({"rest": {"a": 1}}, "Small"),
        ({"rest": {"a": 1, "b": 2}}, "Large"),
        ({"rest": {"a": 1, "b": 2, "c": 3}}, "Loose"),
        ({"all": [{}, "a"]}, "Few"),
        ({"all": [{"code": "x"}]}, "Many"),
    ],
)
def test_a_union_takes_the_variant_that_loses_least(compiled, mark, value, variant):
    union = either(*map(ref, VARIANTS))
    codec = compiled(root(serde(union, **mark), **VARIANTS))["Root"]
    assert type(codec.from_dict(value)).__name__ == variant


def test_a_derived_union_still_takes_the_first_variant(compiled):
    codec = compiled(root(either(*map(ref, VARIANTS)), **VARIANTS))["Root"]
    assert type(codec.from_dict({"code": "x"})).__name__ == "Empty"


def test_a_package_chooses_as_the_tools_do(bindings):
    content = either(ref("Empty"), {}, ref("Run"))
    wire = bindings(root(serde(struct({"a": content}), only="written"), **VARIANTS))
    assert wire.Root.from_dict({"a": {"code": "x", "tries": 3}}).a == wire.Run(code="x")
    assert wire.Root.from_dict({"a": {"code": "x", "b": 1}}).a == {"code": "x", "b": 1}


FORMS = by_hand(
    either(
        serde(BYTE, only="read"),
        TEXT,
        serde(WORDS, only="written"),
        serde(NULL, only="written"),
    )
)


@pytest.mark.parametrize("value", [5, "5", ["a"], None])
def test_each_form_is_written_back(compiled, value):
    assert json.loads(written(compiled(root(FORMS)), value)) == value


def test_samples_prefer_the_forms_that_rust_reads(compiled):
    catalog = compiled(root(struct({"a": FORMS}))).catalog
    values, shape, rng = Probes(catalog).values, catalog["Root"].shape, Random(0)
    samples = [values.smallest(shape), *(values.random(shape, rng) for _ in range(50))]
    assert {type(sample["a"]) for sample in samples} == {int, str}


def test_what_rust_writes_and_cannot_read_is_converted(compiled):
    null = serde(NULL, deserialize_with={"into": "hello"}, only="written")
    codecs = compiled(root(struct({"a": by_hand(either(TEXT, null), "hi")})))
    assert written(codecs, {"a": None}) == '{"a":"hello"}'


def test_only_must_stand_on_a_definition_or_a_branch(compiled):
    with pytest.raises(SerdewireError, match="x-serde only does nothing here"):
        compiled(root(struct({"a": serde(TEXT, only="read")})))


POINT = struct({"x": BYTE, "y": ref("Far")})
KNOWN = [
    (by_hand(BYTE, 3, 9), [3, 9]),
    (by_hand(MAYBE_TEXT, "a"), ["a", None]),
    (by_hand({}, {"k": [1]}), [{"k": [1]}]),
    (by_hand(POINT, {"x": 1, "y": 2}), [{"x": 1, "y": 2}]),
    (by_hand(ref("Far"), 4), [4]),
    (by_hand({"enum": ["a", "b"]}), ["a", "b"]),
    (by_hand(either({"const": "a"}, serde({"const": "b"}, only="written"))), ["a"]),
    (by_hand(either({"const": "all"}, WORDS), ["x"]), ["all", ["x"]]),
    (either(by_hand(BYTE, 3), NULL), [3, None]),
]


@pytest.mark.parametrize("is_named", [False, True])
@pytest.mark.parametrize("schema, known", KNOWN)
def test_samples_hold_only_examples_and_constants(compiled, schema, known, is_named):
    holder = struct({"a": ref("Place") if is_named else schema, "b": BYTE})
    codecs = compiled(root(holder, Place=schema, Far=BYTE))
    probes, shape, rng = Probes(codecs.catalog), codecs.catalog["Root"].shape, Random(0)
    samples = [p.value for p in probes.of("Root") if p.kind != "repeated"]
    samples += [probes.values.random(shape, rng) for _ in range(20)]
    changed = (mutate(probes.sites, shape, samples[-1], rng) for _ in range(100))
    samples += [value for kind, value in changed if kind != "mistyped"]
    fixtures = Fixtures(codecs.catalog).of("Root", codecs["Root"])
    samples += [json.loads(case.output) for case in fixtures if case.output]
    found = [get(sample, ("a",)) for sample in samples]
    assert {json.dumps(v) for v in found if v is not GONE} == set(
        map(json.dumps, known)
    )
    assert codecs.catalog["Far"].shape not in routes(probes.values, ["Root"], 1)


def test_a_merged_object_is_hand_written_and_has_no_examples(compiled):
    part = by_hand(struct({"x": BYTE}), {"x": 1})
    merged = struct({"y": BYTE}) | ref("Part")
    codecs = compiled(root(struct({"a": merged}, []), Part=part))
    probes, shape = Probes(codecs.catalog), codecs.catalog["Root"].shape
    full = probes.values.full(shape)
    assert full == {"a": {"y": 7, "x": 7}}
    assert [site.path for site in probes.sites.untried(shape, full)] == [("a",)]
    assert not list(probes.sites.untried(shape, {}))


def test_a_type_that_rust_never_reads_gets_no_warning_about_reading(compiled):
    wide = {"type": "integer", "format": "uint128"}
    schema = struct({"a": either(wide, WORDS)})
    assert "cannot read it back" in compiled(root(schema)).catalog.notices[0].message
    assert not compiled(root(serde(schema, only="written"))).catalog.notices
