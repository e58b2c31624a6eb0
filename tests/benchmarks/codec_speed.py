"""Decoding and encoding, beside the json module and beside other libraries."""

import importlib
import json
import sys
import tempfile
from functools import partial
from pathlib import Path

import agent_wire
from serdewire.generate import generate
from serdewire.settings import Settings

from . import messages, peers
from .measuring import report, side_by_side


def _bindings(folder):
    (folder / "chat.json").write_text(json.dumps(messages.SCHEMA))
    generate(Settings(schemas=(folder / "chat.json",), out=folder / "chat_wire"))
    sys.path.insert(0, str(folder))
    return importlib.import_module("chat_wire")


def _times(codecs, text):
    decoders, encoders = {}, {}
    for name, (decode, encode) in codecs.items():
        value = decode(text)
        assert json.loads(encode(value)) == json.loads(text), f"{name} does other work"
        decoders[name], encoders[name] = partial(decode, text), partial(encode, value)
    return {"decode": side_by_side(decoders), "encode": side_by_side(encoders)}


def standard_library():
    ours = agent_wire.PeerMessageHoldFrame
    codecs = {"ours": (ours.from_json, ours.to_json), "json": (json.loads, json.dumps)}
    times = _times(codecs, messages.HOLD)
    for verb, peer, target in (("decode", "loads", 1.6), ("encode", "dumps", 1.25)):
        ratio = times[verb]["ours"] / times[verb]["json"]
        report(
            f"hold frame, {verb}, standard library only / json.{peer}",
            ratio,
            at_most=target,
        )


def beside_peers(chat):
    for title, message, ours, text in (
        ("hold frame", "hold", agent_wire.PeerMessageHoldFrame, messages.HOLD),
        ("nested union", "turn", chat.Turn, messages.TURN),
        ("1 MB message", "transcript", chat.Transcript, messages.TRANSCRIPT),
    ):
        codecs = {"ours": (ours.from_json, ours.to_json_bytes)} | peers.codecs_for(
            message
        )
        for verb, times in _times(codecs, text).items():
            own = times.pop("ours")
            report(f"{title}, {verb}, {len(text):,} bytes", own * 1e6, "us")
            for peer, time in times.items():
                report(f"{title}, {verb} / {peer}", own / time)
    ours, theirs = agent_wire.PeerMessageHoldFrame, peers.codecs_for("hold")["pydantic"]
    for title, text in (
        ("an unknown key", messages.HOLD[:-1] + b',"reason":"new"}'),
        ("spaces", json.dumps(json.loads(messages.HOLD)).encode()),
    ):
        times = _times(
            {"ours": (ours.from_json, ours.to_json_bytes), "pydantic": theirs}, text
        )
        ratio = times["decode"]["ours"] / times["decode"]["pydantic"]
        report(f"hold frame with {title}, decode / pydantic", ratio)
    print(peers.LESS_WORK)


if __name__ == "__main__":
    standard_library()
    with tempfile.TemporaryDirectory() as name:
        beside_peers(_bindings(Path(name)))
