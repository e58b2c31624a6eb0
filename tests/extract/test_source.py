"""Generics, constants, deprecation and checks, from a crate to the package that Python uses."""

import importlib
import json
import subprocess
import sys

import pytest

from serdewire.conform.asking import crate
from serdewire.settings import load_settings
from tests.extract.recordings import CRATES
from tests.extract.test_with_cargo import MANIFEST, gate, write_crate
from tests.support import read_json

pytestmark = pytest.mark.rust
CLIENT = """
from typing import TypeVar, assert_type

from depot_wire import Access, Customer, ListingOfCustomer, Order, Page, PageOfOrder, Severity

T = TypeVar("T")


def paginate(page: Page[T]) -> list[T]:
    return page.items


assert_type(paginate(PageOfOrder.from_json("")), list[Order])
assert_type(paginate(ListingOfCustomer.from_json("").page), list[Customer])
assert_type(Severity.ERROR, Severity)
assert_type(Access.READ | Access.WRITE, Access)
"""
SIGNUP = {"name": "a", "age": 30}
# A type, a key, values that meet its checks, and values that do not.
CHECKS = [
    ("Signup", "name", ["a", "é" * 8], ["", "a" * 9]),
    ("Signup", "age", [18, 120], [17, 121]),
    ("Signup", "score", [-1.25, None], [-1.5]),
    ("Signup", "country", ["de", "DE", None], ["deu"]),
    ("Signup", "tags", [["a", "b"]], [[], ["a", "b", "c"]]),
    ("Signup", "email", ["a@example.com"], ["a"]),
    ("Profile", "nick", ["abc", "éé", None], ["ab", "a c"]),
    ("Profile", "initials", [[], ["é", "b"]], [["ab"], ["a", "b", "c"]]),
    ("Profile", "floor", [1, 254, None], [0, 255]),
    ("Limits", "share", [0, 100], [101]),
    ("Limits", "age", [21, None], [20]),
    ("Limits", "codes", [["12"], None], [["a"]]),
]


def test_the_depot(cli, here, monkeypatch):
    """This is one test, so that the crate is built once however tests are shared out."""
    extracted, generated = cli("extract", CRATES / "depot"), cli("generate")
    assert extracted.status == generated.status == 0 and "warning" not in generated.err
    monkeypatch.syspath_prepend(here)
    wire = importlib.import_module("depot_wire")
    schema = read_json(here / "schema/depot.json")
    check_generics(wire, schema["$defs"])
    check_constants(wire, schema)
    check_deprecation(schema["$defs"])
    check_rules(wire, extracted.err)
    check_the_gate()
    (here / "client.py").write_text(CLIENT)
    command = [sys.executable, "-m", "mypy", "--strict", "client.py"]
    checked = subprocess.run(command, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout


def check_generics(wire, found):
    keys = {name: schema.get("x-serde", {}) for name, schema in found.items()}
    assert {n: k["parameters"] for n, k in keys.items() if "parameters" in k} == {
        **dict.fromkeys(("Page", "Listing"), ["T"]),
        **dict.fromkeys(("Key", "Stamped"), []),
        "Reply": ["T", "E"],
        "Call": ["Params"],
        "LaterCustomer": ["OrderT"],
    }
    pages = ("Order", "Customer", "String", "VecOfCustomer", "VecOfT")
    assert {n: keys[n].get("instance_of") for n in found if "Of" in n} == {
        **{f"PageOf{name}": "Page" for name in (*pages, "MapOfStringAndValue")},
        "ListingOfCustomer": "Listing",
        "ReplyOfOrderAndString": "Reply",
        "StampedOfOrder": None,
        "TallyOfU8": None,
    }
    assert list(found["Customer"]["properties"]) == ["name"]
    call = wire.Call[wire.Order].from_json('{"id":1,"params":{"id":2}}')
    assert call.params == wire.Order(id=2)


def check_constants(wire, schema):
    constants = schema["x-serde"]["constants"]
    assert schema["x-serde"]["version"] == "1.4.2"
    assert {name: entry["const"] for name, entry in constants.items()} == {
        "FORMAT_VERSION": 56,
        "REGIONS": ["eu", "us"],
        "RENAMED": True,
        "TIMEOUT": {"secs": 1, "nanos": 500_000_000},
        "INPUT_LIMIT": 1,
        "OUTPUT_LIMIT": 2,
        "Action_LONGEST": 40,
        "Level_USUAL": "Low",
        "Position_START": {"line": 1},
    }
    assert schema["$defs"]["Severity"]["x-serde"]["constants"] == {
        "ERROR": {"const": 1, "description": "Reports an error."},
        "FATAL": {
            "const": 31337,
            "deprecated": True,
            "description": "Deprecated: Use ERROR.",
        },
    }
    assert wire.Severity.ERROR == 1 and wire.Action.QUICKFIX == "quickfix"
    assert not hasattr(wire.Action, "OWN")
    assert wire.Access.READ | wire.Access.WRITE == "READ | WRITE"


def check_deprecation(found):
    parcel, pigeon = found["Parcel"], found["Carrier"]["oneOf"][1]
    assert parcel["description"] == "A parcel.\n\nDeprecated since 1.2.0: Use Shipment."
    assert pigeon["description"] == "Deprecated: They have retired."
    fax = found["Shipment"]["properties"]["fax"]
    assert parcel["deprecated"] and pigeon["deprecated"] and fax["deprecated"]
    assert "deprecated" not in parcel["properties"]["weight"]


def check_rules(wire, warnings):
    for name, key, right, wrong in CHECKS:
        codec = getattr(wire.codecs, name)
        for value in (*right, *wrong):
            data = {**SIGNUP, key: value}
            codec.from_dict(data)
            assert bool(codec.validate(data)) == (value in wrong), (name, key, value)
    lines = [line for line in warnings.split("\n") if "warning" in line]
    about = ["validate(schema) of Signup", "validate(custom) of Signup.email", "bytes"]
    assert all(text in line for text, line in zip(about, lines, strict=True))


def check_the_gate():
    report = gate(5)
    assert report.passed and set(report.unchecked) == {"Call", "Key", "Params"}
    assert {"Page", "Stamped", "PageOfMapOfStringAndValue"} <= set(report.agreed)
    built = crate.build(load_settings(), {"S": "depot::constants::Severity"})
    questions = "".join(json.dumps({"type": "S", "build": n}) + "\n" for n in range(20))
    answers = subprocess.run(
        built.command, input=questions.encode(), capture_output=True
    )
    assert b'"31337"' in answers.stdout


@pytest.mark.parametrize(
    "field, more",
    [
        ('#[serde(default = "first")] seq: u8', "fn first() -> u8 { 1 }"),
        # This does not compile once serde_json is linked into the crate.
        ("seq: u8", "pub fn is_first(seq: u8) -> bool { seq == Default::default() }"),
    ],
)
def test_a_crate_of_one_generic_and_no_serde_json(cli, here, field, more):
    source = f"""
    #[derive(serde::Serialize, serde::Deserialize)]
    pub struct Envelope<T> {{ {field}, #[serde(default)] body: T }}
    {more}
    """
    manifest = MANIFEST + '[dev-dependencies]\nserde_json = "1"\n'
    done = cli("extract", write_crate(here / "jobs", source, manifest))
    assert done.status == 0 and "warning" not in done.err
    assert set(read_json(here / "schema/jobs.json")["$defs"]) == {"Envelope", "T"}
    report = gate(5)
    assert report.passed and not report.unchecked
