"""The shipped bindings, against the recorded crates and against literals."""

import copy
import json
import pickle
import subprocess
import sys
from functools import partial

import jsonschema
import pytest
from referencing import Registry, Resource

import agent_wire
from agent_wire import (
    DecodeError,
    EncodeError,
    PeerMessageHoldFrame,
    PeerMessageHoldMessage,
    PeerMessageHoldState,
    PendingElicitation,
    PendingElicitationResponse,
    codecs,
    fixtures,
)
from tests.answers import answer, input_of
from tests.support import ORACLE, ROOT, read_json, read_lines

HELD = {"state": "held", "lane": "socket", "from": "a", "uuid": "u", "session_id": "s"}
LINE = json.dumps(HELD, separators=(",", ":"))
RECORDED = read_lines(ORACLE / "recordings/schema.jsonl")


def test_the_bindings_answer_as_the_crates_did():
    answers = partial(answer, agent_wire)
    for case in RECORDED:
        ours, theirs = answers(case["type"], input_of(case)), case.get("output")
        if case["type"] != "PeerMessageHoldFrame":
            assert ours == theirs, case
        elif case["kind"] != "repeated":  # The crate reads frames through a Value.
            assert json.loads(ours or "0") == json.loads(theirs or "0"), case
    assert len(RECORDED) > 1000


@pytest.mark.parametrize("name", sorted({case["type"] for case in RECORDED}))
def test_every_fixture_was_put_to_the_crates(name):
    asked = {case.get("input") for case in RECORDED if case["type"] == name}
    assert asked >= {
        *fixtures.valid(name),
        *(case.input for case in fixtures.invalid(name)),
    }


@pytest.mark.parametrize("name", codecs.NAMES)
def test_fixtures_are_what_they_claim(name):
    documents = [read_json(path) for path in (ROOT / "schema").glob("*.json")]
    registry = [Resource.from_contents(d) for d in documents] @ Registry()
    homes = {d["title"]: d["$id"] for d in documents}
    homes |= {
        k: f"{d['$id']}#/$defs/{k}" for d in documents for k in d.get("$defs", ())
    }
    oracle = jsonschema.Draft202012Validator({"$ref": homes[name]}, registry=registry)
    codec = getattr(codecs, name)
    assert fixtures.valid(name) and fixtures.invalid(name)
    for text in fixtures.valid(name):
        oracle.validate(json.loads(text))
        assert codec.to_json(codec.from_json(text)) == text
        assert codec.validate(json.loads(text)) == []
    for case in fixtures.invalid(name):
        with pytest.raises(DecodeError) as caught:
            codec.from_json(case.input)
        assert caught.value.path == case.path


def test_invalid_fixtures_cover_each_field():
    found = {
        (case.kind, case.path) for case in fixtures.invalid("PeerMessageHoldMessage")
    }
    kinds = "missing", "null", "mistyped", "repeated"
    assert found >= {(kind, f"/{key}") for kind in kinds for key in HELD}


def test_unknown_keys_and_values_pass_through():
    text = LINE.replace("held", "paused")[:-1] + ',"z":[1],"reason":"é"}'
    message = PeerMessageHoldMessage.from_json(text)
    assert (message.state, message.state.is_known) == ("paused", False)
    assert "paused" not in PeerMessageHoldState._value2member_map_
    assert message.to_json().endswith('"session_id":"s","reason":"é","z":[1]}')
    assert pickle.loads(pickle.dumps(message)) == copy.deepcopy(message) == message


def test_a_frame_keeps_its_tags_out_of_extra():
    frame = {"type": "system", "subtype": "peer_message_hold", **HELD}
    assert PeerMessageHoldFrame.from_dict(frame).extra == {}
    assert list(PeerMessageHoldMessage.from_dict(frame).extra) == ["type", "subtype"]


def test_from_dict_shares_nothing_with_its_argument():
    data = HELD | {"more": {"a": [1]}}
    PeerMessageHoldMessage.from_dict(data).extra["more"]["a"].append(2)
    assert data == HELD | {"more": {"a": [1]}}


def test_validate_gives_every_violation():
    data = HELD | {
        "state": "released",
        "cause": "repo-setting",
        "outcome": "expired",
        "uuid": 1,
    }
    assert [v.path for v in PeerMessageHoldMessage.validate(data)] == [
        "/cause",
        "/outcome",
        "/uuid",
    ]


