"""Shapes as type annotations."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace

from .. import ir
from . import literals

# Python's compiler recurses once for each ``|``.
_LONGEST_CHAIN = 100


@dataclass(frozen=True)
class Hints:
    """``hidden`` are names that a class's own fields hide; ``later`` need quoting."""

    catalog: ir.Catalog
    hidden: Collection[str] = ()
    later: Collection[str] = ()

    def of(self, shape: ir.Shape) -> str:
        return self._union(self._options(shape))

    def of_field(self, field: ir.Field) -> str:
        if field.is_tag:
            return f"typing.ClassVar[{self.of(field.shape)}]"
        return self.of(
            ir.Option(field.shape) if field.missing == "none" else field.shape
        )

    def _union(self, options: list[str]) -> str:
        options = sorted(dict.fromkeys(options), key=lambda option: option == "None")
        if len(options) > _LONGEST_CHAIN:
            return f"typing.Union[{', '.join(options)}]"
        return " | ".join(options)

    def _options(self, shape: ir.Shape) -> list[str]:
        match shape:
            case ir.Option():
                none = [] if self.catalog.takes_null(shape.inner) else ["None"]
                return self._options(shape.inner) + none
            case ir.Choice():
                return [hint for leaf in shape.leaves() for hint in self._options(leaf)]
        return [self._single(shape)]

    def _single(self, shape: ir.Shape) -> str:
        match shape:
            case ir.Ref():
                is_null = isinstance(self.catalog.resolve(shape), ir.Null)
                return "None" if is_null else shape.name
            case ir.Constant():
                return f"typing.Literal{literals.value(list(shape.values))}"
            case ir.List():
                return f"{self._builtin('list')}[{self._inner(shape.item)}]"
            case ir.Tuple():
                items = ", ".join(map(self._inner, shape.items)) or "()"
                return f"{self._builtin('tuple')}[{items}]"
            case ir.Map():
                key = self._builtin("int" if isinstance(shape.key, ir.Int) else "str")
                return f"{self._builtin('dict')}[{key}, {self._inner(shape.value)}]"
        scalars = {ir.Bool: "bool", ir.Int: "int", ir.Float: "float", ir.Str: "str"}
        return self._builtin({**scalars, ir.Null: "None", ir.Json: "Json"}[type(shape)])

    def _inner(self, shape: ir.Shape) -> str:
        if any(isinstance(s, ir.Ref) and s.name in self.later for s in shape.walk()):
            return literals.string(replace(self, later=()).of(shape))
        return self.of(shape)

    def _builtin(self, name: str) -> str:
        return f"builtins.{name}" if name in self.hidden else name
