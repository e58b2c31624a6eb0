"""Generated packages against real serde's answers."""

import json
from functools import partial

import pytest

from tests.answers import answer, input_of
from tests.support import DATA, ORACLE, ZOO, read_json, read_lines

# This is a deliberate difference, which docs/mapping.md lists: a flattened enum takes
# the first variant key, and serde ignores a repeat of it.
REFUSED_BY_US_ALONE = [
    ("Parcel", '{"weight":0,"Direct":"text","Direct":"text"}'),
    ("Parcel", '{"weight":0,"Direct":"","Direct":""}'),
    ("Parcel", '{"weight":0,"Relay":{"hops":0},"Relay":{"hops":0}}'),
]


def test_every_core_case_matches_and_no_case_crashes(bindings):
    answers, core = partial(answer, bindings(DATA / "zoo.schema.json")), 0
    for case in read_lines(DATA / "zoo.cases.jsonl"):
        output = answers(case["type"], input_of(case))
        if case["tier"] == "core":
            assert output == case.get("output"), case
            core += 1
    assert core == 804


def test_the_zoo_answers_as_current_serde_did(bindings):
    answers = partial(answer, bindings(ZOO / "schemas/deserialize.json"))
    cases = read_lines(ORACLE / "recordings/zoo.jsonl")
    differences = {
        (case["type"], input_of(case)): ours
        for case in cases
        if (ours := answers(case["type"], input_of(case))) != case.get("output")
    }
    assert differences == dict.fromkeys(REFUSED_BY_US_ALONE)
    assert sum("output" in case for case in cases) > 1000


@pytest.mark.parametrize(
    "pitfall", read_json(DATA / "pitfalls.json"), ids=lambda p: p["id"]
)
def test_pitfalls(bindings, pitfall):
    package = bindings(pitfall["schema"])
    codec = package.codecs.Root
    for value in pitfall["accept"]:
        assert json.loads(codec.to_json(codec.from_json(json.dumps(value)))) == value
        assert codec.validate(value) == []
    for value in pitfall["reject"]:
        if not codec.validate(value):
            with pytest.raises(package.DecodeError):
                codec.from_dict(value)
