"""What the gate prints while it runs, and when it ends."""

from serdewire.cli import terminal
from tests.conform.rust_like import byte, point
from tests.support import BYTE, struct

KEYS = [f"n{index}" for index in range(6)]
WIDE = struct(dict.fromkeys(KEYS, {"type": "integer", "format": "uint16"}))


def bytes_only(value):
    return {key: byte(value[key]) for key in KEYS}


def test_one_cause_at_many_places_is_one_entry(crate, cli):
    def read(value):
        numbers = {key: byte(value[key]) for key in KEYS}
        return {key: number for key, number in numbers.items() if number != 2}

    crate(struct(dict.fromkeys(KEYS, BYTE)), read)
    out = cli("conform").out
    assert out.count("missing-key at") == 1
    assert "also at" in out and all(f"Root.{key}" in out for key in KEYS)


def test_ctrl_c_shows_what_was_found(crate, cli, here):
    calls = []

    def read(value):
        calls.append(value)
        if len(calls) > 1500:
            raise KeyboardInterrupt
        return bytes_only(value)

    crate(WIDE, read)
    done = cli("conform", "--cases", "5000", "--record", "cases.jsonl")
    assert done.status == 130 and "expected a u8" in done.out
    assert done.out.splitlines()[-1].startswith("Interrupted after ")
    assert not (here / "cases.jsonl").exists()


def test_a_long_run_shows_progress_in_a_log(crate, cli, monkeypatch):
    crate(struct({"x": BYTE}), point)
    assert cli("conform").err == ""
    monkeypatch.setattr(terminal, "_SECONDS_BETWEEN_LINES", 0)
    assert "Checking Root (0 of 1)" in cli("conform").err
