"""Verdicts on numbers, lists, formats, deep data and dynamic references."""

import json
import sys
from decimal import Decimal

import jsonschema
import pytest

from serdewire.runtime import keywords
from serdewire.runtime.formats import FORMATS
from serdewire.samples import numbers
from serdewire.table import Codecs
from tests.support import TEXT, read_json, ref, root, struct, write_json


def test_multiple_of_uses_the_decimal_as_written(engines):
    both = engines({"type": "number", "multipleOf": 0.01})
    assert all(both.accept(cents / 100) for cents in range(1500, 2500))
    assert both.accept(1e308) and both.accept(10**30 + 1)
    assert not any(map(both.accept, [19.995, 0.1 + 0.2, 1e-300]))


@pytest.mark.parametrize("step", [0.01, 0.1, 0.07, 2.5])
def test_samples_are_multiples(engines, step):
    for kind, near in (
        ("number", numbers.float_near),
        ("integer", numbers.integer_near),
    ):
        shape = engines({"type": kind, "multipleOf": step}).catalog["Root"].shape
        for wish in (1, 3, 19.99, -123456.789, 1e18):
            sample = near(shape, wish if kind == "number" else int(wish))
            assert Decimal(repr(sample)) % Decimal(repr(step)) == 0


def test_big_integers_are_not_rounded(engines):
    assert not engines({"maximum": 2**100}).accept(2**100 + 1)
    assert not engines({"not": {"const": 2**64}}).accept(2**64)
    assert not engines({"multipleOf": 2}).accept(2**53 + 1)


def test_unique_items_looks_at_each_item_once(engines, monkeypatch):
    both, seen, canonical = engines({"uniqueItems": True}), [], keywords._canonical
    assert both.accept([1, True, "1", [1], [True], [[], 1], [[1]], {"1": 1}, 0, False])
    assert not both.accept([{"a": 1, "b": [0]}, 2, {"b": [-0.0], "a": 1.0}])
    monkeypatch.setattr(
        keywords, "_canonical", lambda v: seen.append(v) or canonical(v)
    )
    assert both.pure.violations("Root", [{"id": n} for n in range(2000)]) == []
    assert len(seen) == 2000


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("uri", "http://[::1]:80/a?b#c", "http://["),
        ("uri", "file:///a", "http://host:port/"),
        ("uri", "http://[v1.a]/", "a:b#c#d"),
        ("uri-reference", "./a:b", "2:b"),
        ("email", "a@[127.0.0.1]", "a@[127.0.0.256]"),
        ("email", '"a b"@[IPv6:::2]', "a@[::2]"),
        ("duration", "P3Y1M2D", "PT3H4S"),
        ("hostname", "xn--bcher-kva.example", "xn--a.example"),
        ("hostname", "xn--collegi-xma.example", "xn--ab-0ea.example"),
    ],
)
def test_formats(name, good, bad):
    assert FORMATS[name](good) and not FORMATS[name](bad)


LIST = {"type": "array", "items": ref("Tree")}
LEAF = {"type": "integer"}


@pytest.mark.parametrize(
    "tree",
    [
        {"oneOf": [LEAF, {"allOf": [LIST], "unevaluatedItems": False}]},
        {"if": {"type": "array"}, "then": LIST, "else": LEAF},
        {"not": {"not": {"anyOf": [LEAF, LIST]}}},
    ],
)
def test_the_deepest_data_leaves_the_recursion_limit_alone(engines, monkeypatch, tree):
    both = engines(root(ref("Tree"), Tree=tree))
    good, bad = (json.loads("[1," * 127 + leaf + "]" * 127) for leaf in ("1", "null"))
    monkeypatch.delattr(sys, "setrecursionlimit")
    assert both.accept(good)
    [violation] = both.violations(bad)
    assert violation.path == ("" if "not" in tree else "/1" * 127)
    assert "could not check" not in violation.message


def extended_tree(anchor, reference, **head):
    kids = {"type": "array", "items": reference}
    base = struct({"kids": kids, "size": struct({"n": LEAF})}, [])
    own = {"$id": "urn:x:root", "$ref": "urn:x:base", "properties": {"tint": TEXT}}
    return root(head | own | anchor, Base=base | anchor | {"$id": "urn:x:base"})


DYNAMIC = extended_tree({"$dynamicAnchor": "node"}, {"$dynamicRef": "#node"})
RECURSIVE = extended_tree(
    {"$recursiveAnchor": True},
    {"$recursiveRef": "#"},
    **{"$schema": "https://json-schema.org/draft/2019-09/schema"},
)


@pytest.mark.parametrize("schema", [DYNAMIC, RECURSIVE])
def test_a_dynamic_reference_reaches_the_extending_schema(engines, schema):
    both, wrong = engines(schema), {"kids": [{"tint": 1}]}
    assert [violation.path for violation in both.violations(wrong)] == ["/kids/0/tint"]
    assert both.accept(wrong, "Base")
    codec, tree = Codecs(both.catalog)["Root"], {"kids": [{"tint": "b"}]}
    assert codec.to_dict(codec.from_dict(tree))["kids"][0]["tint"] == "b"
    assert set(both.catalog.declarations) == {"Root", "Base", "BaseSize", "RootBase"}


def test_an_export_keeps_the_dynamic_target(cli, here):
    write_json(here / "s.json", DYNAMIC)
    assert cli("export", "s.json", "--out", "out").status == 0
    [path] = (here / "out/schemas").glob("Root*.json")
    oracle = jsonschema.Draft202012Validator(read_json(path))
    assert oracle.is_valid({"kids": [{"tint": "b"}]})
    assert not oracle.is_valid({"kids": [{"tint": 1}]})


def test_a_dynamic_reference_with_one_target_is_a_plain_one(engines):
    def prints(keyword):
        tree = struct({"next": {keyword: "#node"}}, []) | {"$dynamicAnchor": "node"}
        return engines(root(struct({"a": ref("Tree")}), Tree=tree)).catalog.fingerprints

    assert prints("$dynamicRef") == prints("$ref")


def test_both_kinds_of_reference_in_one_schema_count(engines):
    schema = ref("A") | {"$dynamicRef": "#/$defs/B"}
    both = engines(root(schema, A=LEAF | {"minimum": 1}, B=LEAF | {"maximum": 1}))
    assert [both.accept(number) for number in (0, 1, 2)] == [False, True, False]
