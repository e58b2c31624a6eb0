"""Constants, deprecations, and limits that only the validator checks."""

import json
import pickle
from pathlib import Path

import pydantic
import pytest

from serdewire.errors import SerdewireError
from tests.emit.declared import CONSTANTS, NOTE, SCHEMA, array, named, serde
from tests.linting import run_tool
from tests.support import BYTE, TEXT, read_json, ref, root, struct, write_json


@pytest.fixture(scope="module")
def wire(bindings):
    return bindings(SCHEMA)


def test_constants_exist_and_other_values_are_read_too(wire):
    assert wire.Severity.ERROR == wire.Severity.FATAL == wire.Severity(1) == 1
    assert wire.Kind.QUICKFIX == "quickfix" and wire.Kind.upper_ == "U"
    text = '{"severity":9,"kinds":["quickfix","new"],"watch":5,"either":0.5}'
    value = wire.Diagnostic.from_json(text)
    assert value.to_json() == text and pickle.loads(pickle.dumps(value)) == value
    assert repr(value) == (
        "Diagnostic(severity=Severity(9), kinds=[Kind.QUICKFIX, Kind('new')], "
        "watch=Watch(5), either=Ratio.HALF)"
    )
    assert (
        f"{wire.Severity.HINT} {wire.Kind.QUICKFIX} {wire.Ratio.HALF}"
        == "4 quickfix 0.5"
    )
    assert repr(wire.Diagnostic().severity) == "Severity.HINT"
    plain = wire.Diagnostic(severity=9, kinds=["quickfix", "new"], watch=5, either=0.5)
    assert plain.to_json() == text
    with pytest.raises(wire.DecodeError, match="/severity"):
        wire.Diagnostic.from_json('{"severity":256}')
    assert pydantic.TypeAdapter(wire.Severity).validate_python(4) == 4


def test_flags_combine(wire):
    both = wire.Watch.Create | wire.Watch.Delete
    assert (type(both), both) == (wire.Watch, 5)
    assert wire.Watch.Delete in both and wire.Watch.Change not in both
    assert repr(both & ~wire.Watch.Create) == "Watch.Delete"
    mode = wire.Mode.READ | "0x8" | wire.Mode.WRITE
    assert mode == "WRITE | READ | 0x8" and mode & wire.Mode.READ == "READ"
    assert wire.Mode.READ in mode and "REA" not in mode


def test_a_map_has_keys_with_constants(bindings):
    keys = {"propertyNames": ref("Kind"), "additionalProperties": BYTE}
    wire = bindings(root({"type": "object", **keys}, **CONSTANTS), rich_types=True)
    value = wire.codecs.Root.from_json('{"quickfix":1}')
    assert value[wire.Kind.QUICKFIX] == 1
    assert wire.codecs.Root.to_json(value) == '{"quickfix":1}'


def test_the_constants_of_no_type(wire):
    assert (wire.constants.FORMAT_VERSION, wire.constants.NOT_A_NAME) == (57, None)
    source = Path(wire.models.__file__).read_text("utf-8")
    assert 'ERROR: typing.ClassVar[Severity]\n    """Reports an error."""' in source


def test_constants_that_do_not_fit(compiled):
    with pytest.raises(SerdewireError, match="constants/A.*no value of Root"):
        compiled(root(serde(BYTE, constants=named(A="a"))))
    for schema in (
        serde(struct({}), constants=named(A={})),
        array(serde(BYTE, constants=named(A=1))),
    ):
        [notice] = compiled(root(schema)).catalog.notices
        assert "ignored" in notice.message


def test_deprecations_reach_the_docstrings(wire):
    assert NOTE in wire.Old.__doc__ and wire.StepWalk.__doc__ == "Deprecated."
    source = Path(wire.models.__file__).read_text("utf-8")
    for code in ("tag: str", 'RED = "red"', "FATAL: typing.ClassVar[Severity]"):
        assert f'{code}\n    """Deprecated."""' in source
    assert source.count("@_runtime.deprecated(") == 2
    assert "A value of" not in source and "The values of" not in source


@pytest.mark.slow
def test_mypy_reports_a_deprecated_class(wire):
    folder = Path(wire.__file__).parent.parent
    (folder / "old.py").write_text(
        f"import {wire.__name__} as w\nw.Old(tag='')\nw.StepRun()\n"
    )
    flags = "--python-version=3.13", "--enable-error-code=deprecated"
    lines = run_tool(folder, "mypy", "--strict", *flags, "old.py").stdout.splitlines()
    assert len(lines) == 2 and lines[0].startswith("old.py:2") and NOTE in lines[0]


def test_an_export_has_it_all(cli, here, bindings):
    done = cli("export", write_json(here / "s.json", SCHEMA), "--out", "out")
    assert (done.status, done.err) == (0, "")
    assert read_json(here / "out/manifest.json")["version"] == "0.57.0"
    page = (here / "out/index.html").read_text("utf-8")
    for text in ("Severity.ERROR", "Reports an error.", "constants.FORMAT_VERSION"):
        assert text in page
    assert "Deprecated since 3.15" in page and "It is generic in" in page
    assert "<b>format" not in page
    again = bindings(here / "out")
    assert again.constants.FORMAT_VERSION == 57 and again.Severity.HINT == 4
    assert issubclass(again.PageOfOrder, again.Page)
    (here / "serdewire.toml").write_text('schemas = ["s.json"]\nversion = "2.0"\n')
    assert cli("export", "--out", "out").status == 0
    assert read_json(here / "out/manifest.json")["version"] == "2.0"


def test_limits_in_a_lone_branch_are_for_the_validator_alone(bindings):
    limited = {
        "age": BYTE | {"anyOf": [{"minimum": 18, "maximum": 120}]},
        "initial": TEXT | {"anyOf": [{"minLength": 1, "maxLength": 1}]},
        "pair": array(TEXT) | {"anyOf": [{"minItems": 2, "maxItems": 2}]},
        "code": TEXT | {"anyOf": [{"pattern": r"^[a-z]{3}-\d+$"}]},
        "id": ref("Id") | {"anyOf": [{"exclusiveMinimum": 200}]},
    }
    wire = bindings(root(struct(limited), Id=BYTE))
    data = {"age": 1, "initial": "ab", "pair": [], "code": "", "id": 0}
    assert wire.Root.from_dict(data).to_dict() == data
    assert {v.path[1:] for v in wire.Root.validate(data)} == limited.keys()
    fixtures = list(map(json.loads, wire.fixtures.valid("Root")))
    assert fixtures and all(18 <= value["age"] <= 120 for value in fixtures)
