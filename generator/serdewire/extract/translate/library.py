"""The schemas of the standard library's types, and of well-known crates'."""

from __future__ import annotations

import copy
import re
from collections.abc import Callable
from typing import Any

from ...schemas.bundle import WIDTHS
from ..rust.model import Type
from ..rust.scopes import STANDARD_CRATES
from .drafts import Schema, annotate, array, nullable, record, tuple_of


def integer(name: str) -> Schema:
    """Return the schema of a primitive such as ``u8``."""
    width = {"i": "int", "u": "uint"}[name[0]] + name[1:].replace("size", "64")
    low, high = WIDTHS[width]
    schema: Schema = {"type": "integer", "format": width}
    if high < 2**32:
        return {**schema, "minimum": low, "maximum": high}
    return {**schema, "minimum": 0} if low == 0 else schema


def checked_string(name: str, example: str, **keywords: Any) -> Schema:
    """Return a string that the bindings check as the Rust type ``name`` does."""
    schema = {"type": "string", **keywords, "examples": [example]}
    return annotate(schema, **{"with": name})


def opaque_string(examples: list[str]) -> Schema:
    """Return a string that only Rust can parse."""
    shown = {"examples": examples} if examples else {}
    return annotate({"type": "string", **shown}, from_str=True)


_DAY, _TIME = "2001-02-03", "04:05:06"
_V4, _V6 = ["192.0.2.1", "127.0.0.1"], ["2001:db8::1", "::1"]
_SOCKETS_V4, _SOCKETS_V6 = ["192.0.2.1:80"], ["[2001:db8::1]:80"]
_NANOS = {**integer("u32"), "maximum": 10**9 - 1}
_UUID = "67e55044-10b1-426f-9247-bb680e5fe0c8"


def instant(name: str, offset: str = "Z") -> Schema:
    return checked_string(name, f"{_DAY}T{_TIME}{offset}", format="date-time")


def _system_time() -> Schema:
    seconds = {**integer("u64"), "maximum": 2**63 - 1}
    fields = {"secs_since_epoch": seconds, "nanos_since_epoch": _NANOS}
    return record(fields, is_closed=True)


_PLAIN: dict[str, Schema] = {
    **{f"std::{name}": {"type": "string"} for name in ("String", "PathBuf", "Path")},
    **{
        f"std::{n}": array({**integer("u8"), "minimum": 1}) for n in ("CString", "CStr")
    },
    "std::PhantomData": {"type": "null"},
    "std::AtomicBool": {"type": "boolean"},
    "std::Ipv4Addr": opaque_string(_V4),
    "std::Ipv6Addr": opaque_string(_V6),
    "std::IpAddr": opaque_string(_V4 + _V6),
    "std::SocketAddrV4": opaque_string(_SOCKETS_V4),
    "std::SocketAddrV6": opaque_string(_SOCKETS_V6),
    "std::SocketAddr": opaque_string(_SOCKETS_V4 + _SOCKETS_V6),
    "std::SystemTime": _system_time(),
    "std::Duration": annotate(
        record({"secs": integer("u64"), "nanos": _NANOS}, is_closed=True),
        **{"with": "std::time::Duration"},
    ),
    "serde::IgnoredAny": {},
    "serde_json::Value": {},
    "serde_json::Map": {"type": "object", "additionalProperties": True},
    "serde_json::Number": {
        "anyOf": [integer("u64"), integer("i64"), {"type": "number"}]
    },
    "serde_json::RawValue": annotate({}, **{"with": "serde_json::value::RawValue"}),
    "uuid::Uuid": checked_string("uuid::Uuid", _UUID, format="uuid"),
    "chrono::NaiveDate": checked_string("chrono::NaiveDate", _DAY, format="date"),
    "chrono::NaiveTime": checked_string("chrono::NaiveTime", _TIME),
    "chrono::NaiveDateTime": checked_string("chrono::NaiveDateTime", f"{_DAY}T{_TIME}"),
    "jiff::Timestamp": instant("jiff::Timestamp"),
    "jiff::Date": checked_string("jiff::civil::Date", _DAY, format="date"),
    "jiff::Time": checked_string("jiff::civil::Time", _TIME),
    "jiff::DateTime": checked_string("jiff::civil::DateTime", f"{_DAY}T{_TIME}"),
    "url::Url": opaque_string(["https://example.com/", "file:///a/b?c=d#e"]),
    "semver::Version": opaque_string(["1.2.3", "0.1.0-alpha.1+build"]),
    "semver::VersionReq": opaque_string(["^1.2", ">=0.1, <3", "*"]),
    **{
        name: array(integer("u8"))
        for name in ("bytes::Bytes", "bytes::BytesMut", "serde_bytes::ByteBuf")
    },
}


