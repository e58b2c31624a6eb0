"""Changes to hand-written places and one-way forms, which only Rust could judge."""

import pytest

from tests.lower.test_hand_written import NULL, WORDS, by_hand, either, serde
from tests.support import BYTE, MAYBE_TEXT, TEXT, ref, root, struct

POINT = struct({"x": BYTE})
SHAPES = [
    TEXT,
    BYTE,
    MAYBE_TEXT,
    WORDS,
    POINT,
    {},
    {"type": "boolean"},
    {"enum": ["a", "b"]},
    ref("Point"),
    either(BYTE, TEXT),
    either(ref("Point"), NULL),
]


def holding(schema, **others):
    return root(struct({"a": schema, **others}, ["a"]), Point=POINT)


def verdicts(found):
    return {(f.kind, f.direction) for f in found}


@pytest.mark.parametrize("schema", SHAPES)
def test_a_place_that_becomes_hand_written_is_undecided(findings, schema):
    found = findings(holding(schema), holding(by_hand(schema)))
    assert verdicts(found) == {("undecided", "backward")}
    old, new = ({"$defs": {"A": s, "Point": POINT}} for s in (schema, by_hand(schema)))
    found = findings(old, new)
    assert verdicts(found) == {("undecided", "backward")}


@pytest.mark.parametrize("schema", SHAPES)
def test_a_place_that_stays_hand_written_raises_no_alarm(findings, schema):
    old, new = holding(by_hand(schema)), holding(by_hand(schema), b=MAYBE_TEXT)
    assert findings(old, new) == []


def test_keys_that_become_hand_written_are_undecided(findings):
    def keyed(key):
        return holding(
            {"type": "object", "propertyNames": key, "additionalProperties": BYTE}
        )

    found = findings(keyed(TEXT), keyed(by_hand(TEXT)))
    assert verdicts(found) == {("undecided", "backward")}


def test_from_str_and_hand_written_say_the_same(findings):
    old = holding(serde(TEXT | {"examples": ["a"]}, from_str=True))
    assert findings(old, holding(by_hand(TEXT, "a"))) == []


def test_the_shapes_inside_are_compared_as_usual(findings):
    old = by_hand(POINT, {"x": 1})
    new = by_hand(struct({"x": BYTE, "y": BYTE}), {"x": 1, "y": 1})
    [found] = findings(holding(old), holding(new))
    assert (found.rule, found.direction) == ("field-required", "backward")
    assert found.witness == {"a": {"x": 0}}


@pytest.mark.parametrize("form", [WORDS, NULL, {"const": "all"}])
def test_a_form_that_rust_stops_reading_is_undecided(findings, form):
    old, new = (by_hand(either(BYTE, f)) for f in (form, serde(form, only="written")))
    assert verdicts(findings(holding(old), holding(new))) == {("undecided", "backward")}
    assert findings(holding(new), holding(new, b=MAYBE_TEXT)) == []


def test_a_form_that_only_the_old_rust_writes_must_still_be_read(findings):
    null = serde(NULL, deserialize_with={"into": "hello"}, only="written")
    old = by_hand(either(TEXT, null))
    [found] = findings(holding(old), holding(by_hand(TEXT)))
    assert (found.kind, found.direction) == ("undecided", "backward")
    assert "may write null" in found.message
    assert findings(holding(old), holding(old, b=MAYBE_TEXT)) == []


def test_a_key_that_rust_leaves_out_but_needs(findings):
    skipped = serde(MAYBE_TEXT, skip_serializing_if="none")
    needed = serde(skipped, refuse_missing=True)
    assert findings(holding(needed), holding(needed, b=MAYBE_TEXT)) == []
    optional = root(struct({"a": skipped}, []), Point=POINT)
    found = findings(optional, holding(needed))
    assert ("field-required", "backward") in {(f.rule, f.direction) for f in found}
