"""Generated packages beside real serde, run live."""

import json
import math
import struct
from dataclasses import replace
from functools import partial
from random import Random

import pytest

import agent_wire
from serdewire.conform import conform
from serdewire.conform.asking import preparation, recordings
from serdewire.runtime.cases import Case
from serdewire.settings import load_settings
from tests.answers import answer, input_of
from tests.support import ORACLE, ROOT, ZOO, read_lines

pytestmark = pytest.mark.rust


def live(config):
    settings = load_settings(config)
    return preparation.start_testee(
        settings, sorted(settings.conform.types), preparation.no_progress
    )


def assert_agrees(package, config, cases, path, only=(), **changes):
    """The gate passes, and the package differs from serde only where the gate let it."""
    settings = load_settings(config)
    settings = replace(
        settings, conform=replace(settings.conform, cases=cases, seed=1), **changes
    )
    report = conform(settings, only=only, record=path)
    assert report.passed, [m.describe("") for m in report.mismatches] + report.problems
    answers, lines = partial(answer, package), read_lines(path)
    differing = [
        case
        for case in lines
        if case["kind"] != "shrunk"
        and answers(case["type"], input_of(case)) != case.get("output")
    ]
    assert len(differing) == report.deliberate + sum(m.cases for m in report.accepted)
    assert len(lines) > cases


@pytest.mark.parametrize("name", ["PeerMessageHoldMessage", "PendingElicitation"])
def test_each_struct_on_20_000_inputs(tmp_path, name):
    assert_agrees(
        agent_wire, ROOT / "pyproject.toml", 20_000, tmp_path / "cases", [name]
    )


@pytest.mark.parametrize(
    "contract", ["deserialize", pytest.param("serialize", marks=pytest.mark.exhaustive)]
)
def test_the_zoo(bindings, tmp_path, contract):
    schema = ZOO / f"schemas/{contract}.json"
    assert_agrees(
        bindings(schema),
        ZOO / "schemars1.toml",
        400,
        tmp_path / "cases",
        schemas=(schema,),
    )


def test_100_000_floats_of_each_width(bindings):
    rng, cases = Random(2), []

    def numbers(layout):
        found = (
            struct.unpack(layout, rng.randbytes(struct.calcsize(layout)))[0]
            for _ in range(103)
        )
        return [number for number in found if math.isfinite(number)]

    for _ in range(1000):
        text = json.dumps({"singles": numbers("<f"), "doubles": numbers("<d")})
        cases.append(Case("Floats", "bits", text))
    answers = partial(answer, bindings(ZOO / "schemas/deserialize.json"))
    for case, theirs in zip(
        cases, live(ZOO / "schemars1.toml").ask(cases), strict=True
    ):
        assert (
            answers("Floats", case.input)
            == answers("Floats", theirs.output)
            == theirs.output
        )


@pytest.mark.parametrize(
    ("name", "config"),
    [("schema", ROOT / "pyproject.toml"), ("zoo", ZOO / "schemars1.toml")],
)
def test_the_recordings_are_what_the_crates_say_today(name, config):
    cases, recorded, _ = zip(
        *recordings.read_recording(ORACLE / f"recordings/{name}.jsonl"), strict=True
    )
    assert [a.output for a in live(config).ask(cases)] == [a.output for a in recorded]
