"""Numbers and strings that meet a schema's keywords, as strategies of hypothesis.

Only a package's ``strategies`` module imports hypothesis, and it passes it in as ``st``.
"""

from __future__ import annotations

import base64
import datetime
import math
import re
import sys
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from .patterns import Translation, matches

_LARGEST_F32 = 3.4e38
_NUMBER_NAME = re.compile(r"(?:DisplayFromStr<)?(u|i|f)(?:int|nt)?(8|16|32|64|128)>?")
_HOST = r"[a-z][a-z0-9]{0,9}(\.[a-z]{2,6}){1,2}"
_PATH = r"(/[A-Za-z0-9_~-]{1,8}){1,3}(\?[a-z]{1,5}=[a-z0-9]{0,5})?"
_GRAMMARS = {
    "decimal": r"-?(0|[1-9][0-9]{0,13})(\.[0-9]{1,14})?",
    "duration": r"P([0-9]{1,3}D|T[0-9]{1,2}H([0-9]{1,2}M)?|T[0-9]{1,4}S)",
    "email": rf"[a-z0-9]{{1,10}}([.+][a-z0-9]{{1,5}})?@{_HOST}",
    "hostname": _HOST,
    "json-pointer": r"(/([a-z0-9]|~[01]){0,5}){0,3}",
    "uri": rf"https?://{_HOST}{_PATH}",
    "uri-reference": rf"(https://{_HOST})?{_PATH}",
}
# Each library type whose name in x-serde holds one of these words has that format.
_LIBRARY_FORMATS = {
    "NaiveDateTime": "partial-date-time",
    "civil::DateTime": "partial-date-time",
    "DateTime": "date-time",
    "Timestamp": "date-time",
    "Date": "date",
    "Time": "partial-time",
    "Uuid": "uuid",
    "Decimal": "decimal",
    "UrlSafe": "base64url",
    "Base64": "base64",
}


class Applied:
    """The schemas that all apply to one value."""

    def __init__(self, schemas: list[Any]) -> None:
        self.schemas = [schema for schema in schemas if isinstance(schema, dict)]

    def all(self, keyword: str) -> list[Any]:
        return [schema[keyword] for schema in self.schemas if keyword in schema]

    def annotations(self, key: str) -> list[Any]:
        return [serde[key] for serde in self.all("x-serde") if key in serde]

    def checks(self, key: str) -> list[Any]:
        """Return what each ``try_from`` says under ``key``."""
        checks = (c for c in self.annotations("try_from") if isinstance(c, dict))
        return [check[key] for check in checks if key in check]

    def limits(self, what: str) -> tuple[int, int]:
        """Return the least and the most "Length", "Items" or "Properties"."""
        least = max(self.all(f"min{what}"), default=0)
        return int(least), int(min(self.all(f"max{what}"), default=sys.maxsize))

    def excluded(self) -> list[Any]:
        """Return the constants that ``not`` or ``try_from`` refuses."""
        negated = Applied(self.all("not"))
        lists = [negated.all("const"), *negated.all("enum"), *self.checks("except")]
        return [value for values in lists for value in values]


def numbers(st: Any, applied: Applied, is_integer: bool) -> Any:
    lows = applied.all("minimum") + (open_lows := applied.all("exclusiveMinimum"))
    highs = applied.all("maximum") + (open_highs := applied.all("exclusiveMaximum"))
    steps = [Fraction(str(step)) for step in applied.all("multipleOf")]
    refused = [*open_lows, *open_highs, *applied.excluded()]
    if is_integer or steps:
        step = Fraction(
            math.lcm(*(s.numerator for s in steps)),
            1 if is_integer else math.gcd(*(s.denominator for s in steps)),
        )
        low = math.ceil(Fraction(max(lows, default=-(2**63))) / step)
        high = math.floor(Fraction(min(highs, default=2**63 - 1)) / step)
        convert: Callable[[Fraction], float] = int if is_integer else float
        found = st.integers(low, max(low, high)).map(lambda n: convert(n * step))
    else:
        is_f32 = "float" in applied.all("format")
        largest = _LARGEST_F32 if is_f32 else sys.float_info.max
        least, most = float(max([-largest, *lows])), float(min([largest, *highs]))
        found = st.floats(least, most) if least < most else st.just(least)
    return found.filter(lambda number: number not in refused) if refused else found


def string(
    st: Any, draw: Any, applied: Applied, translations: Mapping[str, Translation]
) -> str:
    """Draw from the format or a pattern, and take the first text that meets all the rest."""
    least, most = applied.limits("Length")
    patterns = [p for p in applied.all("pattern") if translations[p]]
    sources = [_formatted(st, name) for name in _format_names(applied)]
    sources = [source for source in sources if source is not None]
    sources += [
        st.from_regex(re.compile(translations[pattern]["re"], re.ASCII))
        for pattern in patterns
        if "re" in translations[pattern]
    ]
    if not sources:
        sources = [st.text(min_size=least, max_size=max(least, min(most, least + 999)))]
    refused, text = applied.excluded(), ""
    for source in sources:
        text = str(draw(source))
        for fitted in (text, text[:most].ljust(least, text[-1:] or "a"), text + "a"):
            fits = least <= len(fitted) <= most and fitted not in refused
            if fits and all(matches(p, translations[p], fitted) for p in patterns):
                return fitted
    examples = (example for some in applied.all("examples") for example in some)
    return next((example for example in examples if isinstance(example, str)), text)


def _format_names(applied: Applied) -> list[str]:
    libraries = [
        next((name for word, name in _LIBRARY_FORMATS.items() if word in rust), rust)
        for rust in applied.annotations("with")
    ]
    return [*libraries, *applied.all("format"), *applied.all("contentEncoding")]


def _formatted(st: Any, name: str) -> Any:
    """Return a strategy of the texts that have a format, or None for an unknown one."""
    if name in _GRAMMARS:
        return st.from_regex(_GRAMMARS[name], fullmatch=True)
    if number := _NUMBER_NAME.fullmatch(name):
        kind, bits = number[1], int(number[2])
        if kind == "f":
            return st.floats(allow_nan=False, allow_infinity=False, width=bits).map(str)
        low = -(2 ** (bits - 1)) if kind == "i" else 0
        return st.integers(low, low + 2**bits - 1).map(str)
    match name:
        case "date":
            return st.dates().map(str)
        case "partial-time" | "time":
            return st.times().map(lambda t: f"{t}Z" if name == "time" else str(t))
        case "partial-date-time":
            return st.datetimes().map(datetime.datetime.isoformat)
        case "date-time":
            offsets = st.sampled_from(["Z", "+01:00", "-08:00", "+05:45"])
            return st.tuples(_formatted(st, "partial-date-time"), offsets).map("".join)
        case "uuid":
            # ``st.uuids`` does not shrink.
            digits = st.integers(0, 2**128 - 1).map("{:032x}".format)
            return digits.map(
                lambda d: f"{d[:8]}-{d[8:12]}-{d[12:16]}-{d[16:20]}-{d[20:]}"
            )
        case "ip" | "ipv4" | "ipv6":
            return st.ip_addresses(v=int(name[3:]) if name[3:] else None).map(str)
        case "byte" | "base64" | "base64url":
            last_digits = b"-_" if name == "base64url" else None
            return st.binary().map(lambda b: base64.b64encode(b, last_digits).decode())
    return None
