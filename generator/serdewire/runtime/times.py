"""Dates, times and durations, as the crates chrono, time and jiff read and write them."""

from __future__ import annotations

import re
from datetime import UTC, date, datetime, time, timedelta, timezone
from typing import Any, Literal, TypeAlias

from .base import Shape
from .errors import DecodeError, EncodeError
from .fields import Field
from .nanoseconds import precise
from .scalars import U32, U64
from .structs import Struct

Crate: TypeAlias = Literal["chrono", "time", "jiff"]

# Each crate reads RFC 3339, and some other spellings that it never writes.
_DATES = {
    "chrono": r"(?P<year>\d{4})-(?P<month>\d\d?)-(?P<day>\d\d?)",
    "jiff": r"(?P<year>\d{4})(?P<dash>-?)(?P<month>\d\d)(?P=dash)(?P<day>\d\d)",
    "time": r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)",
}
_TIMES = {
    "chrono": r"(?P<hour>\d\d?):(?P<minute>\d\d?):(?P<second>\d\d?)(?:\.(?P<fraction>\d+))?",
    "jiff": r"(?P<hour>\d\d):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d{1,9}))?)?",
    "time": r"(?P<hour>\d\d):(?P<minute>\d\d):(?P<second>\d\d)(?:\.(?P<fraction>\d+))?",
}
# chrono lets the seconds be missing only from a time that stands alone.
_CHRONO_TIME = (
    r"(?P<hour>\d\d?):(?P<minute>\d\d?)(?::(?P<second>\d\d?)(?:\.(?P<fraction>\d+))?)?"
)
_OFFSETS = {
    "chrono": r" ?(?:[Zz]|UTC|(?P<sign>[+-])(?P<hours>\d\d):?(?P<minutes>[0-5]\d))",
    "jiff": r"(?:[Zz]|(?P<sign>[+-])(?P<hours>\d\d)(?::?(?P<minutes>[0-5]\d))?)",
    "time": r"(?:[Zz]|(?P<sign>[+-])(?P<hours>\d\d):(?P<minutes>[0-5]\d))",
}
# jiff::Timestamp ends here, so that it has a date in every time zone.
_END_OF_JIFF = datetime(9999, 12, 30, 22, 0, 1, tzinfo=UTC)
_BILLION = 10**9
_LONGEST_TIMEDELTA = timedelta.max // timedelta(seconds=1)


class _Temporal(Shape):
    """A string that matches ``pattern``. ``wanted`` describes it in errors."""

    def __init__(self, crate: Crate, pattern: str, wanted: str) -> None:
        self.crate, self._wanted = crate, wanted
        self._match = re.compile(pattern, re.ASCII).fullmatch

    def decode(self, data: Any) -> Any:
        if type(data) is str and (match := self._match(data)):
            try:
                return self._value(match)
            except (ValueError, OverflowError):
                pass  # datetime refused a part, such as the 30th of February.
        raise DecodeError.expected(
            self._wanted, data, "format" if type(data) is str else "type"
        )

    def _value(self, match: re.Match[str]) -> Any:
        return date(int(match["year"]), int(match["month"]), int(match["day"]))

    def _clock(self, match: re.Match[str]) -> tuple[time, dict[str, int]]:
        """Return the time of day, and what ``precise`` must add to it."""
        second = int(match["second"] or 0)
        nanos = int((match["fraction"] or "")[:9].ljust(9, "0"))
        is_leap = second == 60
        if is_leap and self.crate == "time":
            nanos = _BILLION - 1  # That crate takes the last moment before it.
        clock = time(
            int(match["hour"]), int(match["minute"]), second - is_leap, nanos // 1000
        )
        is_leap &= self.crate == "chrono"
        return clock, {"nanosecond": nanos % 1000, "is_leap_second": is_leap}

    def _clock_text(self, clock: datetime | time, original: object) -> str:
        """chrono writes 3, 6 or 9 decimals, and the others as few as are needed."""
        nanos = clock.microsecond * 1000 + getattr(original, "nanosecond", 0)
        decimals = f"{nanos:09}".rstrip("0")
        second = clock.second
        if self.crate == "chrono":
            decimals += "0" * (-len(decimals) % 3)
            second += getattr(original, "is_leap_second", False)
        return f"{clock.hour:02}:{clock.minute:02}:{second:02}{'.' if nanos else ''}{decimals}"

    def sort_key(self, value: Any) -> Any:
        return value, getattr(value, "nanosecond", 0)


class Date(_Temporal):
    def __init__(self, crate: Crate) -> None:
        super().__init__(crate, _DATES[crate], "a date such as 2024-02-29")

    def encode(self, value: Any) -> str:
        if not isinstance(value, date) or isinstance(value, datetime):
            raise EncodeError.expected("a date", value)
        return f'"{date.isoformat(value)}"'


