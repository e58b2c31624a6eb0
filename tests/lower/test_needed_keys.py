"""Keys that Rust leaves out by a skip rule, and yet cannot read without."""

import json

import pytest

from serdewire import ir
from serdewire.runtime import DecodeError
from serdewire.table import Codecs
from tests.lower.test_hand_written import WORDS, serde, written
from tests.support import BYTE, MAYBE_TEXT, ref, root, struct

SKIPPED = [
    (MAYBE_TEXT, "none", None),
    ({}, "none", None),
    (WORDS, "empty", []),
    (BYTE, "default", 0),
    (BYTE, {"equals": 5}, 5),
    (MAYBE_TEXT, {"equals": "a"}, "a"),
]


def needed(schema, rule):
    return root(
        struct({"a": serde(schema, skip_serializing_if=rule, refuse_missing=True)})
    )


@pytest.mark.parametrize("schema, rule, value", SKIPPED)
def test_python_reads_the_absence_and_always_writes_the_key(
    compiled, schema, rule, value
):
    codecs = compiled(needed(schema, rule))
    assert json.loads(written(codecs, {})) == {"a": value}
    assert codecs["Root"].validate({}) == [] and not codecs.catalog.notices


@pytest.mark.parametrize("schema, rule, value", SKIPPED)
def test_rust_leaves_the_key_out_and_refuses_that(compiled, schema, rule, value):
    catalog = compiled(needed(schema, rule)).catalog
    assert written(Codecs(ir.views.as_rust_writes(catalog)), {"a": value}) == "{}"
    with pytest.raises(DecodeError, match="missing field"):
        written(Codecs(ir.views.as_rust_reads(catalog)), {})


@pytest.mark.parametrize("schema, rule, value", SKIPPED[:-1])
def test_a_type_that_only_serialises_keeps_its_skip_rule(compiled, schema, rule, value):
    holder = struct({"a": serde(schema, skip_serializing_if=rule)})
    codecs = compiled(root(serde(holder, only="written")))
    assert written(codecs, {}) == written(codecs, {"a": value}) == "{}"
    assert codecs["Root"].validate({}) == [] and not codecs.catalog.notices


def test_a_package_refuses_a_missing_key_whose_option_has_a_name(bindings):
    holder = struct({"a": serde(ref("Note"), refuse_missing=True)})
    wire = bindings(root(holder, Note=MAYBE_TEXT))
    with pytest.raises(wire.DecodeError, match="missing field"):
        wire.Root.from_json("{}")
