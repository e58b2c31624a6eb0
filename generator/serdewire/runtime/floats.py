"""Rounding to f32, and spelling floats as serde_json does."""

from __future__ import annotations

import math
import struct
from decimal import Decimal

_F32 = struct.Struct("<f")
_ROUNDER = 1.5 * 2**52  # Adding this to a small float leaves no room for a fraction.

# The decimal exponents that serde_json writes without an ``e``.
FIXED_F64 = range(-5, 16)
FIXED_F32 = range(-6, 13)


def _grids() -> dict[float, tuple[float, float, float, float]]:
    """Return what ``to_f32`` needs for numbers of each size, by the gap between f64s there.

    That is a number whose addition rounds to an f32, half the gap between two f32s, and
    the scales of the decimal places just wider and just narrower than that gap. With more
    than 39 bits after the point, the products in ``to_f32`` would not be exact.
    """
    grids = {}
    for bits in range(1, 40):
        gap, scale = 2.0**-bits, 10.0 ** int(bits * math.log10(2))
        grids[gap / 2**29] = gap * _ROUNDER, gap / 2, scale, scale * 10
    return grids


_GRIDS = _grids()


def spell_float(number: float, fixed: range) -> str:
    """Write a finite float. ``fixed`` holds the exponents that need no ``e``."""
    if 1e-4 <= abs(number) < 1e13 or not number:
        return repr(number)  # In this range Python writes what serde_json does.
    exact = Decimal(repr(number))
    exponent = exact.adjusted()
    if exponent in fixed:
        return f"{exact:f}"
    digits = "".join(map(str, exact.as_tuple().digits)).rstrip("0")
    mantissa = f"{digits[0]}.{digits[1:]}".rstrip(".")
    return f"{'-' if number < 0 else ''}{mantissa}e{exponent:+d}"


def to_f32(number: float) -> float:
    """Round to f32, and return the shortest decimal that names the result.

    So ``0.1`` stays ``0.1``. Raises OverflowError past the range of f32.
    """
    if type(number) is not float or not (grid := _GRIDS.get(math.ulp(number))):
        return _search_f32(number)
    rounder, half_gap, wide, narrow = grid
    exact = number + rounder - rounder
    # At most one multiple of the wider place names this f32, and then none is shorter.
    # The nearest multiple of the narrower place always does.
    short = (exact * wide + _ROUNDER - _ROUNDER) / wide
    if -half_gap < short - exact < half_gap:
        return short
    return (exact * narrow + _ROUNDER - _ROUNDER) / narrow


def _search_f32(number: float) -> float:
    """Do what ``to_f32`` does for any number, by trying more and more digits."""
    bits = _F32.pack(_round_integer(number) if type(number) is int else number)
    exact: float = _F32.unpack(bits)[0]
    subnormal = abs(exact) < 2.0**-126
    # Above a power of two the gap is twice as wide, so rounding up may be shorter.
    is_power_of_two = abs(math.frexp(exact)[0]) == 0.5
    for decimals in range(0 if subnormal else 5, 9):
        text = f"{exact:.{decimals}e}"
        if _reads_back_as(float(text), bits):
            return float(text)
        if is_power_of_two:
            digits, exponent = text.replace(".", "").split("e")
            above = (
                f"{int(digits) + (1 if exact > 0 else -1)}e{int(exponent) - decimals}"
            )
            if _reads_back_as(float(above), bits):
                return float(above)
    return exact


def _reads_back_as(number: float, bits: bytes) -> bool:
    try:
        return _F32.pack(number) == bits
    except OverflowError:
        return False


def _round_integer(number: int) -> float:
    """Round once, as Rust's ``as f32`` does; going through f64 would round twice."""
    spare = number.bit_length() - 24
    if spare <= 0:
        return float(number)
    kept, rest = divmod(number, 1 << spare)
    half = 1 << (spare - 1)
    return float((kept + (rest > half or (rest == half and kept % 2 == 1))) << spare)
