"""The library types whose wire form the runtime knows, by their name in ``x-serde``."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

LibraryKind: TypeAlias = Literal[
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


class LibraryTypeInfo(NamedTuple):
    """``options`` are for that class. ``number`` is the Rust type inside DisplayFromStr."""

    kind: LibraryKind
    options: Mapping[str, Any] = {}
    number: str = ""


_NUMBERS = [*(f"{s}{n}" for s in "iu" for n in (8, 16, 32, 64, 128)), "f32", "f64"]
_CHRONO, _TIME, _JIFF = ({"crate": crate} for crate in ("chrono", "time", "jiff"))

LIBRARY_TYPES: dict[str, LibraryTypeInfo] = {
    "chrono::DateTime<Utc>": LibraryTypeInfo("DateTime", {**_CHRONO, "utc": True}),
    "chrono::DateTime<FixedOffset>": LibraryTypeInfo("DateTime", _CHRONO),
    "time::OffsetDateTime": LibraryTypeInfo("DateTime", _TIME),
    "jiff::Timestamp": LibraryTypeInfo("DateTime", {**_JIFF, "utc": True}),
    "chrono::NaiveDateTime": LibraryTypeInfo("NaiveDateTime", _CHRONO),
    "jiff::civil::DateTime": LibraryTypeInfo("NaiveDateTime", _JIFF),
    "chrono::NaiveDate": LibraryTypeInfo("Date", _CHRONO),
    "time::Date": LibraryTypeInfo("Date", _TIME),
    "jiff::civil::Date": LibraryTypeInfo("Date", _JIFF),
    "chrono::NaiveTime": LibraryTypeInfo("Time", _CHRONO),
    "jiff::civil::Time": LibraryTypeInfo("Time", _JIFF),
    "std::time::Duration": LibraryTypeInfo("Duration"),
    "uuid::Uuid": LibraryTypeInfo("Uuid"),
    "rust_decimal::Decimal": LibraryTypeInfo("Decimal"),
    "Base64": LibraryTypeInfo("Base64"),
    "Base64<Standard, Unpadded>": LibraryTypeInfo("Base64", {"padded": False}),
    "Base64<UrlSafe>": LibraryTypeInfo("Base64", {"url_safe": True}),
    "Base64<UrlSafe, Unpadded>": LibraryTypeInfo(
        "Base64", {"url_safe": True, "padded": False}
    ),
    **{
        f"DisplayFromStr<{n}>": LibraryTypeInfo("DisplayFromStr", number=n)
        for n in _NUMBERS
    },
    "serde_json::value::RawValue": LibraryTypeInfo("RawValue"),
}
