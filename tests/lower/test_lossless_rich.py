"""``lossless`` together with ``rich_types``: a value is kept, or it is refused."""

from datetime import date
from decimal import Decimal
from itertools import permutations

import pytest

from serdewire.runtime import DecodeError
from tests.support import TEXT, ref, root, struct

INTEGER, NUMBER = {"type": "integer"}, {"type": "number"}
BYTES, DATE, DECIMAL, INT64, MOMENT = (
    TEXT | {"format": name}
    for name in ("byte", "date", "decimal", "int64", "date-time")
)
NOON, ONE = '"2024-01-01T12:00:00Z"', '"2024-01-01T13:00:00+01:00"'


def array(items, collection=None):
    serde = {"x-serde": {"collection": collection}} if collection else {}
    return {"type": "array", "items": items, **serde}


def keyed_by(names):
    return {"type": "object", "propertyNames": names, "additionalProperties": INTEGER}


@pytest.fixture
def codec(compiled):
    def build(schema, **definitions):
        whole = root(schema, **definitions)
        return compiled(whole, lossless=True, rich_types=True)["Root"]

    return build


@pytest.mark.parametrize(
    ("branches", "texts"),
    [
        ([BYTES, DATE, TEXT], ['"abc"', '"2024-1-2"', '"2024-01-02"', '"YQ=="']),
        ([DECIMAL, NUMBER], ["1.5", "5", '"1.50"', "1e+300", str(2**96 + 1)]),
        ([DECIMAL, INTEGER], ["5", '"5"', "9007199254740993"]),
        ([INT64, INTEGER], ["5", '"5"', str(2**63 + 1)]),
        ([INT64, NUMBER, TEXT], ["5", '"5"', '"007"', "0.5", f'"{2**70}"']),
        ([array(DECIMAL), array(NUMBER)], ["[1.5]", '["1.5"]']),
    ],
)
def test_a_union_writes_back_what_it_read(codec, branches, texts):
    for order in permutations(branches):
        union = codec({"anyOf": list(order)})
        assert [union.to_json(union.from_json(text)) for text in texts] == texts


def test_a_union_still_gives_rich_values(codec):
    union = codec({"anyOf": [DATE, DECIMAL, INTEGER, TEXT]})
    values = [union.from_dict(data) for data in ("2024-01-02", "1.5", 5)]
    assert list(map(type, values)) == [date, Decimal, int]


def test_a_respelled_field_does_not_cost_a_struct_its_place(codec):
    union = codec({"anyOf": [{"type": "object"}, struct({"at": MOMENT})]})
    assert union.from_dict({"at": "2024-01-01T12:00:00.000Z"}).at.hour == 12


def test_generated_code_keeps_numbers_and_strings_apart(bindings):
    fields = {
        "ids": array({"anyOf": [ref("Id"), INTEGER]}),
        "prices": array({"type": ["string", "number"], "format": "decimal"}),
    }
    package = bindings(root(struct(fields), Id=INT64), lossless=True, rich_types=True)
    text = '{"ids":["5",5],"prices":["1.5",1.5]}'
    value = package.Root.from_json(text)
    assert (value.ids, value.prices) == ([5, 5], [Decimal("1.5")] * 2)
    assert value.to_json() == text


PAIR = {"type": "array", "prefixItems": [MOMENT, INTEGER], "minItems": 2, "maxItems": 2}


@pytest.mark.parametrize(
    ("schema", "text", "kind"),
    [
        (keyed_by(INT64), '{"7":1,"07":2}', "repeated"),
        (keyed_by(DECIMAL), '{"1.0":1,"1.00":2}', "repeated"),
        (keyed_by(MOMENT), f"{{{NOON}:1,{ONE}:2}}", "repeated"),
        (array(MOMENT, "BTreeSet"), f"[{NOON},{ONE}]", "repeated"),
        (array(PAIR, "BTreeMap"), f"[[{NOON},1],[{ONE},2]]", "repeated"),
        (MOMENT, '"2024-01-01T12:00:00.0000000001Z"', "range"),
        (ref("Duration"), '{"secs":1,"nanos":1000000000}', "range"),
    ],
)
def test_what_would_merge_or_be_cut_is_refused(codec, schema, text, kind):
    duration = struct({"secs": INTEGER, "nanos": INTEGER})
    with pytest.raises(DecodeError) as caught:
        codec(schema, Duration=duration).from_json(text)
    assert caught.value.kind == kind


def test_a_list_whose_numbers_would_become_strings_is_refused(codec):
    union = codec({"anyOf": [array(INT64), array(INTEGER)]})
    assert union.to_json(union.from_json('["5"]')) == '["5"]'
    with pytest.raises(DecodeError):
        union.from_json("[5]")
