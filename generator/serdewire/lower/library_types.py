"""Recognising library types, such as chrono's or rust_decimal's."""

from __future__ import annotations

from dataclasses import replace

from .. import ir
from ..errors import Place, SerdewireError
from .context import Context
from .rules import rules_of
from .view import View

DURATION = "std::time::Duration"
_BY_FORMAT = {
    "date-time": "chrono::DateTime<FixedOffset>",
    "partial-date-time": "chrono::NaiveDateTime",
    "date": "chrono::NaiveDate",
    "partial-time": "chrono::NaiveTime",
    "uuid": "uuid::Uuid",
    "decimal": "rust_decimal::Decimal",
    "byte": "Base64",
    **{f"int{n}": f"DisplayFromStr<i{n}>" for n in (8, 16, 32, 64, 128)},
    **{f"uint{n}": f"DisplayFromStr<u{n}>" for n in (8, 16, 32, 64, 128)},
}
_BY_ENCODING = {"base64": "Base64", "base64url": "Base64<UrlSafe>"}
# What schemars writes for rust_decimal, in 0.8 and in the two contracts of 1.x.
_DECIMAL_PATTERNS = {
    r"^-?[0-9]+(\.[0-9]+)?$",
    r"^-?\d+(\.\d+)?$",
    r"^-?\d+(\.\d+)?([eE]\d+)?$",
}
_NANOS_PER_SECOND = 10**9


def recognise(
    context: Context, view: View, kinds: list[str], place: Place
) -> ir.LibraryType | None:
    """Return the library type that a view names, or that it implies under ``rich_types``.

    ``kinds`` are the JSON types that its values have, apart from null.
    """
    rust = view.annotation("with")
    if rust is None and context.rich_types and not view.annotation("from_str"):
        rust = _implied(context, view, kinds)
    if rust is None or (rust == DURATION and not context.rich_types):
        return None
    kind = ir.LIBRARY_TYPES[rust].kind
    needed = "object" if kind == "Duration" else "string"
    if kinds and needed not in kinds and kind != "RawValue":
        message = (
            f"{rust} is written as a JSON {needed}, which this schema does not allow"
        )
        raise SerdewireError(place, f"{message}; change the type, or x-serde with")
    rules = rules_of(context, view.nodes, needed)
    rules = tuple(rule for rule in rules if not is_always_met(rule, kind))
    return ir.LibraryType(rust, place=place, rules=rules)


def is_always_met(rule: ir.Rule, kind: str) -> bool:
    if rule.keyword == "format" and rule.value in _BY_FORMAT:
        return ir.LIBRARY_TYPES[_BY_FORMAT[rule.value]].kind == kind
    return (
        rule.keyword == "pattern"
        and rule.value in _DECIMAL_PATTERNS
        and kind == "Decimal"
    )


def _implied(context: Context, view: View, kinds: list[str]) -> str | None:
    if kinds == ["object"]:
        is_named = any(context.names.get(node) == "Duration" for node in view.nodes)
        has_its_fields = set(view.properties) == set(view.required) == {"secs", "nanos"}
        return DURATION if is_named and has_its_fields else None
    found = [_BY_FORMAT.get(name) for name in view.all("format")]
    found += [_BY_ENCODING.get(str(name)) for name in view.all("contentEncoding")]
    if _DECIMAL_PATTERNS.intersection(view.all("pattern")):
        found.append(_BY_FORMAT["decimal"])
    rust = next(filter(None, found), None)
    allowed = (
        {"string", "number", "integer"} if rust == _BY_FORMAT["decimal"] else {"string"}
    )
    return rust if "string" in kinds and allowed.issuperset(kinds) else None


def duration_part(view: View, key: str, shape: ir.Shape) -> ir.Shape:
    """Where a Duration stays a struct, keep its nanos in the range that Rust writes."""
    if (
        key == "nanos"
        and view.annotation("with") == DURATION
        and isinstance(plain := shape.plain, ir.Int)
    ):
        high = min(plain.high, _NANOS_PER_SECOND - 1)
        return shape.with_plain(replace(plain, high=high))
    return shape
