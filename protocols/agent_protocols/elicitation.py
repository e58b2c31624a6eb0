"""Suspending a call until a human answers, and retrying it. Bring your own transport."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import Enum

from agent_wire import (
    PendingElicitation,
    PendingElicitationResponse,
    PendingElicitationResponseError,
    PendingElicitationResponseErrorData,
)

__all__ = [
    "RETRY_HEADER",
    "Decision",
    "Deny",
    "Forward",
    "Suspend",
    "decide",
    "has_expired",
    "recognise",
    "retry_header",
]

RETRY_HEADER = "X-Policy-Elicitation-Id"

# Visible ASCII. HTTP would trim spaces at either end, and so change the id.
_HEADER_VALUE = re.compile(r"[!-~](?:[ !-~]*[!-~])?")
_TIMESTAMP = re.compile(
    r"(\d{4})-(\d\d)-(\d\d)[Tt ](\d\d):(\d\d):([0-5]\d|60)(?:\.(\d+))?"
    r"(?:[Zz]|([+-])([01]\d|2[0-3]):([0-5]\d))",
    re.ASCII,
)
_GREGORIAN_CYCLE = timedelta(days=146_097)  # The calendar repeats every 400 years.
_EPOCH = datetime(2000, 1, 1, tzinfo=UTC)


class Decision(Enum):
    """What the policy said. A suspended phase says ALLOW, with an elicitation pending."""

    ALLOW = "allow"
    DENY = "deny"


@dataclass(frozen=True, slots=True)
class Forward:
    """Pass the call on."""


@dataclass(frozen=True, slots=True)
class Suspend:
    """Do not pass the call on; send ``response`` to the agent."""

    response: PendingElicitationResponse


@dataclass(frozen=True, slots=True)
class Deny:
    """Refuse the call."""


def decide(
    decision: Decision,
    pending: PendingElicitation | None,
    request_id: str | int | float | None,
) -> Forward | Suspend | Deny:
    """For a host: say what to do with a call. ``source`` never reaches the response."""
    if Decision(decision) is Decision.DENY:
        return Deny()
    if pending is None:
        return Forward()
    data = PendingElicitationResponseErrorData(
        elicitation_id=pending.id,
        plugin=pending.plugin_name,
        approver=pending.approver,
        intent_id=pending.intent_id,
        channel=pending.channel,
        expires_at=pending.expires_at,
    )
    message = f"elicitation {pending.id} is waiting for an answer"
    error = PendingElicitationResponseError(message=message, data=data)
    return Suspend(PendingElicitationResponse(id=request_id, error=error))


def recognise(response: object) -> PendingElicitationResponse | None:
    """For an agent: return a response, as text or parsed, if it says "pending".

    One that has the code -32120 but not its shape raises DecodeError.
    """
    try:
        data = json.loads(response) if isinstance(response, str | bytes) else response
    except (ValueError, RecursionError):
        return None
    error = data.get("error") if isinstance(data, dict) else None
    if (
        isinstance(error, dict)
        and error.get("code") == PendingElicitationResponseError.code
    ):
        return PendingElicitationResponse.from_dict(data)
    return None


def retry_header(response: PendingElicitationResponse) -> dict[str, str]:
    """Return the header to add when sending the same request again."""
    identifier = response.error.data.elicitation_id
    if not _HEADER_VALUE.fullmatch(identifier):
        raise ValueError(f"the id {identifier[:80]!a} cannot stand in an HTTP header")
    return {RETRY_HEADER: identifier}


def has_expired(
    pending: PendingElicitationResponse | PendingElicitation,
    now: datetime | None = None,
) -> bool:
    """Tell whether ``expires_at`` has come. Raises ValueError if it is not RFC 3339."""
    data = pending if isinstance(pending, PendingElicitation) else pending.error.data
    now = now or datetime.now(UTC)
    if now.utcoffset() is None:
        raise ValueError("now must have a time zone")
    return data.expires_at is not None and now - _EPOCH >= _since_epoch(data.expires_at)


def _since_epoch(text: str) -> timedelta:
    """Parse a timestamp, even with a leap second, year 0 or more than six decimals."""
    problem = ValueError(f"expires_at {text[:80]!a} is not an RFC 3339 timestamp")
    if not (match := _TIMESTAMP.fullmatch(text)):
        raise problem
    *clock, fraction, sign, hours, minutes = match.groups("0")
    year, month, day, hour, minute, second = map(int, clock)
    cycles, year = divmod(year - _EPOCH.year, 400)
    try:
        start = datetime(_EPOCH.year + year, month, day, hour, minute, tzinfo=UTC)
    except ValueError:
        raise problem from None
    # Rounded up, so that nothing expires early.
    micros = int(fraction[:6].ljust(6, "0")) + bool(fraction[6:].strip("0"))
    offset = timedelta(hours=int(hours), minutes=int(minutes)) * (
        -1 if sign == "-" else 1
    )
    rest = timedelta(seconds=second, microseconds=micros)
    return start - _EPOCH + cycles * _GREGORIAN_CYCLE + rest - offset
