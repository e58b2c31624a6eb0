"""The description of an enum whose variants hold data, which says how one is chosen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import Any, assert_never

from .. import ir
from ..common import graph
from .expressions import Call
from .guards import Guards
from .lossless import Lossless


class Enums:
    """``describe`` gives the description of an inner shape, given its owner's name."""

    def __init__(
        self,
        catalog: ir.Catalog,
        describe: Callable[[ir.Shape, str], Any],
        lossless: Lossless,
    ) -> None:
        self._catalog, self._describe, self._lossless = catalog, describe, lossless
        self._guards = Guards(catalog)

    def _variant(self, variant: ir.Variant, owner: str) -> Any:
        description, shape = self._describe(variant.shape, owner), variant.shape.plain
        refuses_itself = (
            isinstance(shape, ir.Ref) and shape.name in self._catalog.unreadable
        )
        if variant.skip_deserializing and not refuses_itself:
            return Call("SkipDeserializing", description)
        return description

    def of(self, enum: ir.Enum, owner: str) -> Call:
        def by_name(*, units: bool) -> dict[Any, Any]:
            return {
                variant.key: self._variant(variant, owner)
                for variant in enum.variants
                if variant.is_unit == units
            }

        aliases = {alias: v.key for v in enum.variants for alias in enum.aliases_of(v)}
        further = {"aliases": aliases or None, "other": enum.other}
        match enum.tagging:
            case ir.External():
                units, others = by_name(units=True), by_name(units=False)
                return Call("ExternallyTagged", owner, units, others, **further)
            case ir.Internal() | ir.Adjacent():
                return Call("Tagged", owner, enum.tag, by_name(units=False), **further)
            case ir.Untagged():
                return self._untagged(enum, enum.tagging, owner)
        assert_never(enum.tagging)

    def _untagged(self, enum: ir.Enum, tagging: ir.Untagged, owner: str) -> Call:
        variants = [self._variant(variant, owner) for variant in enum.variants]
        fullest = self._catalog.lossless
        is_strict = fullest or tagging.is_exclusive
        guard_of = self._guards.of if is_strict else self._guards.of_write_only_keys
        guards = [guard_of(child) for child in enum.children()]
        if tagging.keeps_most and not fullest and self._may_share_keys(enum):
            return Call(
                "LeastLoss", owner, *variants, guards=guards if any(guards) else None
            )
        if not fullest and not any(guards[:-1]):
            return Call("Untagged", owner, *variants)
        is_rich = (
            fullest
            and self._catalog.rich_types
            and self._lossless.holds_library_type(enum)
        )
        return Call(
            "ExactVariant" if is_rich else "BestVariant",
            owner,
            *variants,
            guards=guards if any(guards) else None,
            fullest=fullest or None,
        )

    def _may_share_keys(self, enum: ir.Enum) -> bool:
        """Tell whether two variants may read one object, or one array."""
        counts: Counter[str] = Counter()
        for child in enum.children():
            options = graph.reachable([child], self._catalog.options)
            counts.update({kind for option in options for kind in _containers(option)})
        return any(count > 1 for count in counts.values())


def _containers(shape: ir.Shape) -> list[str]:
    """Return the kinds of container that a shape's own values may be."""
    kind = shape.type.kind if isinstance(shape, ir.LibraryType) else None
    if isinstance(shape, ir.Json) or kind == "RawValue":
        return ["object", "array"]
    if isinstance(shape, ir.Record | ir.Map) or kind == "Duration":
        return ["object"]
    return ["array"] if isinstance(shape, ir.List | ir.Tuple) else []
