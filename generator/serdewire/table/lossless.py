"""What the setting ``lossless`` changes in the description of a shape."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any

from .. import ir
from ..schemas import regex
from .expressions import Call, Word

_TIMES = ("DateTime", "NaiveDateTime", "Time", "Duration")


class Lossless:
    """``describe`` gives the description of an inner shape, given its owner's name."""

    def __init__(
        self, catalog: ir.Catalog, describe: Callable[[ir.Shape, str], Any]
    ) -> None:
        self._catalog, self._describe = catalog, describe

    def of(self, shape: ir.Shape, description: Any, owner: str) -> Any:
        """Return what takes the place of serde's shape, where that would lose or refuse."""
        match shape:
            case ir.Json() if shape.excluded:
                return Call("OtherJson", *shape.excluded)
            case ir.Json():
                return Word("EXACT_JSON")
            case ir.Float():
                return Word("NUMBER")
            case ir.Int():
                return Call("Whole", description)
            case ir.Constant() if int in map(type, shape.values):
                return Call("Whole", description)
            case ir.Map(matching=(pattern, typed)):
                value = self._describe(shape.value, owner)
                source = regex.translate(pattern)["re"]
                return Call("PatternMap", value, source, self._describe(typed, owner))
            case ir.Struct() if keys := [
                f.key for f in shape.fields if f.presence.is_conditional
            ]:
                arguments, options = description.arguments, description.options
                return Call(
                    "ConditionalStruct", *arguments, **options, conditional=keys
                )
        return self._with_library_types(shape, description, owner)

    def _with_library_types(self, shape: ir.Shape, description: Any, owner: str) -> Any:
        """Return what keeps apart the inputs that a library type would make one value."""
        match shape:
            case ir.LibraryType() if self._catalog.rich_types:
                if shape.type.kind == "Decimal":
                    return Call("ExactDecimal")
                is_time = shape.type.kind in _TIMES
                return Call("ExactTime", description) if is_time else description
            case ir.Map() if self.holds_library_type(shape.key):
                options = {
                    **description.options,
                    "key": self._describe(shape.key, owner),
                }
                return Call("DistinctMap", *description.arguments, **options)
            case ir.List() if shape.set_order and self.holds_library_type(shape.item):
                name = "DistinctPairs" if shape.is_map else "DistinctSet"
                return Call(name, *description.arguments, **description.options)
        return description

    @cached_property
    def _library_type_users(self) -> set[str]:
        holders = {
            name
            for name, declaration in self._catalog.declarations.items()
            if any(isinstance(s, ir.LibraryType) for s in declaration.shape.walk())
        }
        return set(self._catalog.users_of(holders))

    def holds_library_type(self, shape: ir.Shape) -> bool:
        return any(
            isinstance(part, ir.LibraryType)
            or (isinstance(part, ir.Ref) and part.name in self._library_type_users)
            for part in shape.walk()
        )
