"""The leaves of a reader, indexed so that a large union or enum is not searched in full."""

from __future__ import annotations

from typing import Any

from ... import ir
from ..leaves import Leaves, are_different_variants, finite_values, json_type_of_leaf


class LeafIndex:
    """The reader's leaves for one value. Each method returns them in decoding order."""

    def __init__(self, leaves: list[ir.Shape], writer: Leaves, reader: Leaves) -> None:
        self.all, self._writer, self._reader = leaves, writer, reader
        self._position = {theirs: n for n, theirs in enumerate(leaves)}
        self._by_value: dict[tuple[type, Any], list[ir.Shape]] = {}
        self._by_tag: dict[tuple[str | None, object], list[ir.Shape]] = {}
        self._of_type: dict[str, list[ir.Shape]] = {}
        self._not_enumerated: dict[str, list[ir.Shape]] = {}
        self._without_tag: dict[str | None, list[ir.Shape]] = {}
        for theirs in leaves:
            for value in finite_values(theirs) or ():
                self._by_value.setdefault((type(value), value), []).append(theirs)
            for tag in reader.selectors(theirs).items():
                self._by_tag.setdefault(tag, []).append(theirs)

    def of_type(self, json_type: str) -> list[ir.Shape]:
        """Return the leaves that can have a JSON type, which may be "any"."""
        if json_type not in self._of_type:
            self._of_type[json_type] = [
                theirs
                for theirs in self.all
                if json_type == "any" or json_type_of_leaf(theirs) in (json_type, "any")
            ]
        return self._of_type[json_type]

    def not_enumerated(self, json_type: str) -> list[ir.Shape]:
        """Return the leaves of a JSON type that are not just a list of values."""
        if json_type not in self._not_enumerated:
            leaves = self.of_type(json_type)
            self._not_enumerated[json_type] = [
                o for o in leaves if finite_values(o) is None
            ]
        return self._not_enumerated[json_type]

    def enumerating(self, value: Any) -> list[ir.Shape]:
        """Return the leaves that are a list of values, and have this one."""
        return self._by_value.get((type(value), value), [])

    def candidates(self, leaf: ir.Shape) -> list[ir.Shape]:
        """Return the leaves that a writer's leaf does not rule out by type, value or tag."""
        json_type = json_type_of_leaf(leaf)
        if (values := finite_values(leaf)) is not None:
            found = [
                *self.not_enumerated(json_type),
                *(o for v in values for o in self.enumerating(v)),
            ]
        elif tags := self._writer.selectors(leaf):
            lists = [
                (self._by_tag.get(t, []), self._objects_without_tag(t[0]))
                for t in tags.items()
            ]
            tagged, untagged = min(lists, key=lambda pair: sum(map(len, pair)))
            found = [
                theirs
                for theirs in (*tagged, *untagged)
                if not are_different_variants(tags, self._reader.selectors(theirs))
            ]
        else:
            return self.of_type(json_type)
        return sorted(set(found), key=self._position.__getitem__)

    def _objects_without_tag(self, key: str | None) -> list[ir.Shape]:
        if key not in self._without_tag:
            self._without_tag[key] = [
                o
                for o in self.of_type("object")
                if key not in self._reader.selectors(o)
            ]
        return self._without_tag[key]
