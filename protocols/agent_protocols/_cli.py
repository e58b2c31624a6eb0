"""``python -m agent_protocols holds FILE...``: a table of the holds in a mixed log."""

from __future__ import annotations

import argparse
import json
import os
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext
from typing import BinaryIO

from agent_wire import DecodeError, PeerMessageHoldFrame
from serdewire.logs import Flaw, printable, records

from .holds import Hold, HoldTracker

_SHOWN_OF_A_KIND = 50
_WIDEST_CELL = 60
_HEADINGS = ("SESSION", "MESSAGE", "LANE", "SENDER (UNVERIFIED)", "STATE", "CAUSES")


def _frames(file: BinaryIO) -> Iterator[tuple[int, PeerMessageHoldFrame | Flaw]]:
    subtype = PeerMessageHoldFrame.subtype
    for line, text in records(file):
        if isinstance(text, Flaw):
            yield line, text
            continue
        try:
            data = json.loads(text.decode())
            if isinstance(data, dict) and data.get("subtype") == subtype:
                yield line, PeerMessageHoldFrame.from_dict(data)
        except DecodeError as error:
            yield line, Flaw("invalid frame", str(error))
        except (ValueError, RecursionError):
            yield line, Flaw("malformed", "this is not JSON")


def _row(hold: Hold) -> tuple[str, ...]:
    sender = f"{hold.sender_name} <{hold.sender}>" if hold.sender_name else hold.sender
    state = f"{hold.state}: {hold.outcome}" if hold.outcome else hold.state
    causes = ", ".join(cause or "not given" for cause in hold.causes)
    cells = hold.session_id, hold.message_uuid, hold.lane, sender, state, causes
    shown = (printable(cell) or "-" for cell in cells)
    return tuple(
        c if len(c) <= _WIDEST_CELL else c[:_WIDEST_CELL] + "..." for c in shown
    )


def _print_table(holds: list[Hold]) -> None:
    rows = [_HEADINGS, *map(_row, holds)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


def _follow(
    name: str, file: BinaryIO, tracker: HoldTracker, counts: Counter[str]
) -> None:
    """Feed one file to the tracker, and print what is wrong in it."""
    for line, frame in _frames(file):
        if isinstance(frame, Flaw):
            notes = [
                (
                    frame.kind if frame.kind == "invalid frame" else "skipped",
                    frame.message,
                )
            ]
        else:
            counts["frame"] += 1
            notes = [
                ("breach" if found.is_breach else "note", f"this frame {found}")
                for found in tracker.feed(frame)
            ]
        for kind, text in notes:
            counts[kind] += 1
            if counts[kind] <= _SHOWN_OF_A_KIND:
                print(printable(f"{name}:{line}: {kind}: {text}"))


def _summarise(tracker: HoldTracker, counts: Counter[str]) -> int:
    waiting, ended = tracker.waiting, tracker.ended
    if waiting or ended:
        _print_table(waiting + ended)
    if not counts["frame"]:
        print(f"No record has the subtype {PeerMessageHoldFrame.subtype}, and decodes.")
    if tracker.forgotten:
        print(f"The {tracker.forgotten} holds that ended first are not shown.")
    print(
        f"Hold frames: {counts['frame']}. Waiting: {len(waiting)}. "
        f"Ended: {len(ended) + tracker.forgotten}. Breaches: {counts['breach']}. "
        f"Invalid frames: {counts['invalid frame']}. Unreadable lines: {counts['skipped']}."
    )
    return 1 if counts["breach"] or counts["invalid frame"] else 0


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m agent_protocols")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    holds = commands.add_parser("holds", help="list the holds in a log of the CLI")
    holds.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="a log, or - for standard input; several are read as one, in this order",
    )
    names = parser.parse_args(arguments).files
    tracker, counts = HoldTracker(), Counter[str]()
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        for name in names:
            with (
                nullcontext(sys.stdin.buffer) if name == "-" else open(name, "rb")
            ) as file:
                _follow("<stdin>" if name == "-" else name, file, tracker, counts)
        status = _summarise(tracker, counts)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        print(printable(f"error: {name}: {error.strerror or error}"), file=sys.stderr)
        return 2
    return status
