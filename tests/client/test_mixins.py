"""The setting ``mixins``."""

import itertools
import pickle
from pathlib import Path

import pytest

from serdewire.errors import SerdewireError
from tests.client.tickets import SCHEMA, TICKET
from tests.emit.declared import SCHEMA as GENERICS
from tests.linting import assert_clean
from tests.support import snapshot, write_json

METHODS = """
class Labelled:
    def label(self) -> str:
        return type(self).__name__.lower()

class Slotted(Labelled):
    __slots__ = ()

class Loud:
    def label(self) -> str:
        return "LOUD"
"""
_numbers = itertools.count()


@pytest.fixture
def mixed(bindings, here, monkeypatch):
    """Build a package whose types inherit classes from a module with this source."""

    def build(source, schema=SCHEMA, frozen=False, **classes):
        module = f"methods{next(_numbers)}"
        (here / f"{module}.py").write_text(source)
        monkeypatch.syspath_prepend(here)
        mixins = {name: f"{module}:{cls}" for name, cls in classes.items()}
        return bindings(schema, mixins=mixins, frozen=frozen)

    return build


@pytest.mark.parametrize("frozen", [False, True])
def test_every_value_has_the_methods(mixed, frozen):
    wire = mixed(
        METHODS,
        frozen=frozen,
        Ticket="Labelled",
        Status="Slotted",
        Event="Labelled",
        EventReset="Loud",
    )
    page = wire.Page.from_dict({"items": [TICKET]})
    assert page.to_dict() == {"items": [TICKET]}
    [ticket] = pickle.loads(pickle.dumps(page)).items
    assert (ticket.label(), ticket.status.label()) == ("ticket", "status")
    events = [{"kind": "opened", "ticket": TICKET}, {"kind": "reset"}]
    decoded = wire.codecs.of(list[wire.Event]).from_dict(events)
    assert [event.label() for event in decoded] == ["eventopened", "LOUD"]


def test_the_uses_of_a_generic_have_its_methods(mixed):
    wire = mixed(METHODS, GENERICS, Page="Labelled", PageOfOrder="Labelled")
    page = wire.PageOfOrder.from_json(wire.fixtures.valid("PageOfOrder")[0])
    assert page.label() == "pageoforder"


@pytest.mark.native
@pytest.mark.parametrize("cls", ["Labelled", "Slotted"])
def test_a_type_stays_native(mixed, cls):
    wire = mixed(METHODS, Ticket=cls, Status=cls)
    assert wire.codecs.Page.is_native
    text = wire.Page.from_dict({"items": [TICKET]}).to_json()
    assert wire.Page.from_json(text).items[0].label() == "ticket"


@pytest.mark.slow
def test_the_package_passes_the_linters(mixed, here, monkeypatch):
    wire = mixed(METHODS, Ticket="Labelled", Status="Slotted", Event="Loud")
    monkeypatch.setenv("MYPYPATH", str(here))
    assert_clean(wire)


@pytest.mark.parametrize(
    ("source", "error", "words"),
    [
        ("", ImportError, 'cannot import the mixin "methods.*:M"'),
        ("M = 3", TypeError, "is not a class"),
        (
            "class B:\n def note(self): ...\nclass M(B): ...",
            TypeError,
            "Ticket defines note, which clashes with the field",
        ),
        ("class M:\n def to_json(self): ...", TypeError, "defines to_json"),
        ("class M:\n def __post_init__(self): ...", TypeError, "defines __post_init__"),
    ],
)
def test_a_bad_mixin_fails_the_import(mixed, source, error, words):
    with pytest.raises(error, match=words):
        mixed(source, Ticket="M")


@pytest.mark.parametrize(
    ("mixins", "words"),
    [
        ({"Tikcet": "m:M"}, "mixins.Tikcet is no type; .*Ticket"),
        ({"Bytes": "m:M"}, "mixins.Bytes has values of no generated class"),
        ({"Answer": "m:M"}, "mixins.Answer has values of no generated class"),
        ({"Ticket": "m:class"}, 'mixins.Ticket must be "module:Class"'),
    ],
)
def test_a_bad_setting_fails_generation(bindings, mixins, words):
    with pytest.raises(SerdewireError, match=words):
        bindings(SCHEMA, mixins=mixins)


def test_a_package_follows_the_setting_and_an_export_leaves_it_out(cli, here):
    write_json(here / "s.json", SCHEMA)
    settings = 'schemas = ["s.json"]\nout = "wire"\n'
    Path("serdewire.toml").write_text(settings)
    assert cli("generate").status == cli("export", "--out", "plain").status == 0
    Path("serdewire.toml").write_text(settings + 'mixins.Ticket = "own:Methods"')
    assert cli("generate", "--check").status == 1
    assert cli("generate").status == cli("export", "--out", "mixed").status == 0
    assert "own import Methods" in Path("wire/models.py").read_text()
    assert snapshot(here / "mixed") == snapshot(here / "plain")
