"""Error kinds, subclasses, frozen classes and errors that tell two packages apart."""

import dataclasses
import pickle

import pytest

import agent_wire
from serdewire.runtime import DecodeError
from tests.support import BYTE, TEXT, ref, root, struct

MESSAGE = {
    "oneOf": [
        struct({"t": {"const": "a"}, "n": BYTE}, additionalProperties=False),
        struct({"t": {"const": "b"}, "level": {"enum": ["low", "high"]}}),
    ]
}
COMMAND = {
    "oneOf": [{"const": "stop"}, struct({"say": TEXT}, additionalProperties=False)]
}
EITHER = {"anyOf": [ref("Message"), BYTE]}


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("Message", '{"t":"new"}', "unknown-variant"),
        ("Message", '{"t":"b","level":"new"}', "unknown-variant"),
        ("Command", '"new"', "unknown-variant"),
        ("Command", '{"new":1}', "unknown-variant"),
        ("Either", '{"t":"new"}', "unknown-variant"),
        ("Either", "true", "no-variant"),
        ("Command", '"say"', "type"),
        ("Message", '{"t":1}', "type"),
        ("Message", '{"t":"a","n":"1"}', "type"),
        ("Message", '{"t":"a"}', "missing"),
        ("Message", "{}", "missing"),
        ("Message", '{"t":"a","n":256}', "range"),
        ("Message", '{"t":"a","n":1,"n":1}', "repeated"),
        ("Message", '{"t":"a","n":1,"z":1}', "unknown-field"),
        ("Message", '{"t":"a"', "syntax"),
        ("Message", "NaN", "syntax"),
        ("Message", b"\xff", "syntax"),
        ("Message", "[" * 200 + "]" * 200, "depth"),
    ],
    ids=range(18),
)
def test_the_kind_of_a_decode_error(compiled, name, text, kind):
    types = {"Message": MESSAGE, "Command": COMMAND, "Either": EITHER}
    with pytest.raises(DecodeError) as caught:
        compiled({"$defs": types})[name].from_json(text)
    assert caught.value.kind == pickle.loads(pickle.dumps(caught.value)).kind == kind


def test_decoding_on_a_subclass_returns_that_subclass():
    @dataclasses.dataclass(kw_only=True)
    class Mine(agent_wire.PendingElicitation):
        seen: list[str] = dataclasses.field(default_factory=list)

    text = '{"id":"e","plugin_name":"p","source":"s"}'
    assert Mine.from_json(text) == Mine(id="e", plugin_name="p", source="s")
    assert type(Mine.from_dict(Mine.from_json(text).to_dict())) is Mine


@pytest.fixture(scope="module")
def twins(bindings):
    schema = root(
        struct({"message": ref("Message"), "at": ref("At")}),
        Message=MESSAGE,
        At=struct({"x": BYTE}),
    )
    return bindings(schema, frozen=True), bindings(schema)


def test_frozen_classes_are_hashable(twins):
    text = '{"message":{"t":"a","n":1},"at":{"x":2}}'
    value = twins[0].Root.from_json(text)
    assert (
        len({value, pickle.loads(pickle.dumps(value))}) == 1 and value.to_json() == text
    )
    with pytest.raises(dataclasses.FrozenInstanceError):
        value.at = None


def test_another_packages_class_of_the_same_name_is_told_apart(twins):
    ours, theirs = twins
    for parts in (
        {"message": theirs.MessageA(n=1), "at": ours.At(x=1)},
        {"message": ours.MessageA(n=1), "at": theirs.At(x=1)},
    ):
        with pytest.raises(
            ours.EncodeError, match=f"{ours.__name__}.models.*{theirs.__name__}.models"
        ):
            ours.Root(**parts).to_json()


def test_the_base_of_open_enums_shows_the_safe_match():
    assert "case _:" in agent_wire.PeerMessageLane.__base__.__doc__
    assert "case _:" not in agent_wire.PeerMessageLane.__doc__
