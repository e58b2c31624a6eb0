"""Makes a million calls, and fails if memory or any reference count grew.

It is a program of its own because a process's peak memory never falls.
"""

import gc
import resource
import sys
from contextlib import suppress

from serdewire.runtime import UNSET, DecodeError, EncodeError, wire
from tests.native import ordinary
from tests.native.comparing import codec_of

CALLS = 1_000_000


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
    watched = [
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
    # One leak in any of the calls would add 20,000 to a count, or several megabytes.
    assert kilobytes < 1000 and max(map(abs, counts)) < 200, (kilobytes, counts)


if __name__ == "__main__":
    main()
