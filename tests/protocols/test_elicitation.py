"""The forwarding rule, the retry header and expiry."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from agent_protocols.elicitation import (
    Decision,
    Deny,
    Forward,
    decide,
    has_expired,
    recognise,
    retry_header,
)
from agent_wire import DecodeError, PendingElicitation

PENDING = PendingElicitation(
    id="e-41", plugin_name="spend", approver="lead", source="secret.rule"
)
NOW = datetime(2026, 12, 31, 23, 59, 59, 500_000, UTC)


def suspended(**changes):
    return decide(Decision.ALLOW, replace(PENDING, **changes), 7).response


def test_only_allow_with_nothing_pending_is_forwarded():
    assert decide(Decision.ALLOW, None, 7) == Forward()
    assert decide(Decision.DENY, None, 7) == decide(Decision.DENY, PENDING, 7) == Deny()
    with pytest.raises(ValueError):
        decide("Maybe", None, 7)


def test_the_response_has_the_agents_keys_and_no_source():
    sent = suspended().to_dict()
    assert (sent["jsonrpc"], sent["id"], sent["error"]["code"]) == ("2.0", 7, -32120)
    data = {"approver": "lead", "elicitation_id": "e-41", "plugin": "spend"}
    assert sent["error"]["data"] == data | {"violation": "elicitation.pending"}
    assert "secret" not in str(sent)


def test_recognising_a_pending_response():
    assert retry_header(recognise(suspended().to_json())) == {
        "X-Policy-Elicitation-Id": "e-41"
    }
    for other in (
        "not json",
        b"\xff",
        [],
        {"result": 1},
        {"error": {"code": -32600}},
        {"error": 1},
    ):
        assert recognise(other) is None
    with pytest.raises(DecodeError):
        recognise({"error": {"code": -32120}})


@pytest.mark.parametrize(
    "identifier", ["", "a\r\nX: 1", "a\n", " a", "a\x00", "é", "a\x7f"]
)
def test_an_id_that_would_break_a_header(identifier):
    with pytest.raises(ValueError, match="HTTP header"):
        retry_header(suspended(id=identifier))


@pytest.mark.parametrize(
    ("stamp", "is_over"),
    [
        (None, False),
        ("2026-12-31t23:59:59.5z", True),
        ("2026-12-31T23:59:59.500000001Z", False),
        ("2026-12-31 23:59:59-00:00", True),
        ("2026-12-31T23:59:60Z", False),
        ("2027-01-01T05:29:59+05:30", True),
        ("2026-12-31T16:00:00-08:00", False),
        ("0000-02-29T00:00:00+23:59", True),
        ("9999-12-31T23:59:60-23:59", False),
    ],
)
def test_expiry(stamp, is_over):
    assert has_expired(suspended(expires_at=stamp), NOW) is is_over


@pytest.mark.parametrize(
    "stamp", ["2026-12-31", "2026-12-31T00:00:00", "2026-02-30T00:00:00Z", ""]
)
def test_a_stamp_that_is_not_rfc_3339(stamp):
    with pytest.raises(ValueError, match="RFC 3339"):
        has_expired(replace(PENDING, expires_at=stamp))
