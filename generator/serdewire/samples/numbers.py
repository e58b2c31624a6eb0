"""Numbers that meet a schema's bounds and steps."""

from __future__ import annotations

import math
import struct
from random import Random

from .. import ir
from ..runtime.floats import to_f32

_ROUND = (
    0.0,
    -0.0,
    1.0,
    -1.5,
    0.1,
    1e-7,
    123456.789,
    1e15,
    1e16,
    1e21,
    5e-324,
    1.5e300,
)


def integer_near(shape: ir.Int, wish: int) -> int:
    number = min(max(wish, shape.low), shape.high)
    if steps := shape.rule("multipleOf"):
        step = math.lcm(*(int(step) or 1 for step in steps))
        number += -number % step
        number -= step if number > shape.high else 0
    return number


def float_near(shape: ir.Float, wish: float) -> float:
    if shape.bits == 32:
        wish = to_f32(min(max(wish, -3.4e38), 3.4e38))
    if not shape.rules:
        return wish
    above, below = shape.rule("exclusiveMinimum"), shape.rule("exclusiveMaximum")
    low = max(shape.rule("minimum") + above, default=-math.inf)
    high = min(shape.rule("maximum") + below, default=math.inf)
    number = float(min(max(wish, low), high))
    margin = min(1.0, (high - low) / 2)
    number += margin if number in above else -margin if number in below else 0
    for step in shape.rule("multipleOf"):
        count = math.ceil(min(max(number / step, -1e15), 1e15))
        number = float((count - (count * step > high)) * step)
    return number


def random_integer(shape: ir.Int, rng: Random) -> int:
    roll = rng.random()
    if roll < 0.4:
        return integer_near(shape, rng.randint(-3, 100))
    if roll < 0.7:
        return integer_near(shape, rng.choice((shape.low, shape.high)))
    return integer_near(shape, rng.randint(shape.low, shape.high))


def random_float(shape: ir.Float, rng: Random) -> float:
    roll = rng.random()
    if roll < 0.4:
        return float_near(shape, rng.choice(_ROUND))
    if roll < 0.7:
        return float_near(shape, round(rng.uniform(-1000, 1000), rng.randint(0, 9)))
    layout = "<f" if shape.bits == 32 else "<d"
    [number] = struct.unpack(layout, rng.randbytes(shape.bits // 8))
    return float_near(shape, number if math.isfinite(number) else 0.5)
