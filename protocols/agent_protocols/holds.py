"""Following the Claude Code CLI's holds on peer messages, frame by frame."""

from __future__ import annotations

from collections import OrderedDict
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeAlias

from agent_wire import (
    DecodeError,
    PeerMessageHoldCause,
    PeerMessageHoldFrame,
    PeerMessageHoldMessage,
    PeerMessageHoldOutcome,
    PeerMessageHoldState,
    PeerMessageLane,
)

__all__ = ["Finding", "Hold", "HoldTracker"]

Frame: TypeAlias = PeerMessageHoldFrame | PeerMessageHoldMessage

_HOST, _SENDER = "the host", "the sender"
_ID_CHOSEN_BY: dict[str, str] = {
    PeerMessageLane.BRIDGE: _HOST,
    PeerMessageLane.STDIN: _HOST,
    PeerMessageLane.SOCKET: _SENDER,
}


class Finding(StrEnum):
    """Something about one frame that a host should hear of."""

    HELD_TWICE = "holds a message again for the same cause"
    HELD_AFTER_END = "holds a message whose hold has ended"
    ENDED_TWICE = "ends a hold a second time"
    STRAY_CAUSE = "has a cause, but its state is not held"
    STRAY_OUTCOME = "has an outcome, but its state is not dropped"
    NO_ID = "has no message_uuid, so it cannot be followed"
    UNKNOWN_STATE = "has an unknown state, so it changes nothing"
    UNSEEN_START = (
        "ends a hold whose start was not seen; the log may start in the middle"
    )

    @property
    def is_breach(self) -> bool:
        """Whether the CLI broke a rule. If not, the tracker only lacks information."""
        return self not in (Finding.NO_ID, Finding.UNKNOWN_STATE, Finding.UNSEEN_START)


@dataclass(frozen=True, slots=True, kw_only=True)
class Hold:
    """One parked message. Its sender and the sender's name are claims, never verified.

    ``causes`` are in the order announced, so the last is why it waits now.
    """

    session_id: str
    message_uuid: str
    lane: PeerMessageLane
    sender: str
    sender_name: str | None
    state: PeerMessageHoldState = PeerMessageHoldState.HELD
    causes: tuple[PeerMessageHoldCause | None, ...] = ()
    outcome: PeerMessageHoldOutcome | None = None


class HoldTracker:
    """Remembers every waiting hold, and the last ``max_ended`` that have ended."""

    def __init__(self, max_ended: int = 10_000) -> None:
        if max_ended < 0:
            raise ValueError("max_ended must not be negative")
        self._max_ended = max_ended
        self._waiting: dict[tuple[str, str, str], Hold] = {}
        self._ended: OrderedDict[tuple[str, str, str], Hold] = OrderedDict()
        self.forgotten = 0
        """How many ended holds were dropped from memory to stay within ``max_ended``."""

    @property
    def waiting(self) -> list[Hold]:
        return list(self._waiting.values())

    @property
    def ended(self) -> list[Hold]:
        return list(self._ended.values())

    def for_prompt(self, session_id: str, uuid: str) -> Hold | None:
        """Return the hold on a prompt of the host's own. A sender's id never matches."""
        key = session_id, _HOST, uuid
        return self._waiting.get(key) or self._ended.get(key)

    def for_peer_replay(self, session_id: str, uuid: str) -> Hold | None:
        """Return the hold on a message that came over the socket."""
        key = session_id, _SENDER, uuid
        return self._waiting.get(key) or self._ended.get(key)

    def feed(self, frame: Frame | str | bytes) -> list[Finding]:
        """Take the next frame, or its line of JSON, and return what is notable about it.

        A line that is no hold frame raises DecodeError, and changes nothing.
        """
        frame = _as_frame(frame)
        state = PeerMessageHoldState(frame.state)
        if not state.is_known:
            return [Finding.UNKNOWN_STATE]
        found = []
        if frame.cause is not None and state != PeerMessageHoldState.HELD:
            found.append(Finding.STRAY_CAUSE)
        if frame.outcome is not None and state != PeerMessageHoldState.DROPPED:
            found.append(Finding.STRAY_OUTCOME)
        if frame.message_uuid is None:
            return [*found, Finding.NO_ID]
        return found + self._advance(frame, frame.message_uuid, state)

    def _advance(
        self, frame: Frame, uuid: str, state: PeerMessageHoldState
    ) -> list[Finding]:
        # It is unknown who chose the ids on an unknown lane, so each such lane has
        # ids of its own.
        key = (
            frame.session_id,
            _ID_CHOSEN_BY.get(frame.lane, f"lane {frame.lane}"),
            uuid,
        )
        is_held = state == PeerMessageHoldState.HELD
        if key in self._ended:
            return [Finding.HELD_AFTER_END if is_held else Finding.ENDED_TWICE]
        hold = self._waiting.get(key) or Hold(
            session_id=frame.session_id,
            message_uuid=uuid,
            lane=frame.lane,
            sender=frame.from_,
            sender_name=frame.from_name,
        )
        if is_held:
            if frame.cause in hold.causes:
                return [Finding.HELD_TWICE]
            self._waiting[key] = replace(hold, causes=(*hold.causes, frame.cause))
            return []
        outcome = frame.outcome if state == PeerMessageHoldState.DROPPED else None
        self._ended[key] = replace(hold, state=state, outcome=outcome)
        if len(self._ended) > self._max_ended:
            self._ended.popitem(last=False)
            self.forgotten += 1
        return [] if self._waiting.pop(key, None) else [Finding.UNSEEN_START]


def _as_frame(given: object) -> Frame:
    if isinstance(given, PeerMessageHoldFrame | PeerMessageHoldMessage):
        return given
    if not isinstance(given, str | bytes):
        hint = "; use from_dict first" if isinstance(given, dict) else ""
        raise TypeError(
            "expected a PeerMessageHoldFrame, a PeerMessageHoldMessage or the JSON line "
            f"of one, found a value of type {type(given).__name__}{hint}"
        )
    try:
        return _decode(given)
    except DecodeError as error:
        wanted = f'a line whose subtype is "{PeerMessageHoldFrame.subtype}"'
        message = f"{error.message}; the hold tracker takes only {wanted}"
        raise DecodeError(message, error.path, error.kind) from None


def _decode(line: str | bytes) -> Frame:
    """Read a frame. A line with neither of a frame's tags may be the bare message."""
    try:
        return PeerMessageHoldFrame.from_json(line)
    except DecodeError as error:
        if (error.kind, error.path) != ("missing", "/type"):
            raise
        if "subtype" in (message := PeerMessageHoldMessage.from_json(line)).extra:
            raise
        return message
