"""Values of the library types."""

from __future__ import annotations

from typing import Any, assert_never

from .. import ir
from ..schemas.bundle import WIDTHS

_CLOCKS = ("00:00:00", "12:30:45.500", "23:59:59.123456789", "01:02:03.000004")
_DATES = ("1970-01-01", "2024-02-29", "1999-12-31", "0987-06-05")
_OFFSETS = ("Z", "Z", "-08:00", "+05:30")
_BORDERLINE_MOMENTS = (
    "9999-12-31T23:59:59",
    "0001-01-01T00:00:00",
    "2016-12-31T23:59:60",
    "2024-02-09T12:30:60",
    "2024-02-09T12:30:45.50",
)


def valid(shape: ir.LibraryType) -> list[Any]:
    """Return values that the type reads, the plainest first. It writes some differently."""
    match shape.type.kind:
        case "Date":
            return list(_DATES)
        case "Time":
            return list(_CLOCKS)
        case "NaiveDateTime":
            return [f"{d}T{c}" for d, c in zip(_DATES, _CLOCKS, strict=True)]
        case "DateTime":
            return [
                f"{d}T{c}{o}" for d, c, o in zip(_DATES, _CLOCKS, _OFFSETS, strict=True)
            ]
        case "Duration":
            parts = (0, 0), (90, 500_000_000), (1, 1), (2**64 - 1, 999_999_999)
            return [{"secs": secs, "nanos": nanos} for secs, nanos in parts]
        case "Uuid":
            return [
                "00000000-0000-0000-0000-000000000000",
                "f23e4567-e89b-42d3-a456-426614174000",
                "A1A2A3A4-B1B2-41C2-91D2-E1E2E3E4E5E6",
            ]
        case "Decimal":
            return ["0", "19.90", "-0.0000000000000000000000000001", str(2**96 - 1)]
        case "Base64":
            last_digits = "-_8=" if shape.type.options.get("url_safe") else "+/8="
            return ["", "dGV4dA==", last_digits, "AAEC"]
        case "DisplayFromStr" if shape.type.number.startswith("f"):
            return ["0", "1.5", "-0.0000001", "1000000000000000000000"]
        case "DisplayFromStr":
            return ["0", "7", *map(str, _edges(shape.type.number))]
        case "RawValue":
            return [0, {"b": [1.0, None], "a": "text"}, "text", 2**64]
    assert_never(shape.type.kind)


def borderline(shape: ir.LibraryType) -> list[str]:
    """Return strings on which the types of one kind may differ, or that they respell.

    Any one type may refuse some of them.
    """
    match shape.type.kind:
        case "Date":
            return ["9999-12-31", "0001-01-01", "2024-2-9", "20240209"]
        case "Time":
            return ["23:59:60", "12:30:45.5", "12:30:45.50", "12:30"]
        case "NaiveDateTime":
            return list(_BORDERLINE_MOMENTS)
        case "DateTime":
            offsets = "Z", "+05:30", "+00:00", "-23:59", "+23:59"
            return [m + offset for offset in offsets for m in _BORDERLINE_MOMENTS]
        case "Uuid":
            return ["A1A2A3A4-B1B2-41C2-91D2-E1E2E3E4E5E6", "a1" * 16]
        case "Decimal":
            return ["007", "+7", "1e3", str(2**96), "0." + "1" * 29]
        case "Base64":
            return ["AA", "AA=="]
        case "DisplayFromStr":
            return ["007", "+7", "1.50", "1e3", str(2**53 + 1)]
        case "Duration" | "RawValue":
            return []
    assert_never(shape.type.kind)


def invalid(shape: ir.LibraryType) -> list[Any]:
    """Return values of the right JSON type that the type refuses."""
    kind, number = shape.type.kind, shape.type.number
    if kind == "Duration":
        return [{"secs": 0}, {"secs": -1, "nanos": 0}]
    if kind == "DisplayFromStr" and not number.startswith("f"):
        low, high = _edges(number)
        return ["1.5", str(low - 1), str(high + 1)]
    if kind == "DateTime":
        return ["2024-02-30T00:00:00Z", "2024-02-29T00:00:00"]
    return [] if kind == "RawValue" else ["no such value!"]


def _edges(number: str) -> tuple[int, int]:
    return WIDTHS[f"{'uint' if number[0] == 'u' else 'int'}{number[1:]}"]
