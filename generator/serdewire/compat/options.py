"""The leaves of a reader, indexed so that a large union or enum is not searched in full."""

from __future__ import annotations

from typing import Any

from .. import ir
from .leaves import Leaves, are_other_variants, finite_values, json_type_of_leaf


class Options:
    """Every list that a method returns is in decoding order."""

    def __init__(self, options: list[ir.Shape], writer: Leaves, reader: Leaves) -> None:
        self.all, self._writer, self._reader = options, writer, reader
        self._position = {option: n for n, option in enumerate(options)}
        self._by_value: dict[tuple[type, Any], list[ir.Shape]] = {}
        self._by_tag: dict[tuple[str | None, object], list[ir.Shape]] = {}
        self._of_type: dict[str, list[ir.Shape]] = {}
        self._open: dict[str, list[ir.Shape]] = {}
        self._without_tag: dict[str | None, list[ir.Shape]] = {}
        for option in options:
            for value in finite_values(option) or ():
                self._by_value.setdefault((type(value), value), []).append(option)
            for tag in reader.selectors(option).items():
                self._by_tag.setdefault(tag, []).append(option)

    def of_type(self, kind: str) -> list[ir.Shape]:
        """Return the options that can have a JSON type, which may be "any"."""
        if kind not in self._of_type:
            self._of_type[kind] = [
                option
                for option in self.all
                if kind == "any" or json_type_of_leaf(option) in (kind, "any")
            ]
        return self._of_type[kind]

    def open(self, kind: str) -> list[ir.Shape]:
        """Return the options of a JSON type that are not just a list of values."""
        if kind not in self._open:
            options = self.of_type(kind)
            self._open[kind] = [o for o in options if finite_values(o) is None]
        return self._open[kind]

    def listing(self, value: Any) -> list[ir.Shape]:
        """Return the options that are a list of values, and have this one."""
        return self._by_value.get((type(value), value), [])

    def candidates(self, leaf: ir.Shape) -> list[ir.Shape]:
        """Return the options that a writer's leaf does not rule out by type, value or tag."""
        kind = json_type_of_leaf(leaf)
        if (values := finite_values(leaf)) is not None:
            found = [*self.open(kind), *(o for v in values for o in self.listing(v))]
        elif tags := self._writer.selectors(leaf):
            lists = [
                (self._by_tag.get(t, []), self._lacking(t[0])) for t in tags.items()
            ]
            tagged, untagged = min(lists, key=lambda pair: sum(map(len, pair)))
            found = [
                option
                for option in (*tagged, *untagged)
                if not are_other_variants(tags, self._reader.selectors(option))
            ]
        else:
            return self.of_type(kind)
        return sorted(set(found), key=self._position.__getitem__)

    def _lacking(self, key: str | None) -> list[ir.Shape]:
        if key not in self._without_tag:
            self._without_tag[key] = [
                o
                for o in self.of_type("object")
                if key not in self._reader.selectors(o)
            ]
        return self._without_tag[key]
