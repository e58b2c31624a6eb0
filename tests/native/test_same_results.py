"""With the core and without it: the same values, Python types, bytes and errors."""

import math
import struct
from dataclasses import dataclass
from random import Random

import pytest

import agent_wire
from serdewire.lower.catalogs import load_catalog
from serdewire.runtime import wire
from serdewire.samples.fixtures import Fixtures
from serdewire.settings import Settings
from serdewire.table import Codecs
from tests.answers import input_of
from tests.benchmarks.messages import as_another_peer_writes
from tests.native import ordinary
from tests.native.comparing import (
    assert_alike,
    assert_encodes_alike,
    codec_of,
    compare_a_random_shape,
    python_calls,
)
from tests.support import CODEX, DATA, ORACLE, ZOO, needs_shared, read_lines

pytestmark = pytest.mark.native


@pytest.mark.parametrize(
    ("schema", "cases"),
    [
        (None, ORACLE / "recordings/schema.jsonl"),
        (DATA / "zoo.schema.json", DATA / "zoo.cases.jsonl"),
        (ZOO / "schemas/deserialize.json", ORACLE / "recordings/zoo.jsonl"),
    ],
    ids=["agent", "corpus", "zoo"],
)
def test_the_inputs_that_serde_answered(bindings, schema, cases):
    package, taken = bindings(schema) if schema else agent_wire, []
    for case in read_lines(cases):
        codec = getattr(package.codecs, case["type"])
        if assert_alike(codec, input_of(case)):
            taken.append((codec, input_of(case)))
    with python_calls() as calls:
        for codec, text in taken:
            codec.to_json_bytes(codec.from_json(text))
    assert len(taken) > 200
    assert calls["_decode_in_python"] + calls["_encode_in_python"] < len(taken) / 20


@pytest.mark.parametrize("shape", [wire.NUMBER, wire.EXACT_JSON, wire.F64])
def test_lossless_refuses_a_large_number_that_a_float_would_change(shape):
    codec = codec_of(shape, lossless=True)
    for text in ("9007199254740993.0", "-9007199254740993.0", "9.007199254740993e15"):
        assert not assert_alike(codec, text)
    for text in ("9007199254740991.0", "9007199254740992.0", "1e22"):
        assert assert_alike(codec, text)


@needs_shared
def test_the_fixtures_of_a_large_schema():
    codecs = Codecs(load_catalog([CODEX], Settings(rich_types=True)), native=True)
    fixtures, taken = Fixtures(codecs.catalog), 0
    for name in list(codecs.catalog.names)[::4]:
        for case in fixtures.of(name, codecs[name]):
            if assert_alike(codecs[name], case.input):
                taken += assert_alike(codecs[name], as_another_peer_writes(case.input))
    assert taken > 500


@pytest.mark.parametrize("first", range(0, 1000, 250))
def test_random_shapes(first):
    assert sum(map(compare_a_random_shape, range(first, first + 250))) > 5000


def test_each_cut_and_each_changed_byte_of_a_message():
    codec, text = codec_of(ordinary.SHAPE), ordinary.TEXT
    for at in range(len(text)):
        assert not assert_alike(codec, text[:at])
        for byte in (b"", b'"', b"\\", b",", b"0", b"}", b" ", b"\0", b"\xc3", b"\xff"):
            assert_alike(codec, text[:at] + byte + text[at + 1 :])


@pytest.mark.parametrize(
    "value",
    [
        b"1e999",
        b"9" * 400,
        b'"\\udc00"',
        b'"\\ud800\\u0041"',
        b'"\xed\xa0\x80"',
        b'"\xc3\\n"',
    ]
    + [
        b'{"\xff":1}',
        b"[" * 127 + b"]" * 127,
        b"-",
        b"1.e1",
        b"+1",
        b"tru",
        b"Infinity",
    ],
)
def test_a_value_that_is_dropped_is_still_checked(value):
    codec = codec_of(ordinary.POINT)
    assert not assert_alike(codec, b'{"x":1,"dropped":%b}' % value)


def test_each_special_character_at_each_place_of_a_string():
    codec = codec_of(wire.STRING)
    for length in range(50):
        for at in range(length + 1):
            for character in '"\\\n\0\x1f\x7f é€😀':
                value = "a" * at + character + "b" * (length - at)
                assert_encodes_alike(codec, value)
                assert codec.from_json(codec.to_json(value)) == value


@pytest.mark.parametrize(("shape", "layout"), [(wire.F32, "f"), (wire.F64, "d")])
def test_floats(shape, layout):
    codec, rng, size = codec_of(shape), Random(0), struct.calcsize(layout)
    numbers = [struct.unpack(layout, rng.randbytes(size))[0] for _ in range(10_000)]
    numbers += [round(rng.uniform(-1e3, 1e3), rng.randrange(17)) for _ in range(5000)]
    numbers += [2.0**n for n in range(-150, 129)] + [10.0**n for n in range(-46, 40)]
    # This decimal names one f32 when it is read directly, and its neighbour through an f64.
    numbers += [7.038531e-26 * (1 + n * 2**-25) for n in range(-4, 5)]
    for number in filter(math.isfinite, numbers):
        assert_alike(codec, repr(number))
        assert_encodes_alike(codec, number)


def test_a_set_of_one_item_does_not_look_at_a_field_that_is_never_written():
    @dataclass
    class Item:
        hidden: object

    field = wire.Field("hidden", wire.List(wire.U8), skip="always")
    codec = codec_of(wire.Set(wire.Struct(Item, field)))
    assert_encodes_alike(codec, [Item(7)])
    assert codec.to_json([Item(7)]) == "[{}]"
