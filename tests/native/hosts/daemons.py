"""Exits while a daemon thread runs Python code that the core has started.

Usage: python -m tests.native.hosts.daemons PLACE
"""

import gc
import sys
import threading
import time

from serdewire.runtime import wire
from tests.native import ordinary
from tests.native.comparing import codec_of

has_arrived = threading.Event()


def stay(*_, sleep=time.sleep):
    has_arrived.set()
    while True:
        sleep(0.001)


class SlowExit:
    """It gives the daemon thread time to wake while Python shuts down."""

    def __del__(self, sleep=time.sleep):
        sleep(0.05)


def made(*bases, **members):
    return type("Made", bases, members)


def shape_with(**methods):
    usual = {"decode": lambda self, data: data, "encode": lambda self, value: '"a"'}
    return made(wire.Shape, **usual | methods)()


def struct_of(cls, **options):
    return codec_of(wire.Struct(cls, wire.Field("x", wire.STRING, **options)))


def release_a_value():
    items = [made(__del__=stay)()]
    shape = shape_with(encode=lambda self, value: items.clear() or "1")
    codec_of(wire.List(shape)).to_json(items)


def release_an_exception():
    def refuse(self, data):
        _kept_by_the_traceback = made(__del__=stay)()
        return wire.NULL.decode(data)

    codec_of(wire.Untagged("E", shape_with(decode=refuse), wire.U8)).from_json("1")


def collect_garbage():
    codec, text = codec_of(wire.JSON), "[" + "[{}]," * 1000 + "1]"
    codec.from_json("1")
    gc.collect()
    gc.callbacks.append(stay)
    while True:
        _kept = [codec.from_json(text) for _ in range(9)]


def load_a_table():
    descriptor = made(__get__=stay)()
    struct_of(made(x=descriptor)).from_json("{}")


PLACES = {
    "decode": lambda: codec_of(wire.List(shape_with(decode=stay))).from_json("[1]"),
    "encode": lambda: codec_of(wire.List(shape_with(encode=stay))).to_json([1]),
    "fallback": lambda: codec_of(wire.JSON).to_json(
        made(dict, __iter__=stay, items=stay)(a=1)
    ),
    "sort": lambda: codec_of(wire.Map(wire.U8, key=shape_with(sort_key=stay))).to_json(
        {1: 1, 2: 2}
    ),
    "hash": lambda: codec_of(
        wire.Map(
            wire.U8, key=shape_with(decode=lambda self, data: made(__hash__=stay)())
        )
    ).from_json('{"a":1}'),
    "getter": lambda: struct_of(cls := made(x=property(stay))).to_json(cls()),
    "setter": lambda: struct_of(made(x=property(None, stay))).from_json('{"x":""}'),
    "isinstance": lambda: codec_of(ordinary.POINT).to_json(
        made(__class__=property(stay))()
    ),
    "equality": lambda: struct_of(
        cls := ordinary.record("R", "x"), default="", skip="default"
    ).to_json(cls(made(str, __eq__=stay)("a"))),
    "finalizer": release_a_value,
    "exception": release_an_exception,
    "collector": collect_garbage,
    "table": load_a_table,
}

if __name__ == "__main__":
    sys.modules["slow_exit"] = SlowExit()
    threading.Thread(target=PLACES[sys.argv[1]], daemon=True).start()
    assert has_arrived.wait(20)
