"""The promise of ``lossless``: a valid value decodes, and all of it is written back."""

import json
from random import Random

import jsonschema
import pytest

from serdewire.errors import SerdewireError
from serdewire.lower.catalogs import load_catalog
from serdewire.runtime import DecodeError
from serdewire.samples import trees
from serdewire.samples.values import Values
from serdewire.samples.walks import random_json
from serdewire.settings import Settings
from serdewire.table import Codecs
from tests.compat.test_soundness import random_schema
from tests.support import MAYBE_TEXT, REAL, TEXT, needs_shared, ref, root, struct
from tests.validator.test_suite import DRAFTS, groups

INTEGER, NUMBER = {"type": "integer"}, {"type": "number"}


def holds(written, given):
    """Tell whether ``written`` is ``given``, apart from keys that were added."""
    if isinstance(given, dict) and isinstance(written, dict):
        return all(k in written and holds(written[k], v) for k, v in given.items())
    if isinstance(given, list) and isinstance(written, list):
        return len(given) == len(written) and all(map(holds, written, given))
    return isinstance(given, bool) == isinstance(written, bool) and given == written


def is_kept(codec, value):
    try:
        return holds(
            json.loads(codec.to_json(codec.from_json(json.dumps(value)))), value
        )
    except DecodeError:
        return False


@pytest.mark.parametrize(
    ("schema", "text"),
    [
        (struct({"a": MAYBE_TEXT}, []), "{}"),
        (struct({"a": MAYBE_TEXT}, []), '{"a":null,"z":{"b":1,"a":2}}'),
        ({"type": "object"}, '{"a":36893488147419103233}'),
        (NUMBER | {"format": "float"}, "0.123456789"),
        (NUMBER, "9007199254740993"),
        (INTEGER, "-36893488147419103233"),
        ({"properties": {"a": TEXT}}, '"no object"'),
        (struct({}, patternProperties={"^n": INTEGER}), '{"n1":1,"other":"x"}'),
        (struct({}, **{"if": False, "then": struct({"a": TEXT})}), '{"a":1}'),
    ],
)
def test_text_comes_back_as_it_was(compiled, schema, text):
    codec = compiled(root(schema), lossless=True)["Root"]
    assert codec.to_json(codec.from_json(text)) == text


@pytest.mark.parametrize(
    ("schema", "text", "kind"),
    [
        ({}, '{"a":1,"a":2}', "repeated"),
        (NUMBER, "0.1234567890123456789012", "range"),
        (NUMBER, "9007199254740993.0", "range"),
        (NUMBER, "1e-400", "range"),
        (INTEGER, str(2**128), "range"),
        (INTEGER, "1e30", "type"),
    ],
)
def test_what_cannot_be_kept_is_refused(compiled, schema, text, kind):
    with pytest.raises(DecodeError) as caught:
        compiled(root(schema), lossless=True)["Root"].from_json(text)
    assert caught.value.kind == kind


def test_a_union_picks_the_variant_that_accounts_for_most(compiled):
    types = {"Empty": struct({"meta": TEXT}, []), "Prompt": struct({"prompt": TEXT})}
    schema = root({"anyOf": [ref("Empty"), ref("Prompt")]}, **types)
    codec = compiled(schema, lossless=True)["Root"]
    names = [
        type(codec.from_dict(v)).__name__ for v in ({"prompt": "hi"}, {"meta": ""})
    ]
    assert names == ["Prompt", "Empty"]


def test_conditional_fields_patterns_and_tails_are_typed(bindings):
    point = struct({"x": INTEGER})
    pair = {
        "type": "array",
        "prefixItems": [TEXT, ref("Point")],
        "minItems": 1,
        "maxItems": 2,
    }
    schema = struct(
        {"at": pair},
        patternProperties={"^p": ref("Point")},
        **{"if": {"required": ["zip"]}, "then": struct({"zip": TEXT})},
    )
    package = bindings(root(schema, Point=point), lossless=True, strict=True)
    value = package.Root.from_json('{"at":["a",{"x":1}],"zip":"80","p1":{"x":2},"q":3}')
    assert (value.at, value.zip) == (("a", package.Point(x=1)), "80")
    assert value.extra == {"p1": package.Point(x=2), "q": 3}


def with_unknown_keys(value, rng):
    if isinstance(value, dict):
        value = {key: with_unknown_keys(item, rng) for key, item in value.items()}
        return value | ({"added": random_json(rng)} if rng.random() < 0.3 else {})
    return (
        [with_unknown_keys(v, rng) for v in value] if isinstance(value, list) else value
    )


def lost_values(path, tries):
    """Return how many random values jsonschema took, and those of them that were not kept."""
    plain, codecs = load_catalog([path]), Codecs(
        load_catalog([path], Settings(lossless=True))
    )
    values, rng, lost, count = Values(plain), Random(0), [], 0
    for name in plain.names:
        oracle = jsonschema.Draft202012Validator(plain.bundle | ref(name))
        for _ in range(tries if values.sizes.has_value(plain[name].shape) else 0):
            value = json.loads(trees.to_text(values.random(plain[name].shape, rng)))
            if oracle.is_valid(value := with_unknown_keys(value, rng)):
                count += 1
                lost += [] if is_kept(codecs[name], value) else [(name, value)]
    return count, lost


def test_random_schemas_lose_nothing(here):
    rng = Random(1)
    schemas = {f"T{n}": random_schema(rng, 2) for n in range(60)}
    (here / "s.json").write_text(json.dumps(root(TEXT, **schemas)))
    count, lost = lost_values(here / "s.json", tries=15)
    assert lost == [] and count > 500


@pytest.mark.slow
@pytest.mark.parametrize("name", ["mcp-2025-06-18", "acp-1.7.0"])
@needs_shared
def test_real_protocols_lose_nothing(name):
    count, lost = lost_values(REAL / f"{name}.schema.json", tries=12)
    assert lost == [] and count > 900


@pytest.mark.slow
@needs_shared
@pytest.mark.parametrize("draft", DRAFTS)
def test_the_valid_instances_of_the_suite_lose_nothing(compiled, draft):
    lost, count = [], 0
    for file, group in groups(draft):
        schema = group["schema"] if isinstance(group["schema"], dict) else {}
        try:
            codecs = compiled(
                {"$schema": DRAFTS[draft]} | schema | {"title": "Root"}, lossless=True
            )
        except SerdewireError as error:
            assert "the network is never used" in str(error)
            continue
        for test in group["tests"] if "Root" in codecs.catalog.names else ():
            count += test["valid"]
            if test["valid"] and not is_kept(codecs["Root"], test["data"]):
                lost.append(f"{file.name}: {group['description']}: {test['data']}")
    assert lost == [] and count > 600
