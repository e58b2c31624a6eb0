"""The hold tracker, against a model that keeps every frame."""

import json

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from agent_protocols.__main__ import main
from agent_protocols.holds import Finding, HoldTracker
from agent_wire import DecodeError, PeerMessageHoldFrame


def frame(state, uuid="m", lane="stdin", session="s", **more):
    data = {
        "type": "system",
        "subtype": "peer_message_hold",
        "state": state,
        "lane": lane,
    }
    return (
        data
        | {"message_uuid": uuid, "from": "peer", "uuid": "f", "session_id": session}
        | more
    )


def feed(tracker, *arguments, **more):
    return tracker.feed(PeerMessageHoldFrame.from_dict(frame(*arguments, **more)))


class Holds(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.tracker, self.history = HoldTracker(), {}

    @rule(
        state=st.sampled_from(["held", "held", "released", "dropped", "paused"]),
        uuid=st.sampled_from(["a", "b", None]),
        lane=st.sampled_from(["bridge", "stdin", "socket"]),
        session=st.sampled_from("st"),
        cause=st.sampled_from(["repo-setting", "mode-unknown"]),
    )
    def send(self, state, uuid, lane, session, cause):
        cause = cause if state == "held" else None
        found = feed(self.tracker, state, uuid, lane, session, cause=cause)
        if state == "paused" or uuid is None:
            assert found == [
                Finding.UNKNOWN_STATE if state == "paused" else Finding.NO_ID
            ]
            return
        earlier = self.history.setdefault((session, uuid, lane == "socket"), [])
        has_ended = any(past != "held" for past, _ in earlier)
        assert any(f.is_breach for f in found) == (
            has_ended or (state, cause) in earlier
        )
        assert (Finding.UNSEEN_START in found) == (state != "held" and not earlier)
        earlier.append((state, cause))

    @invariant()
    def each_hold_is_where_its_first_ending_left_it(self):
        for (session, uuid, is_socket), frames in self.history.items():
            find = (
                self.tracker.for_peer_replay if is_socket else self.tracker.for_prompt
            )
            hold = find(session, uuid)
            assert hold.state == next(
                (state for state, _ in frames if state != "held"), "held"
            )
            assert (hold in self.tracker.waiting) == (hold.state == "held")
        assert len(self.tracker.waiting + self.tracker.ended) == len(self.history)


TestHolds = Holds.TestCase
TestHolds.settings = settings(max_examples=60, stateful_step_count=30)


def test_a_senders_id_never_matches_a_prompt():
    tracker = HoldTracker()
    for lane in ("socket", "pigeon"):
        feed(tracker, "held", lane=lane)
    assert tracker.for_prompt("s", "m") is None and len(tracker.waiting) == 2


def test_stray_causes_and_outcomes_are_breaches():
    found = feed(
        HoldTracker(), "released", None, cause="repo-setting", outcome="expired"
    )
    assert found == [Finding.STRAY_CAUSE, Finding.STRAY_OUTCOME, Finding.NO_ID]


def test_memory_for_ended_holds_is_bounded():
    tracker = HoldTracker(max_ended=2)
    for uuid in "abcde":
        feed(tracker, "dropped", uuid, outcome="expired")
    assert [(h.message_uuid, h.outcome) for h in tracker.ended] == [
        ("d", "expired"),
        ("e", "expired"),
    ]


def test_the_table(here, capsys):
    log = [
        {"type": "user"},
        frame("held", cause="repo-setting", from_name="\x1b[2J"),
        frame("released"),
    ]
    (here / "log").write_text(
        "\r\n".join(map(json.dumps, log)) + "\nnot json\n", "utf-16"
    )
    assert main(["holds", "log"]) == 0
    assert capsys.readouterr().out.splitlines()[:3] == [
        "log:4: skipped: this is not JSON",
        "SESSION  MESSAGE  LANE   SENDER (UNVERIFIED)  STATE     CAUSES",
        "s        m        stdin  \\x1b[2J <peer>       released  repo-setting",
    ]
    (here / "log").write_text(json.dumps([*log, frame("dropped")], indent=1))
    assert main(["holds", "log"]) == 1
    assert "breach: this frame ends a hold a second time" in capsys.readouterr().out
    (here / "log").write_text(json.dumps(frame("held", type="System")))
    assert (
        main(["holds", "log"]) == 1
        and "invalid frame: /type" in capsys.readouterr().out
    )
    assert main(["holds", "nowhere"]) == 2


def test_a_hold_is_followed_from_one_file_into_the_next(here, capsys):
    (here / "old").write_text(json.dumps(frame("held")))
    (here / "new").write_text(json.dumps(frame("released")))
    assert main(["holds", "old", "new"]) == 0
    assert "Hold frames: 2. Waiting: 0. Ended: 1." in capsys.readouterr().out
    assert main(["holds", "old", "new", "new", "nowhere"]) == 2
    assert "error: nowhere: " in capsys.readouterr().err


def test_the_tracker_takes_a_raw_line():
    tracker, bare = HoldTracker(), frame("released")
    del bare["type"], bare["subtype"]
    assert tracker.feed(json.dumps(frame("held")) + "\n") == []
    assert tracker.feed(json.dumps(bare).encode()) == []
    assert tracker.feed(json.dumps(frame("released"))) == [Finding.ENDED_TWICE]


def test_the_tracker_says_what_it_wanted():
    with pytest.raises(TypeError, match=r"JSON line of one, .* dict; use from_dict"):
        HoldTracker().feed(frame("held"))
    for line in ("{", "{}", json.dumps(frame("held", subtype="init"))):
        with pytest.raises(DecodeError, match='subtype is "peer_message_hold"'):
            HoldTracker().feed(line)
