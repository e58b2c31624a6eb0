"""The gate has Rust build values, and so also checks types that go one way."""

import pytest

from serdewire.conform import conform
from serdewire.conform.judging.positions import refused_path
from serdewire.samples.trees import Raw
from serdewire.settings import load_settings
from tests.conform.rust_like import byte, found, point, text
from tests.support import BYTE, MAYBE_TEXT, TEXT, ref, struct

POINT = struct({"x": BYTE})
SKIPS_ZERO = BYTE | {"default": 0, "x-serde": {"skip_serializing_if": "default"}}


@pytest.fixture
def gate(here):
    """Run the gate, and confirm that a replay of the run comes to the same findings."""

    def run():
        live = conform(load_settings(), record=here / "cases.jsonl")
        again = conform(load_settings(), replay=here / "cases.jsonl")
        for part in ("mismatches", "crate_faults"):
            assert found(getattr(again, part)) == found(getattr(live, part))
        for part in ("problems", "one_way", "checked", "unchecked"):
            assert getattr(again, part) == getattr(live, part)
        return live

    return run


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ({"x": 1}, set()),
        ({"x": 1, "y": 2}, {("new-field", "Root.y")}),
        ({"x": 300}, {("number-range", "Root.x")}),
        ({}, {("missing-key", "Root.x")}),
    ],
)
def test_a_type_that_only_serialises(crate, gate, value, expected):
    crate(POINT, None, [{"x": 0}, value])
    report = gate()
    assert found(report.mismatches) == expected
    assert all(m.is_traffic for m in report.mismatches)
    assert (report.one_way, report.checked) == ({"Root": "written"}, ["Root"])
    assert not report.problems and not report.warnings


@pytest.mark.parametrize(
    ("read", "expected"),
    [
        (point, set()),
        (lambda v: byte(v["y"]), {"type"}),
        (lambda v: byte(byte(v["x"]) * 2), {"number-range"}),
        (lambda v: byte(v.get("x", 0)), {"missing-key"}),
    ],
)
def test_a_type_that_only_deserialises(crate, gate, read, expected):
    crate(POINT, read, writes=False)
    report = gate()
    assert {cause for cause, _ in found(report.mismatches)} >= expected
    assert report.passed == (not expected)


@pytest.mark.parametrize(("limit", "passes"), [(0, True), (1, False)])
def test_a_skip_rule_of_a_type_that_only_serialises(crate, gate, limit, passes):
    values = [({}, {"n": n}) if n <= limit else {"n": n} for n in range(3)]
    crate(struct({"n": SKIPS_ZERO}, []), None, values)
    report = gate()
    assert found(report.mismatches) == (set() if passes else {("skip-rule", "Root.n")})
    assert all(m.is_traffic for m in report.mismatches)


def test_each_field_of_a_wide_struct_is_tried_at_its_small_values(crate, gate):
    keys = [f"n{index}" for index in range(8)]

    def read(value):
        numbers = {key: byte(value.get(key, 0)) for key in keys}
        return {k: n for k, n in numbers.items() if n > (1 if k == "n5" else 0)}

    crate(struct(dict.fromkeys(keys, SKIPS_ZERO), []), read)
    assert {at for _, at in found(gate().mismatches)} == {"Root.n5"}


def test_lost_data_is_traffic_even_if_rust_drops_it_too(crate, gate):
    crate(POINT, point, [{"x": 1, "cache": 2}])
    [mismatch] = gate().mismatches
    assert found([mismatch]) == {("lost-data", "Root.cache")} and mismatch.is_traffic


def test_a_variant_that_rust_shadows_is_the_crates_fault(crate, gate):
    def read(value):
        return point(value)

    schema = {"anyOf": [POINT, struct({"x": BYTE, "y": BYTE})]}
    crate(schema, read, [{"x": 1, "y": 2}, {"x": 3, "y": 4}])
    report = gate()
    assert not any(m.is_traffic for m in report.mismatches)
    assert found(report.crate_faults) == {("shadowed-variant", "Root")}


