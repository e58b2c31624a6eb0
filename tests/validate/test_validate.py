"""``serdewire validate`` on logs."""

import gzip
import json
import subprocess

import pytest

from tests.support import BYTE, root, struct, write_json

FRAME = {
    "type": "system",
    "subtype": "peer_message_hold",
    "state": "held",
    "lane": "stdin",
}
FRAME |= {"from": "é", "uuid": "u", "session_id": "s"}
WHERE = "--where", "subtype=peer_message_hold"
MIXED = [
    {"type": "assistant"},
    FRAME,
    FRAME | {"lane": 3},
    FRAME | {"outcome": "expired"},
    FRAME | {"lane": "pigeon", "reason": "new"},
]


def lines(*values):
    return "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in values)


def test_a_mixed_log(cli, here):
    (here / "log").write_text(lines(*MIXED) + "oops\n" + lines(FRAME)[:-9], "utf-8")
    done = cli("validate", "log", *WHERE)
    assert done.status == 1
    assert done.out.splitlines() == [
        "log:3: /lane: expected a string, found 3 (Rust would refuse this)",
        'log:4: /outcome: expected null, found "expired": outcome goes with the state '
        "dropped only (breaks a rule of the schema)",
        "log:6: invalid JSON: expecting value at line 1 column 1 (Rust would refuse this)",
        "log:7: the last record is cut off: the file ends inside it (incomplete)",
        'note: unknown key "reason" in PeerMessageHoldFrame, 1 time',
        'note: unknown value "pigeon" in PeerMessageLane, 1 time',
        "6 records checked as PeerMessageHoldFrame: 2 valid, 4 invalid (1 refused by Rust, "
        "1 against a rule of the schema, 1 not JSON, 1 cut off); 1 skipped by --where.",
    ]


@pytest.mark.parametrize(
    "data",
    [
        lines(*MIXED).replace("\n", "\r\n\r\n").encode("utf-16"),
        gzip.compress(lines(*MIXED).encode("utf-8-sig"), mtime=0),
        json.dumps(MIXED).encode(),
        json.dumps(MIXED, indent=2).encode(),
        "\n".join(json.dumps(value, indent=2) for value in MIXED).encode(),
    ],
    ids=range(5),
)
def test_any_way_of_saving_gives_the_same_result(data):
    command = ["serdewire", "validate", "-", *WHERE, "--format", "json"]
    result = json.loads(subprocess.run(command, input=data, capture_output=True).stdout)
    assert [(p["kind"], p["pointer"]) for p in result["problems"]] == [
        ("refused", "/lane"),
        ("violation", "/outcome"),
    ]
    assert (result["valid"], result["skipped"]) == (2, 1)


def test_the_type_is_guessed_or_suggested(cli, here):
    write_json(here / "one.json", {"id": "e", "plugin_name": "p", "source": "s"})
    assert "checked as PendingElicitation: 1 valid" in cli("validate", "one.json").out
    done = cli("validate", "one.json", "--type", "PendingElicitaton")
    assert done.status == 2 and "did you mean 'PendingElicitation'" in done.err
    done = cli("validate", "one.json", "--type", "PeerMessageHoldFrame")
    assert done.status == 1 and "fits --type PendingElicitation" in done.out


@pytest.mark.parametrize("text", ["", "[]", '{"type":"user"}\n'])
def test_no_record_is_no_pass(cli, here, text):
    (here / "log").write_text(text)
    done = cli("validate", "log", *WHERE)
    assert done.status == 1 and "nothing was checked" in done.out


def test_an_array_is_one_message_if_the_type_is_one(cli, here):
    write_json(here / "s.json", root({"type": "array", "items": BYTE}))
    (here / "log").write_text("[1,2]\n[3,256]\n")
    assert cli("validate", "log", "--schema", "s.json").out.startswith(
        "log:2: /1: expected"
    )


@pytest.mark.parametrize("style", ["text", "json", "github"])
def test_data_cannot_steer_the_output(cli, here, style):
    write_json(here / "s.json", root(struct({}, additionalProperties=False)))
    (here / "log").write_text(
        lines({"\x1b[2J\n::stop-commands::x\x9b\u202e%0A": 1}), "utf-8"
    )
    out = cli("validate", "log", "--schema", "s.json", "--format", style).out
    assert out.replace("\n", "").isprintable() and "\n::stop" not in out and "2J" in out
    assert style != "github" or "%250A" in out


def test_output_is_capped_and_a_closed_pipe_is_quiet(cli, here):
    (here / "log").write_text(lines(FRAME | {"lane": 3}) * 5000, "utf-8")
    out = cli("validate", "log").out
    assert out.count("\n") == 52 and "4,950 more problems" in out
    done = subprocess.run(
        "serdewire validate log --limit 0 | head -1", shell=True, capture_output=True
    )
    assert done.stdout.startswith(b"log:1:") and done.stderr == b""


def test_a_missing_file(cli):
    assert cli("validate", "nowhere")[::2] == (2, "error: nowhere: no such file\n")


def test_other_records_need_not_suit_serde(cli, here):
    (here / "log").write_text(
        '{"type":"user","text":"\\ud83d"}\n' + lines(FRAME), "utf-8"
    )
    assert cli("validate", "log", *WHERE).status == 0
    (here / "log").write_text(lines({"type": "user"}, FRAME), "utf-8")
    assert "1 valid, 1 invalid" in cli("validate", "log").out


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("log.jsonl", '{"n":1}\n[]\n{"n":2}\n', 2),
        ("log.jsonl", '[ ]\n{"n":1}\n{"n":2}\n', 1),
        ("log.jsonl", '{"n":1}\n{"n":2}\n[]', 3),
        ("log.yaml", "[]\n---\nn: 1\n---\nn: 2\n", 1),
        ("log.yaml", "n: 1\n---\n[]\n---\nn: 2\n", 3),
    ],
)
def test_an_empty_array_among_records_is_reported(cli, here, name, text, line):
    write_json(here / "s.json", root({"type": "object", "properties": {"n": BYTE}}))
    (here / name).write_text(text)
    done = cli("validate", name, "--schema", "s.json")
    assert done.status == 1 and done.out.startswith(f"{name}:{line}: ")
    assert "2 valid, 1 invalid" in done.out
