"""Which fields and variants the inputs exercised."""

from __future__ import annotations

from collections.abc import Hashable, Iterable

from ... import ir
from ...common import graph
from ...runtime.cases import Case
from ...samples import trees
from ...samples.sites import Sites

_MOST_INPUTS_WITHOUT_PROGRESS = 2000


class Coverage:
    """Records which fields and variants the inputs had.

    To save time, it stops looking at a type once many inputs in a row add nothing.
    """

    def __init__(self, catalog: ir.Catalog, sites: Sites) -> None:
        self._catalog, self._sites = catalog, sites
        self._seen: set[tuple[str, object]] = set()
        self._inputs_without_progress: dict[str, int] = {}

    def add(self, case: Case) -> None:
        if (
            self._inputs_without_progress.get(case.type, 0)
            > _MOST_INPUTS_WITHOUT_PROGRESS
        ):
            return
        before, shape = len(self._seen), self._catalog[case.type].shape
        for site in self._sites.of(shape, trees.read(case.input)):
            if site.owner and site.field:
                self._seen.add((site.owner.name, site.field.key))
            if isinstance(site.shape, ir.UnitEnum) and isinstance(site.value, Hashable):
                self._seen.add((site.shape.name, site.value))
            if isinstance(site.shape, ir.Map) and isinstance(site.value, dict):
                if isinstance(
                    enum := self._catalog.resolve(site.shape.key), ir.UnitEnum
                ):
                    self._seen.update((enum.name, key) for key in site.value)
            if isinstance(site.shape, ir.Record | ir.UnitVariant | ir.UnitEnum):
                self._seen.add((site.shape.name, None))
        counts = self._inputs_without_progress
        has_progress = len(self._seen) > before
        counts[case.type] = 0 if has_progress else counts.get(case.type, 0) + 1

    def hand_written(self, names: Iterable[str]) -> dict[str, list[str]]:
        """Return the hand-written fields and types within some, by what is known of them.

        That is "from_str" for a parsed string, "untyped" for any JSON, and else "typed".
        """
        found: dict[str, list[str]] = {"from_str": [], "typed": [], "untyped": []}
        for name in sorted(graph.reachable(names, self._catalog.uses)):
            declaration = self._catalog[name]
            parts = {f"{name}.{field.key}": field.shape for field in declaration.fields}
            if not parts or declaration.shape.custom(ir.HandWritten):
                parts = {name: declaration.shape}
            for part, whole in parts.items():
                shapes = [*whole.walk()]
                shapes += [s.key for s in shapes if isinstance(s, ir.Map)]
                if kind := next(filter(None, map(self._kind, shapes)), None):
                    found[kind].append(part)
        return found

    def _kind(self, shape: ir.Shape) -> str:
        if (rule := shape.custom(ir.HandWritten)) is None:
            return ""
        if rule.is_from_str:
            return "from_str"
        if any(map(self._catalog.generics.is_open, shape.walk())):
            return "typed"  # A parameter takes any JSON only until it has an argument.
        options = self._sites.alternatives(shape)
        return "untyped" if any(isinstance(o, ir.Json) for o in options) else "typed"

    def of(self, names: Iterable[str]) -> tuple[dict[str, bool], dict[str, bool]]:
        """Return each field and each variant of some types, and whether it was seen."""
        fields, variants = {}, {}
        for name in sorted(graph.reachable(names, self._catalog.uses)):
            shape = self._catalog[name].shape.plain
            for field in self._catalog[name].fields:
                fields[f"{name}.{field.key}"] = (name, field.key) in self._seen
            for value in shape.values if isinstance(shape, ir.UnitEnum) else ():
                variants[f"{name}.{value}"] = (name, value) in self._seen
            for leaf in shape.leaves() if isinstance(shape, ir.Enum) else ():
                if isinstance(
                    cls := self._catalog.resolve(leaf), ir.Record | ir.UnitVariant
                ):
                    variants[cls.name] = (cls.name, None) in self._seen
        return fields, variants
