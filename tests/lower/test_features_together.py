"""Places where two features of the mapping meet."""

import pytest

from serdewire.runtime import DecodeError
from tests.support import BYTE, TEXT, ref, root, struct

SECRET = TEXT | {"writeOnly": True}
RENAMED = TEXT | {"x-serde": {"rename": {"serialize": "b", "deserialize": "in"}}}


@pytest.fixture
def written(compiled):
    def round_trip(schema, text, **settings):
        codec = compiled(schema, **settings)["Root"]
        return codec.to_json(codec.from_json(text))

    return round_trip


@pytest.mark.parametrize("keyword", ["anyOf", "oneOf"])
def test_a_variant_that_lacks_its_write_only_key_comes_last(written, keyword):
    variants = [struct({"p": SECRET}, ["p"]), struct({"q": BYTE}, ["q"])]
    for text in '{"q":1}', '{"p":"a"}':
        assert written(root({keyword: variants}), text) == text


def test_lossless_keeps_the_order_of_unique_items_under_rich_types(written):
    schema = root({"type": "array", "items": TEXT, "uniqueItems": True})
    assert written(schema, '["b","a"]', lossless=True, rich_types=True) == '["b","a"]'


def test_a_flattened_option_keeps_a_null_behind_a_reference(written):
    option = {"flatten_option": [{"properties": ["a", "b"], "required": ["b"]}]}
    fields = {"a": ref("Maybe") | {"default": 3}, "b": BYTE}
    maybe = BYTE | {"type": ["integer", "null"]}
    schema = root(struct(fields, []) | {"x-serde": option}, Maybe=maybe)
    assert written(schema, '{"a":null,"b":1}') == '{"a":null,"b":1}'


def test_a_flattened_option_with_a_write_only_field_can_be_none(written):
    option = {"flatten_option": [{"properties": ["b"], "required": ["b"]}]}
    assert written(root(struct({"b": SECRET}, []) | {"x-serde": option}), "{}") == "{}"


def test_flattening_names_a_renamed_field_by_its_property(written):
    plain = struct({"b": RENAMED}, []) | {"additionalProperties": True}
    schema = root(plain | {"x-serde": {"flatten": {"before": "b"}}})
    assert written(schema, '{"in":"x","z":1}') == '{"z":1,"in":"x"}'
    option = {"flatten_option": [{"properties": ["b"], "required": ["b"]}]}
    schema = root(struct({"b": RENAMED}, []) | {"x-serde": option})
    assert written(schema, '{"in":"x"}') == '{"in":"x"}'


def test_try_from_applies_beside_a_reference_and_to_unique_items(written):
    pairs = {"x-serde": {"try_from": {"chunks": 2}}}
    items = {"type": "array", "items": BYTE, "uniqueItems": True}
    for field in ref("Items") | pairs, items | pairs:
        schema = root(struct({"a": field}, ["a"]), Items=items)
        assert written(schema, '{"a":[1,2]}', rich_types=True) == '{"a":[1,2]}'
        with pytest.raises(DecodeError):
            written(schema, '{"a":[1,2,3]}', rich_types=True)
