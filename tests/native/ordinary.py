"""One type that has each feature which the core must handle without Python's help."""

import json
from dataclasses import dataclass, make_dataclass
from enum import IntEnum

from serdewire.runtime import Model, OpenEnum, wire
from serdewire.runtime.wire import Field, Struct, Tag

Lane = OpenEnum("Lane", {"BRIDGE": "bridge", "STDIN": "stdin"})
Level = IntEnum("Level", {"LOW": 1, "UNKNOWN": 0})


def record(name, attributes=""):
    return make_dataclass(name, attributes.split(), bases=(Model,), slots=True)


@dataclass(slots=True)
class Message(Model):
    text: str
    lane: Lane
    level: Level
    tags: list
    patch: object
    tries: int
    numbers: tuple
    counts: dict
    internal: list
    adjacent: list
    external: list
    untagged: list
    extra: dict


POINT = Struct(record("Point", "x"), Field("x", wire.I8))
INTERNAL = wire.Tagged(
    "Internal",
    "t",
    {
        "a": Struct(record("A", "x"), Tag("t", "a"), Field("x", wire.U8)),
        "b": Struct(
            record("B", "x y"), Tag("t", "b"), Field("x", wire.U8), Field("y", POINT)
        ),
        "other": Struct(record("Other"), Tag("t", "other")),
    },
    aliases={"alpha": "a"},
    other="other",
)
ADJACENT = wire.Tagged(
    "Adjacent",
    "t",
    {
        "a": Struct(record("A", "c"), Tag("t", "a"), Field("c", wire.CHAR)),
        "b": Struct(record("B"), Tag("t", "b"), wire.UnitContent("c")),
    },
)
EXTERNAL = wire.ExternallyTagged(
    "External",
    {"Stop": wire.UnitVariant(record("Stop"), "Stop")},
    {
        "Say": Struct(
            record("Say", "Say"), Field("Say", wire.STRING), deny_unknown_fields=True
        ),
        "Move": wire.StructVariant(
            "Move", Struct(record("Move", "x"), Field("x", wire.I8))
        ),
    },
    aliases={"Tell": "Say", "Go": "Move"},
    other="Stop",
)
UNTAGGED = wire.Untagged(
    "Untagged", wire.U8, wire.F64, POINT, wire.List(POINT), wire.STRING
)
SHAPE = Struct(
    Message,
    Field("text", wire.STRING, aliases=["body"]),
    Field("lane", wire.UnitEnum(Lane)),
    Field("level", wire.UnitEnum(Level, other=0)),
    Field("tags", wire.List(wire.STRING), default=[], skip="empty"),
    Field("patch", wire.Option(wire.BOOL), missing="unset", skip="unset"),
    Field("tries", wire.U8, default=3, skip="default"),
    Field("numbers", wire.Tuple(wire.F32, wire.F64, wire.U128, wire.I128)),
    Field("counts", wire.Map(wire.U64, key=wire.I32)),
    Field("internal", wire.List(INTERNAL)),
    Field("adjacent", wire.List(ADJACENT)),
    Field("external", wire.List(EXTERNAL)),
    Field("untagged", wire.List(UNTAGGED)),
    extra=wire.Map(wire.JSON),
)

READ = {
    "zone": {"b": [1, -0.0, 2**64, None], "a": True},
    "body": 'café "😀"\n',
    "lane": "stdin",
    "level": 7,
    "numbers": [0.10000000149, 1e21, 2**128 - 1, -(2**127)],
    "counts": {"10": 2**64 - 1, "-9": 0},
    "internal": [
        {"t": "alpha", "x": 1},
        {"x": 1, "y": {"x": 2}, "t": "b"},
        {"y": 1, "t": "new"},
    ],
    "adjacent": [{"c": "é", "t": "a"}, {"t": "b", "c": None}],
    "external": ["Stop", "New", {"Tell": "hi"}, {"Go": {"x": -1, "unknown": [{}]}}],
    "untagged": [1, 256, {"x": 1}, [{"x": 2}], "s"],
    "area": 1,
}
TEXT = json.dumps(READ).encode()
WRITTEN = (
    '{"text":"café \\"😀\\"\\n","lane":"stdin","level":0,'
    f'"numbers":[0.1,1e+21,{2**128 - 1},{-(2**127)}],"counts":{{"-9":0,"10":{2**64 - 1}}},'
    '"internal":[{"t":"a","x":1},{"t":"b","x":1,"y":{"x":2}},{"t":"other"}],'
    '"adjacent":[{"t":"a","c":"é"},{"t":"b"}],'
    '"external":["Stop","Stop",{"Say":"hi"},{"Move":{"x":-1}}],'
    '"untagged":[1,256.0,{"x":1},[{"x":2}],"s"],'
    '"area":1,"zone":{"a":true,"b":[1,-0.0,1.8446744073709552e+19,null]}}'
).encode()
