"""The values that a package makes for its users' tests."""

import importlib
import json
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from hypothesis import find, given, settings

from serdewire.runtime.formats import FORMATS
from tests.emit.declared import SCHEMA as WITH_GENERICS
from tests.linting import run_tool
from tests.support import (
    BYTE,
    CODEX,
    SERVICES,
    TEXT,
    ZOO,
    needs_shared,
    ref,
    struct,
)

TICKET = struct(
    {
        "id": {"type": "integer", "format": "uint32"},
        "code": TEXT | {"pattern": "^[A-Z]{2}-[0-9]+$", "maxLength": 6},
        "owner": TEXT | {"format": "email"},
        "due": TEXT | {"format": "date-time"},
        "step": {"type": "integer", "exclusiveMinimum": 0, "multipleOf": 15},
        "share": {"type": "number", "minimum": 0, "exclusiveMaximum": 1},
        "tags": {"type": "array", "items": BYTE, "minItems": 1, "uniqueItems": True},
        "place": struct({"room": TEXT | {"minLength": 2}}),
        "event": ref("Event"),
        "parts": {"type": "array", "items": ref("Ticket")},
    },
    ["id", "code", "step", "tags"],
    dependentRequired={"due": ["owner"]},
)
EVENT = {
    "oneOf": [
        struct({"kind": {"const": "opened"}}),
        struct({"kind": {"const": "rated"}, "stars": BYTE | {"minimum": 1}}),
    ]
}
ONE_OF_TWO = struct({"a": BYTE, "b": BYTE}, [], **{"not": {"required": ["a", "b"]}})
SCHEMA = {"$defs": {"Ticket": TICKET, "Event": EVENT, "Either": ONE_OF_TWO}}


@pytest.fixture(scope="module")
def wire(bindings):
    return with_strategies(bindings(SCHEMA))


def with_strategies(package):
    importlib.import_module(f"{package.__name__}.strategies")
    return package


def assert_meets_schema(name, data):
    schema = SCHEMA | ref(name)
    jsonschema.validate(data, schema, format_checker=jsonschema.FormatChecker())


def examples(strategy, count):
    found = []
    settings(max_examples=count)(given(strategy)(lambda value: found.append(value)))()
    return found


def test_make_sets_fields_on_the_smallest_value(wire):
    ticket = wire.fixtures.make(wire.Ticket, id=7)
    assert (ticket.id, ticket.step, ticket.parts) == (7, 15, None)
    assert_meets_schema("Ticket", ticket.to_dict())
    assert wire.fixtures.make(wire.Ticket).tags is not ticket.tags


def test_make_takes_variants_inline_classes_and_unions(wire):
    make = wire.fixtures.make
    assert make(wire.EventRated) == wire.EventRated(stars=1)
    assert len(make(wire.TicketPlace).room) == 2
    assert make(wire.Event, stars=5) == wire.EventRated(stars=5)


def test_make_adds_what_a_field_depends_on(wire):
    ticket = wire.fixtures.make(wire.Ticket, due="2027-01-01T00:00:00Z")
    assert "@" in ticket.owner


@pytest.mark.parametrize(
    ("fields", "error", "words"),
    [
        ({"ident": 1}, TypeError, "Ticket has no field 'ident'"),
        ({"id": -1}, ValueError, "not a valid Ticket: /id: expected an integer"),
        ({"step": 16}, ValueError, "/step: 16 is not a multiple of 15"),
    ],
)
def test_make_refuses_what_is_not_valid(wire, fields, error, words):
    with pytest.raises(error, match=words):
        wire.fixtures.make(wire.Ticket, **fields)


def test_fixtures_are_found_by_class_or_by_name(wire):
    fixtures = wire.fixtures
    assert fixtures.valid(wire.Ticket) == fixtures.valid("Ticket") != []
    assert fixtures.invalid(wire.Event) == fixtures.invalid("Event") != []
    assert fixtures.valid(wire.EventOpened) == ['{"kind":"opened"}']
    with pytest.raises(TypeError, match=r"list\[Ticket\] has no fixtures"):
        fixtures.valid(list[wire.Ticket])


@pytest.mark.parametrize("name", ["Ticket", "Either"])
def test_drawn_values_meet_the_schema_and_are_no_mere_fixtures(wire, name):
    values = examples(wire.strategies.of(getattr(wire, name)), 25)
    for value in values:
        assert_meets_schema(name, value.to_dict())
    texts = {value.to_json() for value in values}
    assert len(texts - set(wire.fixtures.valid(name))) > 5


def test_a_failing_value_shrinks(wire):
    ticket = find(wire.strategies.of(wire.Ticket), lambda ticket: ticket.id > 1000)
    assert ticket == wire.Ticket(id=1001, code="AA-0", step=15, tags=[0])


def test_variants_and_annotations_have_strategies(wire):
    of = wire.strategies.of
    assert find(of(wire.EventRated), lambda e: e.stars > 1) == wire.EventRated(stars=2)
    assert find(of(list[wire.Event] | None), bool) == [wire.EventOpened()]


@pytest.mark.parametrize("name", FORMATS)
def test_each_format_is_drawn(formats, name):
    codec = getattr(formats.codecs, f"In{name.title().replace('-', '')}")
    texts = set(examples(formats.strategies.of(codec.name), 10))
    assert len(texts) > 3 and not any(map(codec.validate, texts))


@pytest.fixture(scope="module")
def formats(bindings):
    definitions = {f"in-{name}": TEXT | {"format": name} for name in FORMATS}
    return with_strategies(bindings({"$defs": definitions}))


def test_nothing_else_imports_hypothesis(wire):
    program = (
        f"import sys, {wire.__name__} as wire; wire.fixtures.make(wire.Ticket, id=1); "
        "sys.exit('hypothesis' in sys.modules)"
    )
    folder = Path(wire.__file__).parent.parent
    subprocess.run([sys.executable, "-c", program], cwd=folder, check=True)


TYPED_PROGRAM = """
from typing import assert_type

from hypothesis.strategies import SearchStrategy

from {package} import Event, Ticket, fixtures, strategies

assert_type(fixtures.make(Ticket, id=1), Ticket)
assert_type(fixtures.make(Event), Event)
assert_type(fixtures.valid(Ticket), list[str])
assert_type(strategies.of(list[Ticket]), SearchStrategy[list[Ticket]])
"""


@pytest.mark.slow
def test_mypy_knows_the_types(wire):
    folder = Path(wire.__file__).parent.parent
    (folder / "program.py").write_text(TYPED_PROGRAM.format(package=wire.__name__))
    done = run_tool(folder, "mypy", "--strict", "program.py")
    assert done.returncode == 0, done.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("schema", "options"),
    [
        (SERVICES / "services.json", {"rich_types": True}),
        (WITH_GENERICS, {"rich_types": True, "frozen": True}),
        pytest.param(
            ZOO / "schemas/deserialize.json", {}, marks=pytest.mark.exhaustive
        ),
        pytest.param(CODEX, {}, marks=[needs_shared, pytest.mark.exhaustive]),
    ],
)
def test_every_type_has_values(bindings, schema, options):
    wire = with_strategies(bindings(schema, **options))
    for name in wire.codecs.NAMES:
        codec = getattr(wire.codecs, name)
        for value in (wire.fixtures.make(name), *examples(wire.strategies.of(name), 8)):
            text = codec.to_json(value)
            assert codec.validate(json.loads(text)) == []
            assert codec.from_json(text) == value
