"""The string formats that validators check.

jsonschema checks a format only if some optional package happens to be installed.
These checks are the same everywhere.
"""

from __future__ import annotations

import calendar
import ipaddress
import re
from collections.abc import Callable
from functools import lru_cache

from .base import OnDemand
from .hostnames import is_hostname

_DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)", re.ASCII)
_TIME = re.compile(
    r"([01]\d|2[0-3]):([0-5]\d):([0-5]\d|60)(?:\.\d+)?"
    r"(?:[Zz]|([+-])([01]\d|2[0-3]):([0-5]\d))",
    re.ASCII,
)
_ATOM = r"[a-z0-9!#$%&'*+/=?^_`{|}~-]+"
_MAILBOX = re.compile(
    rf'(?:{_ATOM}(?:\.{_ATOM})*|"(?:[ !#-\[\]-~]|\\[ -~])*")@(.+)',
    re.ASCII | re.IGNORECASE,
)

# The grammars of RFC 3339's appendix A, and of RFC 3986.
_DAYS = r"\d+D|\d+M(?:\d+D)?|\d+Y(?:\d+M(?:\d+D)?)?"
_CLOCK = r"T(?:\d+S|\d+M(?:\d+S)?|\d+H(?:\d+M(?:\d+S)?)?)"
_PLAIN = r"[a-z0-9._~!$&'()*+,;=-]|%[0-9a-f]{2}"
_URI_REFERENCE = re.compile(
    rf"""
    (?: (?P<scheme>[a-z][a-z0-9+.-]*): | (?![^/?\#]*:) )
    (?: // (?:(?:{_PLAIN}|:)*@)?
        (?: \[ (?: v[0-9a-f]+\.(?:(?!%)(?:{_PLAIN}|:))+ | (?P<ipv6>[0-9a-f:.]+) ) \]
          | (?:{_PLAIN})* )
        (?::[0-9]*)? (?=[/?\#]|\Z)
      | (?!//) )
    (?:{_PLAIN}|[:@/?])*
    (?:\#(?:{_PLAIN}|[:@/?])*)?
    """,
    re.ASCII | re.IGNORECASE | re.VERBOSE,
)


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


_ipv4 = _address(ipaddress.IPv4Address)
_ipv6 = _address(ipaddress.IPv6Address)


def _email(text: str) -> bool:
    """Check a mailbox of RFC 5321, whose domain may be an address in brackets."""
    match = _MAILBOX.fullmatch(text)
    if not match:
        return False
    domain = match[1]
    if not (domain.startswith("[") and domain.endswith("]")):
        return is_hostname(domain)
    return (
        _ipv6(domain[6:-1]) if domain[1:6].lower() == "ipv6:" else _ipv4(domain[1:-1])
    )


@lru_cache(maxsize=64)  # The pattern is slow, and messages often repeat an address.
def _uri(text: str, needs_scheme: bool = True) -> bool:
    match = _URI_REFERENCE.fullmatch(text)
    if not match or (needs_scheme and not match["scheme"]):
        return False
    return not match["ipv6"] or _ipv6(match["ipv6"])


def _matching(pattern: str) -> Callable[[str], bool]:
    return lambda text: bool(re.fullmatch(pattern, text, re.ASCII | re.IGNORECASE))


# "ip" and the two partial formats are schemars' own.
FORMATS: OnDemand[str, Callable[[str], bool]] = {
    "date": _date,
    "time": _time,
    "date-time": _date_time,
    "duration": _matching(rf"P(?:\d+W|(?:{_DAYS})(?:{_CLOCK})?|{_CLOCK})"),
    "email": _email,
    "hostname": is_hostname,
    "ip": _address(ipaddress.ip_address),
    "partial-date-time": lambda text: _date_time(f"{text}Z"),
    "partial-time": lambda text: _time(f"{text}Z"),
    "ipv4": _ipv4,
    "ipv6": _ipv6,
    "json-pointer": _matching(r"(?:/(?:[^~/]|~[01])*)*"),
    "uri": _uri,
    "uri-reference": lambda text: _uri(text, needs_scheme=False),
    "uuid": _matching(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"),
}
