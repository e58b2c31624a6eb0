"""Whether a reader's map takes the keys that a writer's can have."""

from __future__ import annotations

from collections.abc import Mapping

from ... import ir
from ...runtime import DecodeError
from ...samples.values import UNKNOWN_KEY, Values
from ...table import Codecs
from ..wording import choices


class MapKeys:
    """Compares the keys of maps. ``pairs`` maps the writer's type names to the reader's."""

    def __init__(
        self, values: Values, reader: ir.Catalog, pairs: Mapping[str, str]
    ) -> None:
        self._values, self._pairs, self.reader = values, pairs, reader
        self._writer, self._reader = Codecs(values.catalog), Codecs(reader)

    def writer_can_have(self, ours: ir.Map, key: str) -> bool:
        if not key.startswith(ours.prefix):
            return False
        keys = self.enum_keys(ours)
        return _takes(self._writer, ours, key) if keys is None else key in keys

    def reader_takes(self, theirs: ir.Map, key: str) -> bool:
        return _takes(self._reader, theirs, key)

    def become_hand_written(self, ours: ir.Map, theirs: ir.Map) -> bool:
        own = self._writer.catalog.follow(ours.key).custom(ir.HandWritten)
        return not own and bool(self.reader.follow(theirs.key).custom(ir.HandWritten))

    def enum_keys(self, ours: ir.Map) -> list[str] | None:
        """Return every key of one of the writer's maps, if they are those of an enum."""
        key = self._writer.catalog.resolve(ours.key)
        if isinstance(key, ir.UnitEnum) and not key.is_open:
            return list(map(str, key.values))
        return None

    def refused(self, ours: ir.Map, theirs: ir.Map) -> str | None:
        """Return a key of the writer's map that the reader's refuses, if there is one."""
        if isinstance(ours.key, ir.Ref) and isinstance(theirs.key, ir.Ref):
            if self._pairs.get(ours.key.name) == theirs.key.name:
                return None  # A named type that both have is compared on its own.
        key = self._writer.catalog.resolve(ours.key)
        if isinstance(key, ir.Int):
            candidates = [str(key.low), str(key.high)]
            candidates += ["0"] if key.low < 0 < key.high else []
        elif isinstance(key, ir.UnitEnum):
            candidates = list(map(str, key.values))
            if key.is_open:
                candidates.append(UNKNOWN_KEY)
        else:
            count = len(key.values) if isinstance(key, ir.Literal) else 4
            candidates = self._values.keys(ours, [UNKNOWN_KEY] * count)
        return next((k for k in candidates if not self.reader_takes(theirs, k)), None)

    def describe(self, theirs: ir.Map) -> str:
        """Return the keys that one of the reader's maps takes, in words."""
        key = self._reader.catalog.resolve(theirs.key)
        if isinstance(key, ir.Int):
            return f"integer keys from {key.low} to {key.high}"
        if isinstance(key, ir.Constant):
            return f"the keys {choices(key.values)}"
        return f"keys that parse as {key.rust if isinstance(key, ir.LibraryType) else 'its type'}"


def _takes(codecs: Codecs, shape: ir.Map, key: str) -> bool:
    try:
        codecs.decode(ir.Map(shape.key, ir.Null()), "", {key: None})
    except DecodeError:
        return False
    return True
