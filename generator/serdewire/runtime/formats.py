"""The string formats that validators check.

jsonschema checks a format only if some optional package happens to be installed.
These checks are the same everywhere.
"""

from __future__ import annotations

import calendar
import ipaddress
import re
from collections.abc import Callable

_DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)", re.ASCII)
_TIME = re.compile(
    r"([01]\d|2[0-3]):([0-5]\d):([0-5]\d|60)(?:\.\d+)?"
    r"(?:[Zz]|([+-])([01]\d|2[0-3]):([0-5]\d))",
    re.ASCII,
)
_LABEL = r"[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?"
_HOST = rf"{_LABEL}(?:\.{_LABEL})*"
_ATOM = r"[a-z0-9!#$%&'*+/=?^_`{|}~-]+"
_URI_TEXT = r"(?:[a-z0-9._~:/?#\[\]@!$&'()*+,;=-]|%[0-9a-f]{2})*"
_CLOCK = r"T(?=\d)(?:\d+H)?(?:\d+M)?(?:\d+S)?"


def _date(text: str) -> bool:
    match = _DATE.fullmatch(text)
    if not match:
        return False
    year, month, day = map(int, match.groups())
    return 1 <= month <= 12 and 1 <= day <= calendar.monthrange(year or 400, month)[1]


def _time(text: str) -> bool:
    match = _TIME.fullmatch(text)
    if not match:
        return False
    hour, minute, second, sign, hours, minutes = match.groups("0")
    offset = (int(hours) * 60 + int(minutes)) * (-1 if sign == "-" else 1)
    # A leap second ends a UTC day.
    return second != "60" or (int(hour) * 60 + int(minute) - offset) % 1440 == 1439


def _date_time(text: str) -> bool:
    return text[10:11] in ("T", "t") and _date(text[:10]) and _time(text[11:])


def _address(parse: Callable[[str], object]) -> Callable[[str], bool]:
    def check(text: str) -> bool:
        try:
            parse(text)
        except ValueError:
            return False
        return "%" not in text

    return check


def _matching(pattern: str) -> Callable[[str], bool]:
    return lambda text: bool(re.fullmatch(pattern, text, re.ASCII | re.IGNORECASE))


FORMATS: dict[str, Callable[[str], bool]] = {
    "date": _date,
    "time": _time,
    "date-time": _date_time,
    "duration": _matching(rf"P(?:\d+W|(?=.)(?:\d+Y)?(?:\d+M)?(?:\d+D)?(?:{_CLOCK})?)"),
    "email": _matching(rf"{_ATOM}(?:\.{_ATOM})*@{_HOST}"),
    "hostname": _matching(rf"(?=.{{1,253}}$){_HOST}"),
    "ip": _address(ipaddress.ip_address),  # This and the next two are schemars' own.
    "partial-date-time": lambda text: _date_time(f"{text}Z"),
    "partial-time": lambda text: _time(f"{text}Z"),
    "ipv4": _address(ipaddress.IPv4Address),
    "ipv6": _address(ipaddress.IPv6Address),
    "json-pointer": _matching(r"(?:/(?:[^~/]|~[01])*)*"),
    "uri": _matching(rf"[a-z][a-z0-9+.-]*:{_URI_TEXT}"),
    "uri-reference": _matching(_URI_TEXT),
    "uuid": _matching(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"),
}
