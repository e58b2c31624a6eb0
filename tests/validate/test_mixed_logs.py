"""``serdewire validate`` on logs that hold several kinds of message."""

import json

import pytest

from tests.support import BYTE, TEXT, struct, write_json

SCHEMA = {
    "$defs": {
        "Start": struct({"type": {"const": "start"}, "job": BYTE}, ["type", "job"]),
        "Stop": struct({"type": {"const": "stop"}, "job": BYTE}, ["type", "job"]),
        "Point": struct({"x": BYTE, "y": BYTE, "label": TEXT}, ["x", "y"]),
        "Event": {
            "oneOf": [
                struct({"event": {"const": e}}, ["event"]) for e in ("up", "down")
            ]
        },
        "Options": struct({"label": TEXT}, []),
    }
}
START, STOP = {"type": "start", "job": 1}, {"type": "stop", "job": 1}


@pytest.fixture
def check(cli, here):
    write_json(here / "s.json", SCHEMA)

    def run(records, *types, style="json"):
        (here / "log").write_text("\n".join(map(json.dumps, records)))
        options = [word for name in types for word in ("--type", name)]
        outcome = cli("validate", "log", "--schema=s.json", "--format", style, *options)
        return outcome[0], json.loads(outcome.out) if style == "json" else outcome.out

    return run


def places(result):
    return [(problem["line"], problem["pointer"]) for problem in result["problems"]]


def test_each_record_may_have_any_of_the_named_types(check):
    status, result = check([START, STOP, START], "Start", "Stop")
    assert (status, result["types"]) == (0, {"Start": 2, "Stop": 1})


def test_a_corrupt_record_is_explained_by_the_type_that_it_names(check):
    status, result = check([START, STOP | {"job": -1}, {"type": "?"}], "Start", "Stop")
    assert (status, places(result)) == (1, [(2, "/job"), (3, "")])
    assert result["problems"][1]["message"] == "fits none of Start, Stop"


def test_a_type_that_takes_anything_hides_no_corrupt_record(check):
    records = [{"label": "a"}, {"x": 1, "y": 2}, {"x": 1, "y": "2", "label": "a"}]
    status, result = check(records, "Options", "Point")
    assert (status, places(result)) == (1, [(3, "/y")])
    assert result["types"] == {"Options": 1, "Point": 2}


def test_a_mixed_log_is_called_mixed_and_its_lines_are_not_refused(check):
    status, text = check([START, STOP, STOP], style="text")
    assert status == 1 and "refuse" not in text
    assert "The log is mixed: 2 Stop, 1 Start." in text
    assert "--type Start --type Stop" in text


def test_records_of_no_known_type_are_listed_once(check):
    status, result = check([START, *[{"type": "chat"}] * 5])
    assert (status, result["mixed"], result["unmatched"]) == (1, True, 5)
    assert places(result) == [(2, "")]


def test_a_corrupt_record_does_not_make_a_log_mixed(check):
    _, result = check([START, START | {"job": "1"}, {}])
    assert (result["type"], result["mixed"]) == ("Start", False)
    assert [line for line, _ in places(result)] == [2, 3]


def test_an_unknown_variant_is_blamed_on_its_enum(check):
    _, result = check([{"event": "sideways", "x": 1}], "Point", "Event")
    assert places(result) == [(1, "/event")]


def test_a_record_with_none_of_an_enums_keys_is_of_another_kind(check):
    _, result = check([{"event": "up"}, {"chat": 1}, {"chat": 2}])
    assert (result["mixed"], places(result)) == (True, [(2, "")])
