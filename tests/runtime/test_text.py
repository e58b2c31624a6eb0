"""Parsing and writing JSON text as serde_json does."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from serdewire.runtime import DecodeError, wire
from serdewire.runtime.parsing import parse
from serdewire.runtime.values import Repeated, too_deep

JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text('ab:"[\\'), inner),
)


@given(JSON, st.sampled_from([None, 1]), st.booleans())
def test_parsing_agrees_with_the_standard_library(value, indent, is_ascii):
    text = json.dumps(value, indent=indent, ensure_ascii=is_ascii)
    assert repr(parse(text)) == repr(parse(text.encode())) == repr(json.loads(text))


@pytest.mark.parametrize(
    "text",
    [
        '{"a":1,"a":1}',
        '{"a": 1, "\\u0061": 2}',
        '{"a":1,"a":"\\u003a"}',
        '{ "a" :1,"a":1}\n',
    ],
)
def test_no_spelling_hides_a_repeated_key(text):
    assert type(parse(text)) is Repeated


@pytest.mark.parametrize(
    ("text", "value"),
    [("-0", -0.0), ("[ -0 ]", [-0.0]), ("[18446744073709551616]", [2**64])],
)
def test_parsing_changes_no_number(text, value):
    assert repr(parse(text)) == repr(value)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "\ufeff1",
        b"\xff",
        "1 1",
        "1\x0c",
        "[1,]",
        "NaN",
        "-Infinity",
        "1e400",
        '"\\udc00"',
        '"\ud800"',
        '"\n"',
        "01",
        7,
    ],
    ids=ascii,
)
def test_what_serde_json_refuses(text):
    with pytest.raises(DecodeError):
        parse(text)


@given(JSON, st.integers(1, 5))
def test_depth_is_measured_outside_strings(value, limit):
    def depth(item):
        if not isinstance(item, dict | list):
            return 0
        return 1 + max(
            map(depth, item.values() if isinstance(item, dict) else item), default=0
        )

    assert too_deep(json.dumps(value).encode(), limit) == (depth(value) > limit)


@pytest.mark.parametrize(
    ("shape", "number", "text"),
    [
        (wire.F64, 1e21, "1e+21"),
        (wire.F64, 1e16, "1e+16"),
        (wire.F64, 1e15, "1000000000000000.0"),
        (wire.F64, 1e-5, "0.00001"),
        (wire.F64, 1.5e-7, "1.5e-7"),
        (wire.F64, -0.0, "-0.0"),
        (wire.F64, 3, "3.0"),
        (wire.F32, 0.1, "0.1"),
        (wire.F32, 16777217, "16777216.0"),
        (wire.JSON, 2**64, "1.8446744073709552e+19"),
        (wire.U128, 2**128 - 1, "340282366920938463463374607431768211455"),
    ],
)
def test_numbers_are_spelled_as_serde_json_spells_them(shape, number, text):
    assert shape.encode(number) == text
