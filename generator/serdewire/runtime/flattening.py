"""``#[serde(flatten)]`` on an ``Option`` of a struct, or on a map that is not last."""

from __future__ import annotations

from typing import Any

from .base import quote
from .containers import Option
from .errors import DecodeError, EncodeError
from .fields import UNSET, Field


class FlattenedOption:
    """Fields of a struct that are there together or not at all.

    Each has an attribute of its own. Where the Option is None, all of those are None.
    """

    def __init__(self, *fields: Field) -> None:
        self.fields = fields
        self._when_none = {
            field.name: UNSET if field.missing == "unset" else None
            for field in fields
            if field.name
        }

    def decode(self, data: dict[str, Any]) -> dict[str, Any]:
        """Return the attributes. As in serde, any fault makes the whole Option None."""
        try:
            values = {
                f.name: f.shape.decode(data.get(f.key)) if f.key in data else f.fill()
                for f in self.fields
            }
        except DecodeError:
            return self._when_none
        return {name: values[name] for name in self._when_none}

    def encode(self, holder: Any) -> str:
        """Return the members' text, which is empty where the Option is None."""
        values = {name: getattr(holder, name, None) for name in self._when_none}
        # With no required field, serde reads every object as Some.
        if values == self._when_none and any(map(_needs_value, self.fields)):
            return ""
        members = []
        for field in self.fields:
            value = values[field.name or ""]
            if value is None and field.missing == "default":
                value = None if _is_option(field) else field.fill()
            try:
                if text := field.encode(value):
                    members.append(f"{quote(field.key)}:{text}")
            except EncodeError as error:
                raise error.within(field.key) from None
        return ",".join(members)


def _is_option(field: Field) -> bool:
    return isinstance(field.shape.resolved(), Option)


def _needs_value(field: Field) -> bool:
    """A write-only field may be absent when it is read, but not when it is written."""
    is_write_only = (field.missing, field.skip) == ("none", "never")
    return field.missing == "refuse" or (is_write_only and not _is_option(field))


class FlattenedMap:
    """Marks where a struct writes its ``extra``, if that is not after all its fields."""
