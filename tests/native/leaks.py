"""Makes a million calls, and fails if memory or any reference count grew.

It is a program of its own because a process's peak memory never falls.
"""

import gc
import json
import resource
import sys
from contextlib import suppress
from decimal import Decimal
from uuid import UUID

from serdewire.runtime import UNSET, DecodeError, EncodeError, IntFlags, wire
from tests.native import ordinary
from tests.native.comparing import codec_of

CALLS = 1_000_000


def _calls_of_each_form():
    """Return each of the four calls for library types and the forms of hand-written Rust."""
    forms = [
        (wire.Set(wire.Uuid(), as_set=True), [str(UUID(int=5)), UUID(int=2).hex]),
        (wire.Map(wire.Decimal(), key=wire.Date("chrono")), {"2024-02-29": "1.50"}),
        (wire.DateTime("chrono", utc=False), "2024-02-29T12:00:00.000000005+05:30"),
        (wire.NaiveDateTime("jiff"), "2024-02-29T12:00:00"),
        (wire.Time("time"), "12:00:00.5"),
        (wire.Duration(), {"secs": 5, "nanos": 1}),
        (wire.Base64(), "YWI="),
        (wire.DisplayFromStr(wire.U64), "300"),
        (wire.RawValue(), [1]),
        (wire.subclassed(type("Flags", (IntFlags,), {}), wire.U32), 300),
        (wire.TupleWithDefaults(wire.Tuple(wire.I32, wire.F32), [1]), [300]),
        (wire.ShortForms(wire.U32, ["string", 0, []]), "300"),
        (wire.PrefixedMap(wire.F32, "a"), {"ab": 0.1}),
        (wire.LeastLoss("E", ordinary.POINT, wire.STRING), {"x": 1}),
        (ordinary.SHAPE, ordinary.READ),
    ]
    shapes, data = map(list, zip(*forms, strict=True))
    codec = codec_of(wire.Tuple(*shapes), keeps_source=True)
    value = codec.from_dict(data)
    return [
        (codec.from_json, json.dumps(data)),
        (codec.from_dict, data),
        (codec.to_json_bytes, value),
        (codec.to_dict, value),
        (codec.from_dict, [*data[:3], None, *data[4:]]),
        (codec.to_dict, (*value[:3], None, *value[4:])),
    ]


def main():
    message = codec_of(ordinary.SHAPE)
    items = wire.Untagged(
        "Item", wire.Uuid(), ordinary.POINT, wire.UnitEnum(ordinary.Lane)
    )
    small = codec_of(wire.Map(wire.List(items)))
    value, text = message.from_json(ordinary.TEXT), '{"a":[{"x":1},"n\\u00e9w"]}'
    mixed = small.from_json(text)
    calls = [
        (message.from_json, ordinary.TEXT),
        (message.to_json_bytes, value),
        (small.from_json, text),
        (small.to_json_bytes, mixed),
        (small.from_json, b'{"a":[{"x":1},{"x":"wrong"}]}'),
        (small.from_json, b'{"a":[{"x":1}],"\xff"'),
        (small.from_json, '{"a":[{"x":1,"y":"\\n cut off'),
        (small.to_json_bytes, {"a": [value]}),
        (small.to_json_bytes, {"a": [], "b": ["\ud800"]}),
        (small.from_json, None),
    ]
    # Calls that reach Python are slow, so quick ones make up most of the million.
    enums = codec_of(wire.List(ordinary.INTERNAL))
    tagged = b'[{"y":{"x":2},"x":1,"t":"b"},{"y":"\\n","t":"new"}]'
    calls += [(enums.from_json, tagged), (enums.to_json, enums.from_json(tagged))] * 20
    calls += _calls_of_each_form()
    watched = [
        UUID,
        Decimal,
        ordinary.Message,
        ordinary.POINT.cls,
        ordinary.Lane.STDIN,
        UNSET,
        None,
        True,
    ]
    watched += [
        value.text,
        value.extra,
        value.internal[0],
        *(call[1] for call in calls),
    ]

    def measure(count):
        for _ in range(count // len(calls)):
            for call, argument in calls:
                with suppress(DecodeError, EncodeError):
                    call(argument)
        gc.collect()
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        kilobytes = peak // 1024 if sys.platform == "darwin" else peak
        return [kilobytes, sys.getallocatedblocks(), *map(sys.getrefcount, watched)]

    assert message.is_native and small.is_native
    before, after = measure(CALLS // 50), measure(CALLS)
    kilobytes, *counts = (b - a for a, b in zip(before, after, strict=True))
    # One leak in any of the calls would add 18,000 to a count, or several megabytes.
    assert kilobytes < 1000 and max(map(abs, counts)) < 200, (kilobytes, counts)


if __name__ == "__main__":
    main()
