"""``codecs.of`` and ``base``, which generic client code is written with."""

import json
import pickle
from pathlib import Path
from typing import Literal, Optional

import pytest

from tests.client.tickets import TICKET
from tests.linting import assert_pyright_passes, run_tool

PROGRAM = """
from typing import TypeVar, assert_type

from {package} import Event, Item, ItemText, ItemTicket, Status, Ticket, codecs
from {package} import DecodeError
from {package}.base import Codec, Model

T = TypeVar("T")
M = TypeVar("M", bound=Model)


def get(codec: Codec[T]) -> T:
    return codec.from_json("")


def load(cls: type[M]) -> M:
    return cls.from_json("")


def text_of(item: Item) -> str:
    match item:
        case ItemText(text):
            return text
        case ItemTicket(ticket):
            return assert_type(ticket, Ticket).to_json()


assert_type(load(Ticket), Ticket)
assert_type(get(codecs.Event), Event)
assert_type(get(codecs.of(Event)), Event)
assert_type(get(codecs.of(Status)), Status)
assert_type(get(codecs.of(list[Ticket])), list[Ticket])
assert_type(get(codecs.of(Ticket | None)), Ticket | None)
assert_type(get(codecs.of(dict[str, list[Event]] | None)), dict[str, list[Event]] | None)
assert_type(get(codecs.of(tuple[int, Ticket])), tuple[int, Ticket])
assert_type(get(codecs.of(None)), None)
assert_type(DecodeError("").closest, DecodeError | None)
"""


def cases(wire):
    ticket = wire.Ticket(id=1, status=wire.Status.OPEN)
    return [
        (list[wire.Ticket], [TICKET], [ticket]),
        (wire.Ticket | None, None, None),
        (Optional[wire.Ticket], TICKET, ticket),  # noqa: UP045
        (dict[int, wire.Status], {"7": "open"}, {7: wire.Status.OPEN}),
        (tuple[float, wire.Ticket], [0.5, TICKET], (0.5, ticket)),
        (set[str], ["a", "b"], {"b", "a"}),
        (list[wire.Event | None], [{"kind": "reset"}, None], [wire.EventReset(), None]),
        (wire.Item | wire.Ticket, {"Text": "a"}, wire.ItemText(value="a")),
        (list[Literal["a", "b"]], ["b"], ["b"]),
        (dict[str, wire.Json], {"a": [1]}, {"a": [1]}),
    ]


def test_an_annotation_reads_writes_and_validates(wire):
    for annotation, data, value in cases(wire):
        codec, text = wire.codecs.of(annotation), json.dumps(data, separators=",:")
        assert codec.from_json(text) == codec.from_dict(data) == value
        assert codec.to_json(value) == text
        assert codec.validate(data) == []
        assert pickle.loads(pickle.dumps(codec)) is codec is wire.codecs.of(annotation)


@pytest.mark.native
def test_an_annotation_is_served_natively(wire):
    codecs = [wire.codecs.of(annotation) for annotation, _, _ in cases(wire)]
    assert [codec for codec in codecs if not codec.is_native] == [
        wire.codecs.of(set[str])
    ]


def test_an_alias_keeps_its_own_rules(wire):
    with pytest.raises(wire.DecodeError, match=r"^/0/0: .* 0 to 255"):
        wire.codecs.of(list[wire.Bytes]).from_json("[[256]]")
    assert wire.codecs.of(list[int]).from_json("[256]") == [256]
    with pytest.raises(wire.DecodeError) as refusal:
        wire.codecs.of(wire.Event | None).from_json('{"kind":"moved"}')
    assert (refusal.value.kind, refusal.value.path) == ("unknown-variant", "/kind")


def test_faults_have_their_place(wire):
    codec = wire.codecs.of(list[wire.Ticket])
    assert [v.path for v in codec.validate([TICKET | {"tags": [""]}])] == ["/0/tags/0"]
    with pytest.raises(wire.EncodeError, match=r"^/0: "):
        codec.to_json([TICKET])


def test_a_type_from_elsewhere_is_refused(wire):
    for annotation in (list[complex], type("Ticket", (), {}), "Absent", 3):
        with pytest.raises(TypeError, match="no type that this package can read"):
            wire.codecs.of(annotation)


def test_base_has_the_classes_of_models_and_codecs(wire):
    assert issubclass(wire.Ticket, wire.base.Model)
    assert isinstance(wire.codecs.of(list[int]), wire.base.Codec)


@pytest.fixture
def program(wire):
    path = Path(wire.__file__).parent.with_name("program.py")
    path.write_text(PROGRAM.format(package=wire.__name__))
    return path


@pytest.mark.slow
def test_mypy_infers_each_type(program):
    done = run_tool(program.parent, "mypy", "--strict", program.name)
    assert done.returncode == 0, done.stdout


@pytest.mark.node
def test_pyright_infers_each_type(program, pyright):
    assert_pyright_passes(pyright, program.parent, program.name)