def test_a_variant_that_only_python_shadows_fails(crate, gate):
    def read(value):
        return point(value) | ({"y": byte(value["y"])} if "y" in value else {})

    crate({"anyOf": [POINT, struct({"x": BYTE, "y": BYTE})]}, read, [{"x": 1, "y": 2}])
    report = gate()
    assert any(m.is_traffic for m in report.mismatches) and not report.crate_faults


def test_what_rust_cannot_read_back_is_the_crates_fault(crate, gate, cli):
    def read(value):
        if value["x"] == 77:
            raise ValueError("reserved at line 1 column 7")
        return {"x": 99} if value["x"] == 88 else point(value)

    crate(POINT, read, [{"x": 77}, Raw('{"x":1,"x":2}')])
    report = gate()
    assert report.passed and found(report.crate_faults) == {
        ("unreadable-output", "Root.x"),
        ("repeated-output", "Root"),
    }
    assert cli("conform").out.endswith("2 faults of the crate's own.\n")
    crate(POINT, read, [{"x": 88}])
    report = gate()
    assert report.passed and found(report.crate_faults) == {
        ("changed-output", "Root.x")
    }


@pytest.mark.parametrize(
    ("column", "path"),
    [(1, ()), (8, ("a,", 0)), (15, ("a,", 1, "b")), (16, ("a,", 1)), (26, ("c",))],
)
def test_the_place_of_an_error(column, path):
    text = '{"a,":[1,{"b":2}],"c":"]}"}'
    assert refused_path(text, f"bad at line 1 column {column}") == path


def test_require_all(crate, gate, cli, here):
    schema = struct({"x": ref("Inner")}) | {"$defs": {"Inner": BYTE, "Other": TEXT}}
    crate(schema, point)
    last = "2 of 3 types checked; 0 places opaque, 0 checked by Rust alone."
    assert cli("conform").out.splitlines()[-1] == f"Passed. {last}"
    crate(schema, point, settings="require_all = true")
    done = cli("conform", "--junit", "out.xml", "--format", "github")
    assert done.status == 1 and "::error file=s.json" in done.out
    assert done.out.splitlines()[-1] == f"Failed: 1 mismatch in 1 type. {last}"
    assert 'message="unchecked type Other"' in (here / "out.xml").read_text()
    assert cli("conform", "--type", "Root").status == 0

    assert cli("conform", "--draft-accepted").status == 1
    drafted = (here / "accepted.toml").read_text()
    (here / "accepted.toml").write_text(
        drafted.replace('""', '"not sent"', 1).replace('= ""', '= "rare"')
    )
    crate(schema, point, settings='require_all = true\naccepted = "accepted.toml"')
    done = cli("conform")
    assert done.status == 0 and "accepted, 1 unchecked type: not sent" in done.out


def test_a_type_of_which_rust_builds_nothing_is_not_checked(crate, gate):
    crate(POINT, None)
    report = gate()
    assert list(report.unchecked) == ["Root"] and not report.passed


NOTE = MAYBE_TEXT | {"x-serde": {"skip_serializing_if": "none"}}


def test_some_none_is_the_crates_fault_only_if_rust_drops_it_too(crate, gate):
    def read(value):
        return {} if value.get("n") is None else {"n": text(value["n"])}

    crate(struct({"n": NOTE}, []), read, [{"n": None}])
    report = gate()
    assert report.passed and found(report.crate_faults) == {
        ("changed-output", "Root.n")
    }
    crate(struct({"n": NOTE}, []), None, [{"n": None}])
    assert found(gate().mismatches) == {("skip-rule", "Root.n")}
    crate(struct({"n": {"x-serde": NOTE["x-serde"]}}, []), None, [{"n": None}])
    assert gate().passed
