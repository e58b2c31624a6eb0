"""Times and durations that keep what Python's own classes have no room for.

Rust counts nanoseconds, and Python microseconds. A value with more than that decodes to
one of these subclasses, so it is written back whole. Arithmetic drops the extra part.
"""

from __future__ import annotations

import operator
from datetime import datetime, time, timedelta
from typing import Any, TypeVar

T = TypeVar("T", datetime, time, timedelta)
_CLASSES = (datetime, time, timedelta)


def _position(value: Any) -> tuple[Any, ...]:
    """Return the parts of a value as plain objects, from the largest to the smallest."""
    if isinstance(value, timedelta):
        seconds = value.seconds + getattr(value, "excess_seconds", 0)
        nanoseconds = getattr(value, "nanoseconds", 0)
        return value.days * 86_400 + seconds, value.microseconds, nanoseconds
    clock = time(
        value.hour, value.minute, value.second, 0, value.tzinfo, fold=value.fold
    )
    whole = datetime.combine(value, clock) if isinstance(value, datetime) else clock
    is_leap_second = getattr(value, "is_leap_second", False)
    return whole, is_leap_second, value.microsecond, getattr(value, "nanosecond", 0)


class _Precise:
    """Makes the instance's own attributes count in comparing, copying and pickling."""

    def _compare(self, name: str, other: object) -> Any:
        if not any(isinstance(self, c) and isinstance(other, c) for c in _CLASSES):
            return getattr(super(), name)(other)
        return getattr(operator, name)(_position(self), _position(other))

    def __eq__(self, other: object) -> Any:
        return self._compare("__eq__", other)

    def __ne__(self, other: object) -> Any:
        return self._compare("__ne__", other)

    def __lt__(self, other: Any) -> Any:
        return self._compare("__lt__", other)

    def __le__(self, other: Any) -> Any:
        return self._compare("__le__", other)

    def __gt__(self, other: Any) -> Any:
        return self._compare("__gt__", other)

    def __ge__(self, other: Any) -> Any:
        return self._compare("__ge__", other)

    def __hash__(self) -> int:
        return super().__hash__()

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return *super().__reduce_ex__(protocol)[:2], vars(self)

    def __repr__(self) -> str:
        extra = "".join(f", {name}={value}" for name, value in vars(self).items())
        return f"{super().__repr__()[:-1]}{extra})"


class PreciseDatetime(_Precise, datetime):
    nanosecond = 0
    """The nanoseconds past ``microsecond``, from 0 to 999."""
    is_leap_second = False
    """Whether the second is really 60, although ``second`` says 59."""


class PreciseTime(_Precise, time):
    nanosecond = 0
    is_leap_second = False


class PreciseTimedelta(_Precise, timedelta):
    nanoseconds = 0
    """The nanoseconds past ``microseconds``, from 0 to 999."""
    excess_seconds = 0
    """The seconds past the 2.7 million years that a timedelta can hold."""


def precise(value: T, **extra: int) -> T:
    """Return ``value`` with extra attributes, or ``value`` itself if they are all zero."""
    extra = {name: amount for name, amount in extra.items() if amount}
    if not extra:
        return value
    made: Any
    if isinstance(value, datetime):
        made = PreciseDatetime.combine(value.date(), value.timetz())
    elif isinstance(value, time):
        made = PreciseTime(value.hour, value.minute, value.second, value.microsecond)
    else:
        made = PreciseTimedelta(value.days, value.seconds, value.microseconds)
    vars(made).update(extra)
    result: T = made
    return result
