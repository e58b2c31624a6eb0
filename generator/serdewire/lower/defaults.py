"""Checking a schema's ``default`` with the decoder that will later fill it in."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from .. import ir
from ..common.limits import DEFAULT_VALUES
from ..errors import SerdewireError
from ..runtime import DecodeError, wire
from ..table.codecs import Codecs, StandIn
from ..table.describe import Describer

ZEROS: dict[type, Any] = {
    **{ir.Bool: False, ir.Int: 0, ir.Float: 0.0, ir.Str: "", ir.List: [], ir.Map: {}},
    **{ir.Option: None, ir.Json: None, ir.Null: None},
}
"""The JSON of Rust's ``Default::default()``, for the shapes where it is known."""


@dataclass(frozen=True)
class Default:
    """A default as JSON, and as the value that it decodes to."""

    json: Any
    value: Any


class _UnsettledField(wire.Field):
    """A field whose presence is worked out only when an input lacks its key."""

    def __init__(self, draft: wire.Field, fill: Callable[[], Any]) -> None:
        super().__init__(
            draft.key, draft.shape, missing="default", aliases=draft.aliases
        )
        self.name, self._fill = draft.name, fill

    def fill(self) -> Any:
        return self._fill()


class Defaults(Describer):
    """Decodes defaults while fields are still being settled.

    A default may leave out keys that have defaults of their own, so the decoder calls
    ``fill`` for the value of a missing key. That raises DecodeError if there is none.
    """

    def __init__(self, draft: ir.Catalog, fill: Callable[[ir.Field, str], Any]) -> None:
        super().__init__(draft)
        self._codecs, self._fill = Codecs(draft, self), fill

    def field(self, field: ir.Field, owner: str) -> Any:
        draft = self._codecs.build(super().field(field, owner))
        return _UnsettledField(draft, lambda: self._fill(field, owner))

    def checked(self, field: ir.Field, owner: str, given: Any) -> Default | None:
        """Return a field's default, or None if it is not a value of the field's type."""
        for data in (given, _with_integers(given)):
            with suppress(DecodeError):
                value = self._codecs.decode(field.shape, owner, data)
                if _is_too_large(value):
                    message = (
                        "with the defaults inside it, this default has over "
                        f"{DEFAULT_VALUES} values, the limit; drop it"
                    )
                    raise SerdewireError(field.place, message)
                return Default(data, value)
        return None


def _with_integers(data: Any) -> Any:
    """Write ``3.0`` as ``3``, which it equals in a schema, though not to serde."""
    if isinstance(data, dict):
        return {key: _with_integers(item) for key, item in data.items()}
    if isinstance(data, list):
        return [_with_integers(item) for item in data]
    return int(data) if isinstance(data, float) and data.is_integer() else data


def _is_too_large(value: Any) -> bool:
    """Count the values inside a default. One that stands in two places counts twice."""
    parts = [value]
    for part in parts:
        if len(parts) > DEFAULT_VALUES:
            return True
        part = vars(part) if isinstance(part, StandIn) else part
        if isinstance(part, dict | list | tuple | set):
            parts += part.values() if isinstance(part, dict) else part
    return False