class Time(_Temporal):
    """A time of day, with no offset."""

    def __init__(self, crate: Crate) -> None:
        pattern = _CHRONO_TIME if crate == "chrono" else _TIMES[crate]
        super().__init__(crate, pattern, "a time such as 12:30:00")

    def _value(self, match: re.Match[str]) -> Any:
        clock, extra = self._clock(match)
        return precise(clock, **extra)

    def encode(self, value: Any) -> str:
        if not isinstance(value, time) or value.tzinfo is not None:
            raise EncodeError.expected("a time with no time zone", value)
        return f'"{self._clock_text(value, value)}"'


class NaiveDateTime(_Temporal):
    """A date and a time of day, with no offset."""

    def __init__(self, crate: Crate) -> None:
        separator = "T" if crate == "chrono" else "[Tt ]"
        wanted = "a date and time such as 2024-02-29T12:30:00"
        super().__init__(crate, _DATES[crate] + separator + _TIMES[crate], wanted)

    def _value(self, match: re.Match[str]) -> Any:
        clock, extra = self._clock(match)
        return precise(datetime.combine(super()._value(match), clock), **extra)

    def encode(self, value: Any) -> str:
        if not isinstance(value, datetime) or value.tzinfo is not None:
            raise EncodeError.expected("a datetime with no time zone", value)
        return f'"{value.date().isoformat()}T{self._clock_text(value, value)}"'


class DateTime(_Temporal):
    """A moment in RFC 3339. It keeps its offset, unless ``utc`` moves it to UTC."""

    def __init__(self, crate: Crate, *, utc: bool = False) -> None:
        wanted = "a date and time such as 2024-02-29T12:30:00Z"
        pattern = f"{_DATES[crate]}[Tt ]{_TIMES[crate]}{_OFFSETS[crate]}"
        super().__init__(crate, pattern, wanted)
        self.utc = utc

    def _value(self, match: re.Match[str]) -> Any:
        clock, extra = self._clock(match)
        offset = timedelta(
            hours=int(match["hours"] or 0), minutes=int(match["minutes"] or 0)
        )
        zone = timezone(-offset if match["sign"] == "-" else offset)
        moment = datetime.combine(super()._value(match), clock, zone)
        if self.crate == "jiff" and moment >= _END_OF_JIFF:
            raise ValueError
        if self.crate == "time" and match["second"] == "60":
            # That crate takes a leap second only at the end of a month, in UTC.
            after = moment.astimezone(UTC) + timedelta(microseconds=1)
            if (after.day, after.time()) != (1, time()):
                raise ValueError
        return precise(moment.astimezone(UTC) if self.utc else moment, **extra)

    def encode(self, value: Any) -> str:
        if not isinstance(value, datetime):
            raise EncodeError.expected("a datetime", value)
        if value.utcoffset() is None:
            raise EncodeError("a naive datetime names no moment; give it a tzinfo")
        if self.crate == "jiff" and value >= _END_OF_JIFF:
            raise EncodeError(
                "a jiff::Timestamp ends at 9999-12-30T22:00:00.999999999Z"
            )
        try:
            # RFC 3339 has no seconds in an offset, so such a moment is written in UTC.
            is_moved = self.utc or (value.utcoffset() or timedelta()).seconds % 60
            moment = value.astimezone(UTC) if is_moved else value
        except OverflowError:
            raise EncodeError("in UTC this is outside the years 1 to 9999") from None
        offset = datetime.isoformat(moment)[-6:] if moment.utcoffset() else "Z"
        return (
            f'"{moment.date().isoformat()}T{self._clock_text(moment, value)}{offset}"'
        )


class Duration(Shape):
    """``std::time::Duration``, which is ``{"secs": 1, "nanos": 0}``, as a timedelta."""

    def __init__(self) -> None:
        fields = Field("secs", U64), Field("nanos", U32)
        self._parts = Struct(_DurationParts, *fields, deny_unknown_fields=True)

    def decode(self, data: Any) -> timedelta:
        parts = self._parts.decode(data)
        seconds, nanos = divmod(parts.secs * _BILLION + parts.nanos, _BILLION)
        if seconds > U64.high:
            raise DecodeError("the duration is too long", kind="range")
        held = min(seconds, _LONGEST_TIMEDELTA)
        value = timedelta(seconds=held, microseconds=nanos // 1000)
        return precise(value, nanoseconds=nanos % 1000, excess_seconds=seconds - held)

    def encode(self, value: Any) -> str:
        if not isinstance(value, timedelta) or value.days < 0:
            raise EncodeError.expected("a timedelta that is not negative", value)
        secs, nanos = self.sort_key(value)
        return self._parts.encode(_DurationParts(secs=secs, nanos=nanos))

    def sort_key(self, value: Any) -> Any:
        seconds = (
            value.days * 86_400 + value.seconds + getattr(value, "excess_seconds", 0)
        )
        return seconds, value.microseconds * 1000 + getattr(value, "nanoseconds", 0)


class _DurationParts:
    def __init__(self, secs: int, nanos: int) -> None:
        self.secs, self.nanos = secs, nanos