@pytest.mark.parametrize(
    ("stamp", "paths"),
    [
        ("2027-01-15t09:30:00.5+01:00", []),
        ("2027-02-30T00:00:00Z", ["/expires_at"]),
        ("soon", ["/expires_at"]),
    ],
)
def test_only_the_validator_reads_the_timestamp(stamp, paths):
    data = {"id": "e", "plugin_name": "p", "source": "s", "expires_at": stamp}
    assert PendingElicitation.from_dict(data).expires_at == stamp
    assert [v.path for v in PendingElicitation.validate(data)] == paths


@pytest.mark.parametrize("request_id", [7, 1.5, "r", None])
def test_the_response_leaves_none_out_but_keeps_its_id(request_id):
    data = {"violation": "elicitation.pending", "plugin": "p", "elicitation_id": "e"}
    error = {"data": data, "message": "m", "code": -32120}
    response = {"error": error, "id": request_id, "jsonrpc": "2.0"}
    assert PendingElicitationResponse.from_dict(response).to_dict() == response
    data["source"] = "rule"
    assert [v.path for v in PendingElicitationResponse.validate(response)] == [
        "/error/data"
    ]
    error["code"] = -32000
    with pytest.raises(DecodeError, match="/error/code"):
        PendingElicitationResponse.from_dict(response)


@pytest.mark.parametrize(
    "value",
    [
        "[" * 100_000 + "]" * 100_000,
        "9" * 5000,
        "1e400",
        "NaN",
        '"\\ud800"',
        "[" * 127 + "]" * 127,
    ],
    ids=lambda value: f"{value[:6]}-{len(value)}",
)
def test_bad_text_raises_only_decode_error(value):
    with pytest.raises(DecodeError):
        PeerMessageHoldMessage.from_json(LINE[:-1] + f',"x":{value}}}')


def _nested(levels):
    value = []
    for _ in range(levels):
        value = [value]
    return value


@pytest.mark.parametrize(
    ("changes", "path"),
    [
        ({"uuid": None}, "/uuid"),
        ({"from_": "\ud800"}, "/from"),
        ({"lane": 3}, "/lane"),
        ({"extra": {"state": 1}}, "/state"),
        ({"extra": {"x": [float("nan")]}}, "/x/0"),
        ({"extra": {"x": 10**5000}}, "/x"),
        ({"extra": {"x": object()}}, "/x"),
        ({"extra": {"x": _nested(126)}}, ""),
        ({"extra": {"x": _nested(100_000)}}, ""),
    ],
    ids=range(9),
)
def test_bad_values_raise_only_encode_error(changes, path):
    message = PeerMessageHoldMessage.from_dict(HELD)
    for name, value in changes.items():
        setattr(message, name, value)
    with pytest.raises(EncodeError) as caught:
        message.to_json()
    assert caught.value.path == path


def test_a_long_list_in_extra_survives():
    """With orjson on its path, this message once corrupted the process's memory."""
    text = LINE[:-1] + ',"numbers":[' + ",".join(["1234567"] * 2006) + "]}"
    assert PeerMessageHoldMessage.from_json(text).to_json() == text


def test_the_bindings_adopt_no_json_library_that_happens_to_be_installed(tmp_path):
    (tmp_path / "orjson.py").write_text("raise SystemExit('orjson was imported')")
    script = f"import agent_wire as w; w.PeerMessageHoldMessage.from_json({LINE!r}).to_json()"
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)


@pytest.mark.parametrize("extra", [None, [], 0, "", "text", [("a", 1)], {1: 2}])
def test_an_extra_that_is_no_dict_of_json_raises_encode_error(extra):
    message = PeerMessageHoldMessage.from_dict(HELD)
    message.extra = extra
    for write in (message.to_json, message.to_json_bytes, message.to_dict):
        with pytest.raises(EncodeError):
            write()


@pytest.mark.parametrize(("name", "path"), [("lane", "/lane"), ("extra", "")])
def test_a_deleted_attribute_raises_encode_error(name, path):
    message = PeerMessageHoldMessage.from_dict(HELD)
    delattr(message, name)
    with pytest.raises(EncodeError) as caught:
        message.to_json()
    assert caught.value.path == path
