"""Numbers that meet a schema's bounds and steps."""

from __future__ import annotations

import math
import struct
import sys
from collections.abc import Sequence
from fractions import Fraction
from random import Random

from .. import ir
from ..runtime.floats import to_f32
from ..runtime.keywords import as_written

_LARGEST = Fraction(sys.float_info.max)
_NOTABLE_FLOATS = (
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
        step = _common_step(steps).numerator
        number += -number % step
        number -= step if number > shape.high else 0
    if shape.is_non_zero and not number:
        return 1 if shape.high > 0 else -1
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
    if steps := shape.rule("multipleOf"):
        step = _common_step(steps)
        # A float keeps a decimal of up to 15 digits as it is written, an f32 of 6.
        digits = 10 ** (6 if shape.bits == 32 else 15)
        most = max(1, digits // _significand(step))
        count = math.ceil(as_written(number) / step)
        if low <= min(max(count, -most), most) * step <= high:
            count = min(max(count, -most), most)
        number = _multiple(count, step)
        if number > high or number in below:
            number = _multiple(count - 1, step)
    return number


def _multiple(count: int, step: Fraction) -> float:
    return float(min(max(count * step, -_LARGEST), _LARGEST))


def _significand(step: Fraction) -> int:
    """Return a decimal's digits as a whole number, such as 25 for 0.025."""
    while step.denominator > 1:
        step *= 10
    return int(str(step.numerator).rstrip("0"))


def _common_step(steps: Sequence[float]) -> Fraction:
    """Return the least number that is a multiple of every step."""
    exact = [as_written(step) for step in steps]
    numerator = math.lcm(*(step.numerator for step in exact))
    return Fraction(numerator, math.gcd(*(step.denominator for step in exact)))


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
        return float_near(shape, rng.choice(_NOTABLE_FLOATS))
    if roll < 0.7:
        return float_near(shape, round(rng.uniform(-1000, 1000), rng.randint(0, 9)))
    layout = "<f" if shape.bits == 32 else "<d"
    [number] = struct.unpack(layout, rng.randbytes(shape.bits // 8))
    return float_near(shape, number if math.isfinite(number) else 0.5)
