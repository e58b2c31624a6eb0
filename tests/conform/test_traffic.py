"""Each side must read what the other writes, and no answer may crash the gate."""

import json
from random import Random

import pytest

from serdewire.conform import Answer, conform
from serdewire.settings import load_settings
from tests.support import BYTE, MAYBE_TEXT, TEXT, ref, struct

LOGIN = struct({"user": TEXT, "password": TEXT})
BROAD = '[[accepted]]\nat = "*"\nreason = "known"\n'


def text(value):
    if type(value) is not str:
        raise TypeError("expected a string")
    value.encode()
    return value


def login(data):
    """Like a struct whose password has #[serde(skip_serializing)]."""
    text(data["password"])
    return {"user": text(data["user"])}


def refusals(report):
    return [
        (m.written_by, m.difference.cause, m.difference.at, m.input)
        for m in report.mismatches
        if m.breaks_traffic
    ]


def test_python_must_read_what_the_testee_writes(project, here):
    project(LOGIN, login)
    expected = [("testee", "missing-key", "Root.password", '{"user":""}')]
    recording = here / "cases.jsonl"
    assert refusals(conform(load_settings(), record=recording)) == expected
    assert refusals(conform(load_settings(), replay=recording)) == expected
    # The recorded outputs are enough, without the testee's answers to them.
    lines = recording.read_text().splitlines()
    kept = [line for line in lines if '"output"' in line]
    recording.write_text("\n".join(kept))
    assert refusals(conform(load_settings(), replay=recording)) == expected


def test_the_testee_must_read_what_python_writes(project, here):
    def refuses_null(data):
        return {"a": None, "b": None} | {"a": text(data.get("a", "")) and None}

    project(struct({"a": MAYBE_TEXT, "b": MAYBE_TEXT}, []), refuses_null)
    expected = [("python", "null", "Root.a", '{"a":null,"b":null}')]
    for option in ("record", "replay"):
        report = conform(load_settings(), **{option: here / "cases.jsonl"})
        assert [r for r in refusals(report) if r[0] == "python"] == expected


def test_only_a_key_of_its_own_accepts_a_refusal_of_traffic(cli, project):
    project(LOGIN, login, BROAD)
    done = cli("conform")
    assert done.status == 1 and "add breaks_traffic = true" in done.out
    project(LOGIN, login, BROAD + "breaks_traffic = true")
    assert cli("conform").status == 0
    project(LOGIN, login, BROAD + "invalid_input = true")
    done = cli("conform")
    assert done.status == 1 and "never covers traffic" in done.out
    project(LOGIN, login, BROAD + "invalid_input = true\nbreaks_traffic = true")
    assert cli("conform").status == 2


def test_traffic_is_shown_before_leniency(cli, project):
    def forgiving(data):
        first = data["a"]
        return {"a": "" if first is None else text(first), "z": len(text(data["z"]))}

    project(struct({"a": TEXT, "z": TEXT}), forgiving)
    classes = [line for line in cli("conform").out.splitlines() if "  class " in line]
    assert "traffic: the testee writes this input, and Python refuses" in classes[0]
    assert "leniency" in classes[-1]
    found = conform(load_settings()).mismatches
    assert {m.is_traffic for m in found if m.difference.at == "Root.a"} == {False}


def test_a_variant_that_only_the_testee_knows_is_traffic(project):
    def level(name):
        if text(name) not in ("Low", "Medium"):
            raise ValueError(f"unknown variant `{name}`, expected `Low` or `Medium`")
        return name

    project({"enum": ["Low", "High"]}, level, BROAD + "invalid_input = true")
    found = refusals(conform(load_settings()))
    assert "variant" in {cause for _, cause, _, _ in found}
    project({"enum": ["Low"], "type": "string"}, level)
    assert refusals(conform(load_settings())) == [
        ("testee", "variant", "Root", '"Medium"')
    ]


def test_output_that_breaks_the_schema_is_not_traffic(project, here):
    project({"type": "array", "items": TEXT, "uniqueItems": True}, None)
    (here / "cases.jsonl").write_text(
        json.dumps({"type": "Root", "input": '["a","a"]', "error": "not a set"})
    )
    found = conform(load_settings(), replay=here / "cases.jsonl").mismatches
    assert found and not any(m.is_traffic for m in found)


def test_a_type_that_both_sides_never_read_fails(cli, project):
    schema = {"$defs": {"Good": TEXT, "Bad": BYTE}}
    project(schema, text, BROAD + "breaks_traffic = true")
    for flag in ("--record", "--replay"):
        done = cli("conform", flag, "cases.jsonl")
        assert done.status == 1 and "no input of Bad was read" in done.out
        assert "no input of Good" not in done.out


def test_a_refusal_inside_a_union_with_a_catch_all(cli, project):
    def block(data):
        if isinstance(data, dict) and data.get("type") == "image":
            if not isinstance(data.get("source"), dict):
                raise ValueError("invalid type")
        return data

    image = struct({"type": {"const": "image"}, "source": struct({"url": TEXT}, [])})
    project({"anyOf": [image, {}]}, block)
    done = cli("conform")
    assert done.status == 1 and "refused: invalid type" in done.out


ODD_OUTPUTS = [
    "",
    "not JSON",
    "NaN",
    "1e99999999",
    "9" * 5000,
    '"\ud800"',
    '{"\\ud800":"\\udc00"}',
    '{"kind":{},"kind":[],"inner":{"\x00\x1b":1}}',
    "[" * 2500 + "]" * 2500,
    "[" * 100_000,
    '{"inner":' * 300 + "null" + "}" * 300,
]
ODD_ERRORS = [
    "",
    "\ud800\x00",
    "unknown field `a`, expected `\ud800`",
    "missing field ``",
]


def test_no_answer_crashes_the_gate(cli, project):
    def chaotic(data):
        rng = Random(json.dumps(data))
        odd = [*map(Answer, ODD_OUTPUTS), *(Answer(None, e) for e in ODD_ERRORS)]
        return rng.choice([*odd, data, data, [data], {"kind": data}])

    node = struct({"kind": {"enum": ["a", "b"]}, "inner": ref("Node")}, ["kind"])
    project({"anyOf": [ref("Node"), {}], "$defs": {"Node": node}}, chaotic)
    flags = "--junit", "junit.xml", "--format", "github", "--cases", 4
    assert cli("conform", "--record", "cases.jsonl", *flags).status == 1
    done = cli("conform", "--replay", "cases.jsonl", "--draft-accepted")
    assert done.status == 1 and "Drafted" in done.out


@pytest.mark.parametrize(
    ("spelling", "notes", "causes"),
    [
        ("1e+16", [], []),
        ("1e16", ["float-exponent"], []),
        ("1E16", [], ["spelling"]),
        ("1.0000000000000002e+16", [], ["value"]),
    ],
)
def test_only_serde_jsons_own_float_differences_are_notes(
    cli, here, spelling, notes, causes
):
    (here / "s.json").write_text('{"title": "Root", "type": "number"}')
    (here / "serdewire.toml").write_text('schemas = ["s.json"]')
    pairs = [("1.0", "1.0"), ("1e16", spelling), ("1.0e16", spelling)]
    lines = (json.dumps({"type": "Root", "input": a, "output": b}) for a, b in pairs)
    (here / "cases.jsonl").write_text("\n".join(lines))
    report = conform(load_settings(), replay=here / "cases.jsonl")
    assert [m.difference.cause for m in report.notes] == notes
    assert [m.difference.cause for m in report.mismatches] == causes
    assert report.passed == (not causes)
    assert cli("conform", "--replay", "cases.jsonl").out.count("1.0.147") == len(notes)