def _time_tuple(name: str | None, *parts: tuple[str, int, int]) -> Schema:
    """Return what the time crate writes without its feature ``serde-human-readable``."""
    items = [integer(n) | {"minimum": low, "maximum": high} for n, low, high in parts]
    return annotate(tuple_of(items), **{"try_from": f"time::{name}"} if name else {})


_DATE = ("i32", -9999, 9999), ("u16", 1, 366)
_CLOCK = ("u8", 0, 23), ("u8", 0, 59), ("u8", 0, 59), ("u32", 0, 10**9 - 1)
_OFFSET = ("i8", -25, 25), ("i8", -59, 59), ("i8", -59, 59)
_SPAN = ("i64", -(2**63), 2**63 - 1), ("i32", 1 - 10**9, 10**9 - 1)
_UTC_OFFSET = _time_tuple("UtcOffset", *_OFFSET)
for _item in _UTC_OFFSET["prefixItems"][1:]:
    _item["default"] = 0
FEATURE_DEPENDENT: dict[str, list[Schema]] = {
    "time::OffsetDateTime": [
        instant("time::OffsetDateTime", "+01:00"),
        _time_tuple("OffsetDateTime", *_DATE, *_CLOCK, *_OFFSET),
    ],
    "time::Date": [
        checked_string("time::Date", _DAY, format="date"),
        _time_tuple("Date", *_DATE),
    ],
    "time::Time": [_time_tuple(None, *_CLOCK)],
    "time::UtcOffset": [_UTC_OFFSET],
    **{
        f"time::{name}DateTime": [_time_tuple("PrimitiveDateTime", *_DATE, *_CLOCK)]
        for name in ("Primitive", "Plain", "Utc")
    },
    **{f"time::{n}Duration": [_time_tuple("Duration", *_SPAN)] for n in ("", "Signed")},
    "rust_decimal::Decimal": [checked_string("rust_decimal::Decimal", "1.50")],
}
"""Guesses for the types whose form depends on their crate's features."""

_POINTERS = {f"std::{name}" for name in ("Box", "Rc", "Arc", "Cow", "Cell", "RefCell")}
_POINTERS |= {
    f"std::{n}" for n in ("Mutex", "RwLock", "Wrapping", "Saturating", "Reverse")
}
_LISTS = {f"std::{name}" for name in ("Vec", "VecDeque", "LinkedList", "BinaryHeap")}
_SETS = {"std::BTreeSet", "std::HashSet", "hashbrown::HashSet", "indexmap::IndexSet"}
_MAPS = {"std::BTreeMap", "std::HashMap", "hashbrown::HashMap", "indexmap::IndexMap"}
_RANGES = {
    "std::Range": ("start", "end"),
    "std::RangeInclusive": ("start", "end"),
    "std::RangeFrom": ("start",),
    "std::RangeTo": ("end",),
}
_OTHERS = {"std::Option", "std::Result", "std::Bound", "std::Weak", "std::NonZero"}
_OTHERS |= {"chrono::DateTime", "smallvec::SmallVec"}
_GENERIC = {*_POINTERS, *_LISTS, *_SETS, *_MAPS, *_RANGES, *_OTHERS}
_ZONES = {"chrono::Utc", "chrono::FixedOffset", "chrono::Local"}
_SIZED = re.compile(r"std::(NonZero|Atomic)([IU](?:\d+|size))")


def key(rust: Type) -> str:
    """Return a type's crate and name, such as ``std::Vec``."""
    if rust.kind != "named":
        return rust.kind
    crate = "std" if rust.path[0] in STANDARD_CRATES else rust.path[0]
    return f"{crate.removesuffix('_core')}::{rust.name}"


def is_known(rust: Type) -> bool:
    """Tell whether a named type is described here, so that its crate need not be read."""
    name = key(rust)
    return (
        name in _PLAIN or name in _GENERIC or name in _ZONES or bool(_SIZED.match(name))
    )


def pointee(rust: Type) -> Type | None:
    """Return what a type holds, if serde sees straight through it."""
    return rust.args[0] if key(rust) in (*_POINTERS, "reference") else None


def is_option(rust: Type) -> bool:
    return key(rust) == "std::Option"


def is_list(rust: Type) -> bool:
    return key(rust) in (*_LISTS, *_SETS, "slice", "array")


