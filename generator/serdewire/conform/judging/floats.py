"""Recognising the differences in floats that come from how serde_json was built."""

from __future__ import annotations

import math
import re
from contextlib import suppress
from functools import cached_property
from typing import Any

from ...runtime.floats import to_f32
from ...samples import trees
from ...samples.trees import Raw

_NUMBER = re.compile(r"(-?)(\d{1,400})(?:\.(\d{1,1100}))?(?:[eE]([-+]?\d{1,5}))?")
_LARGEST_POWER = 308


def parse_by_default(text: str) -> float:
    """Read a JSON number as serde_json does without its feature float_roundtrip.

    It keeps the digits that fit in a u64, and scales them by a power of ten. Each
    step rounds, so the last digit may be off. The result is NaN for other text.
    """
    if not (match := _NUMBER.fullmatch(text)):
        return math.nan
    sign, whole, fraction, power = match.groups("")
    significand, exponent = 0, int(power or 0) + len(whole)
    for digits in (whole, fraction):
        for digit in digits:
            if (longer := significand * 10 + int(digit)) >= 2**64:
                break
            significand, exponent = longer, exponent - 1
    number = float(significand)
    while exponent < -_LARGEST_POWER:
        number, exponent = number / 1e308, exponent + _LARGEST_POWER
    if number:
        scale = float(f"1e{abs(exponent)}")
        number = number * scale if exponent >= 0 else number / scale
    return -number if sign else number


def _text(value: Any) -> str:
    """Return a number of a tree as it is spelled, and nothing for another value."""
    return trees.to_text(value) if type(value) in (int, Raw) else ""


class Floats:
    """Explains differences by how the default parser reads the numbers of one input."""

    def __init__(self, tree: Any) -> None:
        self._tree = tree

    @cached_property
    def _readings(self) -> set[tuple[float, float]]:
        """Each number as it is read exactly and by default, both in the same width."""
        found = set()
        for _, value in trees.nodes(self._tree):
            if text := _text(value):
                exact, approximate = float(text), parse_by_default(text)
                if exact != approximate and math.isfinite(exact):
                    found.add((exact, approximate))
                    with suppress(OverflowError):
                        found.add((to_f32(exact), to_f32(approximate)))
        return {
            (exact, approximate) for exact, approximate in found if exact != approximate
        }

    def explains(self, ours: Any, theirs: Any) -> bool:
        """Tell whether the parser is why the two sides wrote these two numbers."""
        if not (isinstance(ours, Raw) and isinstance(theirs, Raw)):
            return False
        return (float(ours.text), float(theirs.text)) in self._readings

    def explains_refusal(self, error: str) -> bool:
        """Tell whether the parser rounded a number up, past the largest f64."""
        return error.startswith("number out of range") and any(
            math.isinf(approximate) for _, approximate in self._readings
        )


def became_infinite(given: Any, written: Any) -> bool:
    """Tell whether a number too large for an f32 was written as null.

    The default parser reads it as infinity, where the exact one refuses it.
    """
    if written is not None or not _text(given):
        return False
    try:
        to_f32(float(_text(given)))
    except OverflowError:
        return True
    return False


def lacks_plus_sign(ours: Any, theirs: Any) -> bool:
    """Tell whether two spellings differ as ``1e+16`` and ``1e16`` do."""
    return isinstance(ours, Raw) and theirs == Raw(ours.text.replace("e+", "e"))
