"""The library types whose wire form the runtime knows, by their name in ``x-serde``."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

NativeKind: TypeAlias = Literal[
    "DateTime",
    "NaiveDateTime",
    "Date",
    "Time",
    "Duration",
    "Uuid",
    "Decimal",
    "Base64",
    "DisplayFromStr",
    "RawValue",
]
"""Each is the name of the class in ``runtime.wire`` that reads and writes such values."""


class NativeType(NamedTuple):
    """``options`` are for that class. ``number`` is the Rust type inside DisplayFromStr."""

    kind: NativeKind
    options: Mapping[str, Any] = {}
    number: str = ""


_NUMBERS = [*(f"{s}{n}" for s in "iu" for n in (8, 16, 32, 64, 128)), "f32", "f64"]
_CHRONO, _TIME, _JIFF = ({"crate": crate} for crate in ("chrono", "time", "jiff"))

NATIVE_TYPES: dict[str, NativeType] = {
    "chrono::DateTime<Utc>": NativeType("DateTime", {**_CHRONO, "utc": True}),
    "chrono::DateTime<FixedOffset>": NativeType("DateTime", _CHRONO),
    "time::OffsetDateTime": NativeType("DateTime", _TIME),
    "jiff::Timestamp": NativeType("DateTime", {**_JIFF, "utc": True}),
    "chrono::NaiveDateTime": NativeType("NaiveDateTime", _CHRONO),
    "jiff::civil::DateTime": NativeType("NaiveDateTime", _JIFF),
    "chrono::NaiveDate": NativeType("Date", _CHRONO),
    "time::Date": NativeType("Date", _TIME),
    "jiff::civil::Date": NativeType("Date", _JIFF),
    "chrono::NaiveTime": NativeType("Time", _CHRONO),
    "jiff::civil::Time": NativeType("Time", _JIFF),
    "std::time::Duration": NativeType("Duration"),
    "uuid::Uuid": NativeType("Uuid"),
    "rust_decimal::Decimal": NativeType("Decimal"),
    "Base64": NativeType("Base64"),
    "Base64<Standard, Unpadded>": NativeType("Base64", {"padded": False}),
    "Base64<UrlSafe>": NativeType("Base64", {"url_safe": True}),
    "Base64<UrlSafe, Unpadded>": NativeType(
        "Base64", {"url_safe": True, "padded": False}
    ),
    **{
        f"DisplayFromStr<{n}>": NativeType("DisplayFromStr", number=n) for n in _NUMBERS
    },
    "serde_json::value::RawValue": NativeType("RawValue"),
}