def is_map(rust: Type) -> bool:
    return key(rust) in _MAPS


def contents(rust: Type) -> tuple[Type, ...]:
    """Return the arguments that serde writes: not a hasher, a length or a marker."""
    name = key(rust)
    if name in _PLAIN or name == "chrono::DateTime":
        return ()
    if name == "tuple":
        return rust.args
    return rust.args[: 2 if name in (*_MAPS, "std::Result") else 1]


def zero(rust: Type) -> list[Any]:
    """Return a type's ``Default`` as JSON, in a list that is empty if it is unknown."""
    name = key(rust)
    if rust.kind == "primitive":
        zeros = {"bool": False, "char": "\0", "str": "", "f32": 0.0, "f64": 0.0}
        return [zeros.get(rust.name, 0)]
    if name in ("std::Option", "std::PhantomData", "serde_json::Value", "parameter"):
        return [None]
    if name in ("std::String", "std::PathBuf"):
        return [""]
    if name in (*_MAPS, "serde_json::Map"):
        return [{}]
    return [[]] if name in (*_LISTS, *_SETS, "slice") else []


def schema_of(rust: Type, inner: Callable[[Type], Schema]) -> Schema | None:
    """Return the schema of a built-in or known type. ``inner`` gives its arguments'."""
    name = key(rust)
    if name in _PLAIN:
        return copy.deepcopy(_PLAIN[name])
    if rust.kind == "primitive":
        return _primitive(rust.name)
    if held := pointee(rust):
        return inner(held)
    if sized := _SIZED.fullmatch(name):
        schema = integer(sized[2].lower())
        return _non_zero(schema) if sized[1] == "NonZero" else schema
    return _collection(rust, inner) or _other_generic(rust, inner)


def _collection(rust: Type, inner: Callable[[Type], Schema]) -> Schema | None:
    name, args = key(rust), rust.args
    if name in (*_LISTS, "slice"):
        return array(inner(args[0]))
    if name in _SETS:
        schema = {**array(inner(args[0])), "uniqueItems": True}
        return annotate(schema, collection=rust.name)
    if name in _MAPS:
        return annotate(map_of(inner(args[0]), inner(args[1])), collection=rust.name)
    if name == "tuple":
        return tuple_of(list(map(inner, args))) if args else {"type": "null"}
    if name == "array":
        return array(inner(args[0]), int(args[1].value) if args[1].value else None)
    if name == "smallvec::SmallVec":
        # Version 1 is SmallVec<[T; N]>, and version 2 is SmallVec<T, N>.
        return array(inner(args[0] if args[1:] else (args[0].args or args)[0]))
    return None


def _other_generic(rust: Type, inner: Callable[[Type], Schema]) -> Schema | None:
    name, args = key(rust), rust.args
    if name in _RANGES:
        return record({end: inner(args[0]) for end in _RANGES[name]}, is_closed=True)
    match name:
        case "std::Option" | "std::Weak":
            return nullable(inner(args[0]))
        case "std::NonZero":
            return _non_zero(inner(args[0]))
        case "std::Result":
            return {
                "oneOf": [_keyed("Ok", inner(args[0])), _keyed("Err", inner(args[1]))]
            }
        case "std::Bound":
            ends = [_keyed(end, inner(args[0])) for end in ("Included", "Excluded")]
            return {"oneOf": [{"type": "string", "const": "Unbounded"}, *ends]}
        case "chrono::DateTime" if args[0].name == "Utc":
            return instant("chrono::DateTime<Utc>")
        case "chrono::DateTime":
            return instant("chrono::DateTime<FixedOffset>", "+01:00")
    return None


def map_of(keys: Schema, values: Schema) -> Schema:
    names = {} if keys == {"type": "string"} else {"propertyNames": keys}
    return {"type": "object", **names, "additionalProperties": values}


def _keyed(name: str, content: Schema) -> Schema:
    return record({name: content}, is_closed=True)


def _primitive(name: str) -> Schema | None:
    if re.fullmatch(r"[iu](\d+|size)", name):
        return integer(name)
    schemas: dict[str, Schema] = {
        "bool": {"type": "boolean"},
        "str": {"type": "string"},
        "char": {"type": "string", "minLength": 1, "maxLength": 1},
        "f32": {"type": "number", "format": "float"},
        "f64": {"type": "number", "format": "double"},
    }
    return schemas.get(name)


def _non_zero(schema: Schema) -> Schema:
    is_unsigned = schema.get("minimum") == 0
    return {**schema, **({"minimum": 1} if is_unsigned else {"not": {"const": 0}})}
