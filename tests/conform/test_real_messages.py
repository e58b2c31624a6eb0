"""``conform.samples``: Python reads what Rust reads of them, and keeps what Rust keeps."""

import pytest

from serdewire.conform import conform
from serdewire.settings import load_settings
from tests.conform.rust_like import found, point
from tests.support import BYTE, struct

POINT = struct({"x": BYTE})
SAMPLES = 'samples = { Root = ["real/**/*.json*"] }'


@pytest.fixture
def real(here):
    (here / "real/deep").mkdir(parents=True)
    (here / "real/a.json").write_text('\ufeff{\n "x": 1\n}\n', "utf-8")
    return here / "real/deep/b.jsonl"


def test_messages_that_both_read_pass(crate, cli, real):
    real.write_text('{"x": 2, "unknown": 3}\r\n\n{"x":4}')
    crate(POINT, point, settings=SAMPLES)
    done = cli("conform")
    assert done.status == 0 and "real messages: 3" in done.out


@pytest.mark.parametrize(
    ("message", "read", "cause"),
    [
        ("[7]", lambda v: point({"x": 7} if v == [7] else v), "type"),
        (
            '{"x":1,"y":2}',
            lambda v: v if v == {"x": 1, "y": 2} else point(v),
            "extra-keys",
        ),
        ('{"x":1,"y":2}', None, "lost-data"),
    ],
)
def test_a_message_that_python_refuses_or_changes(
    crate, here, real, message, read, cause
):
    real.write_text(f'{{"x":2}}\n{message}\n')
    crate(POINT, read, settings=SAMPLES)
    for option in ("record", "replay"):
        report = conform(load_settings(), **{option: here / "cases.jsonl"})
        [mismatch] = [m for m in report.mismatches if m.difference.cause == cause]
        assert mismatch.is_traffic and mismatch.origin == "real/deep/b.jsonl:2"


def test_a_message_that_rust_refuses_is_reported(crate, cli, here, real):
    real.write_bytes(b'{"x":"one"}\n\xff\n')
    crate(POINT, point, settings=SAMPLES)
    done = cli("conform", "--junit", "out.xml")
    assert "the testee refuses real/deep/b.jsonl:1 (Root): expected a u8" in done.out
    assert done.status == 0 and done.out.endswith("Rust refuses 2 real messages.\n")
    assert "real/deep/b.jsonl:2" in (here / "out.xml").read_text()


def test_a_glob_that_matches_nothing_fails(crate, cli):
    crate(POINT, point, settings=SAMPLES)
    done = cli("conform")
    assert done.status == 1
    assert "conform.samples.Root: 'real/**/*.json*' matches no file" in done.out


def test_messages_of_an_unknown_type_are_an_error(crate, cli):
    crate(POINT, point, settings=SAMPLES.replace("Root", "Rot"))
    done = cli("conform")
    assert done.status == 2 and "conform.samples: 'Rot' is not among" in done.err


def test_a_replay_names_the_messages_that_it_lacks(crate, here, real):
    crate(POINT, point, settings=SAMPLES)
    conform(load_settings(), record=here / "cases.jsonl")
    real.write_text('{"x":9}')
    report = conform(load_settings(), replay=here / "cases.jsonl")
    assert not found(report.mismatches) and "b.jsonl:1 is not in" in report.warnings[0]


def test_messages_are_not_written_over(crate, cli, real):
    real.write_text('{"x":9}')
    crate(POINT, point, settings=SAMPLES)
    assert cli("conform", "--record", real).status == 2
    assert real.read_text() == '{"x":9}'
