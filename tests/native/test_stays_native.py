"""Ordinary messages never fall back to Python, and other values do so one at a time."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from uuid import UUID

import pydantic
import pytest

import agent_wire
from serdewire.runtime import wire
from tests.benchmarks import messages
from tests.native import ordinary
from tests.native.comparing import codec_of, python_calls
from tests.support import BYTE, ORACLE, SERVICES, read_lines, root, struct, write_json

pytestmark = pytest.mark.native

# The public methods, and the two with which the counting itself ends.
ENTRY_POINTS = {"from_json", "to_json_bytes", "from_dict", "to_dict"}
ENTRY_POINTS |= {"__exit__", "python_calls"}


def round_trip(codec, text):
    """Return what is written back, and the Python functions that ran."""
    assert codec.is_native
    with python_calls() as calls:
        written = codec.to_json_bytes(codec.from_json(text))
    return written, calls.keys() - ENTRY_POINTS


@pytest.mark.parametrize("form", [bytes, bytes.decode, bytearray, memoryview])
def test_every_ordinary_feature(form):
    found = round_trip(codec_of(ordinary.SHAPE), form(ordinary.TEXT))
    assert found == (ordinary.WRITTEN, set())


def test_the_benchmarks_messages_in_any_spelling(bindings, compiled):
    chat = bindings(messages.SCHEMA)
    for codec, text in (
        (agent_wire.codecs.PeerMessageHoldFrame, messages.HOLD),
        (
            agent_wire.codecs.PeerMessageHoldFrame,
            messages.with_an_unknown_key(messages.HOLD),
        ),
        (chat.codecs.Transcript, messages.TRANSCRIPT),
        (compiled(messages.SCHEMA)["Turn"], messages.TURN),
    ):
        assert round_trip(codec, text) == (text, set())
        assert round_trip(codec, messages.as_another_peer_writes(text)) == (text, set())


def test_a_lossless_package(compiled):
    schema = root(struct({"n": {"type": "integer"}, "x": {"type": "number"}}))
    text = b'{"n":1,"x":2,"z":{"b":0.30000000000000004,"a":%d}}' % 2**100
    assert round_trip(compiled(schema, lossless=True)["Root"], text) == (text, set())


def test_a_frozen_class_and_one_of_many_fields():
    names = [f"f{n}" for n in range(200)]
    cls = type("Wide", (), {"__annotations__": dict.fromkeys(names, int)})
    fields = [wire.Field(name, wire.U8, default=0) for name in names]
    codec = codec_of(wire.Struct(dataclass(cls, frozen=True, slots=True), *fields))
    written, calls = round_trip(codec, '{"f199":1,"f64":2,"f0":3}')
    assert json.loads(written) == dict.fromkeys(names, 0) | {
        "f199": 1,
        "f64": 2,
        "f0": 3,
    }
    assert calls == set()


def test_an_open_enum_makes_its_unknown_member():
    codec = codec_of(wire.List(wire.UnitEnum(ordinary.Lane)))
    assert round_trip(codec, '["bridge", "new"]') == (b'["bridge","new"]', set())


def test_what_the_services_zoo_writes(bindings):
    package = bindings(SERVICES / "services.json", rich_types=True)
    cases = read_lines(ORACLE / "recordings/services.jsonl")
    texts = []
    for case in (case for case in cases if case.get("output")):
        codec, text = getattr(package.codecs, case["type"]), case["output"]
        # Rust writes a few forms that it does not read itself.
        with suppress(package.DecodeError, package.EncodeError):
            codec.to_json(codec.from_json(text))
            texts.append((codec, text, json.loads(text)))
    with python_calls() as calls:
        for codec, text, data in texts:
            value = codec.from_json(text)
            codec.to_json_bytes(value), codec.to_dict(value), codec.from_dict(data)
    # A set or a dict hashes a UUID, and the standard library does that in Python.
    assert len(texts) > 500 and calls.keys() - ENTRY_POINTS <= {"__hash__"}


def test_inside_a_pydantic_model(bindings):
    chat = bindings(messages.SCHEMA)
    model = pydantic.create_model("Envelope", turn=(chat.Turn, ...))
    text = b'{"turn":%b}' % messages.TURN
    assert chat.codecs.Turn.is_native
    with python_calls() as calls:
        written = model.model_validate_json(text).model_dump_json()
    assert written.encode() == text and not {"decode", "encode"} & calls.keys()


def test_library_types_keep_every_digit():
    shape = wire.Tuple(wire.Uuid(), wire.Decimal(), wire.RawValue(), ordinary.POINT)
    codec = codec_of(shape, keeps_source=True)
    digits, raw = "0.1234567890123456789012345678", '{ "a" : 1.50, "a" : "\\u0041" }'
    text = f'["{UUID(int=1)}", {digits}, {raw} , {{"x":1}}]'
    assert codec.from_json(text)[:3] == (UUID(int=1), Decimal(digits), raw)
    written, calls = round_trip(codec, text)
    assert written.decode() == f'["{UUID(int=1)}","{digits}",{raw},{{"x":1}}]'
    assert calls == set()


def test_an_odd_spelling_calls_python_for_its_own_value():
    codec = codec_of(wire.Tuple(wire.Uuid(), ordinary.POINT))
    written, calls = round_trip(codec, f'["{UUID(int=1).urn}", {{"x":1}}]')
    assert written.decode() == f'["{UUID(int=1)}",{{"x":1}}]'
    assert "decode" in calls and "_decode_in_python" not in calls


def test_validate_uses_the_core(cli, here, monkeypatch):
    write_json(here / "s.json", root(struct({"a": BYTE})))
    (here / "log.jsonl").write_text('{"a":1}\n{"a":256}\n{"a":2}\n')
    refused, decode = [], wire.Struct.decode
    monkeypatch.setattr(
        wire.Struct, "decode", lambda s, d: refused.append(d) or decode(s, d)
    )
    outcome = cli("validate", "--schema", "s.json", "--type", "Root", "log.jsonl")
    assert outcome.status == 1 and "log.jsonl:2" in outcome.out
    assert refused == [{"a": 256}]


@pytest.mark.parametrize(("pure", "expected"), [("", "True"), ("1", "False")])
def test_the_switch_and_that_importing_builds_nothing(pure, expected):
    program = (
        "import sys, agent_wire; assert 'serdewire_native' not in sys.modules;"
        "print(agent_wire.codecs.PendingElicitation.is_native)"
    )
    environment = os.environ | {"SERDEWIRE_PURE": pure}
    output = subprocess.check_output([sys.executable, "-c", program], env=environment)
    assert output.decode().strip() == expected
