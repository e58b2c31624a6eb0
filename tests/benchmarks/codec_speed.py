"""Decoding and encoding beside the peers: with the native core, and then without it."""

import importlib
import json
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import agent_wire
from serdewire.generate import generate
from serdewire.settings import Settings

from . import messages, peers, real_messages
from .measuring import report, side_by_side

# The most that our time may be with the native core, as a share of each peer's.
TARGETS = {
    "decode": {"pydantic": 0.5, "msgspec": 1.5},
    "encode": {"pydantic": 0.3, "msgspec": 1.25},
}


def _bindings(folder):
    (folder / "chat.json").write_text(json.dumps(messages.SCHEMA))
    generate(Settings(schemas=(folder / "chat.json",), out=folder / "chat_wire"))
    sys.path.insert(0, str(folder))
    return importlib.import_module("chat_wire")


def _compare(title, verb, codecs, text, targets):
    """Report our time for one step, and its ratio to each peer's."""
    calls = {name: partial(decode, text) for name, (decode, _) in codecs.items()}
    if verb == "encode":
        # Values that fill the heap's gaps are slower to walk, which would hurt whoever
        # came first. So one set of values is made only to fill them.
        values = [{name: call() for name, call in calls.items()} for _ in range(2)]
        calls = {name: partial(codecs[name][1], v) for name, v in values[1].items()}
    times = side_by_side(calls, seconds=0.01)
    own = times.pop("ours")
    report(f"{title}, {verb}, {len(text):,} bytes", own * 1e6, "us")
    for peer, time in times.items():
        report(f"{title}, {verb} / {peer}", own / time, at_most=targets.get(peer))


def _check(codecs, text, expected):
    for name, (decode, encode) in codecs.items():
        written = json.loads(encode(decode(text)))
        assert written == json.loads(expected), f"{name} does other work"


def standard_library():
    ours = agent_wire.PeerMessageHoldFrame
    codecs = {"ours": (ours.from_json, ours.to_json), "json": (json.loads, json.dumps)}
    _check(codecs, messages.HOLD, messages.HOLD)
    for verb, target in (("decode", 1.6), ("encode", 1.25)):
        _compare("hold frame", verb, codecs, messages.HOLD, {"json": target})


def beside_peers(chat, is_native):
    targets = TARGETS if is_native else {"decode": {}, "encode": {}}
    for title, message, ours, text in (
        ("hold frame", "hold", agent_wire.PeerMessageHoldFrame, messages.HOLD),
        ("nested union", "turn", chat.Turn, messages.TURN),
        ("1 MB message", "transcript", chat.Transcript, messages.TRANSCRIPT),
    ):
        codecs = {"ours": (ours.from_json, ours.to_json_bytes)}
        codecs |= peers.codecs_for(message)
        _check(codecs, text, text)
        for verb in ("decode", "encode"):
            _compare(title, verb, codecs, text, targets[verb])
        codecs = {name: codecs[name] for name in ("ours", "pydantic", "msgspec")}
        for spelling, other in (
            ("from another peer", messages.as_another_peer_writes(text)),
            ("as a str", text.decode()),
        ):
            _check(codecs, other, text)
            _compare(f"{title} {spelling}", "decode", codecs, other, targets["decode"])
        if message == "hold":
            # We keep this key, as pydantic does. msgspec drops it, so it sets no target.
            other = messages.with_an_unknown_key(text)
            _check({name: codecs[name] for name in ("ours", "pydantic")}, other, other)
            target = {"pydantic": targets["decode"].get("pydantic")}
            _compare(f"{title} with an unknown key", "decode", codecs, other, target)


def main():
    is_native = agent_wire.codecs.PeerMessageHoldFrame.is_native
    if not is_native and not os.environ.get("SERDEWIRE_PURE"):
        sys.exit("Install the native core first: pip install ./native")
    print(f"\n{'With' if is_native else 'Without'} the native core", flush=True)
    with tempfile.TemporaryDirectory() as name:
        real_messages.main(Path(name), is_native)
        beside_peers(_bindings(Path(name)), is_native)
    if is_native:
        pure = os.environ | {"SERDEWIRE_PURE": "1"}
        subprocess.run([sys.executable, "-m", __spec__.name], env=pure, check=True)
    else:
        standard_library()
        print(peers.LESS_WORK)


if __name__ == "__main__":
    main()
