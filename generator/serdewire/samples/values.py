"""Values of a shape: the smallest, a full one, and random ones.

They meet every rule that concerns one value alone. Conditions between values are
left to ``repair``.
"""

from __future__ import annotations

from random import Random
from typing import Any

from .. import ir
from . import library_types, numbers, strings
from .sizes import Sizes
from .walks import UNKNOWN_VALUE as UNKNOWN_VALUE
from .walks import Full, Randomized, Smallest, Structs

UNKNOWN_KEY = "zz-unknown"

_FULL_LEVELS = 3
_WRITTEN = ir.Only("written")


def known_keys(catalog: ir.Catalog, shape: ir.Map) -> list[str]:
    """Return the keys that Rust is known to read, if hand-written code reads them."""
    rule, key = catalog.follow(shape.key).custom(ir.HandWritten), catalog.resolve(
        shape.key
    )
    if rule is None or rule.is_from_str:
        return []
    examples = key.examples if isinstance(key, ir.Str) else ()
    return [str(known) for known in rule.known or examples]


class Values:
    """Every method needs a shape for which ``sizes.has_value``."""

    def __init__(self, catalog: ir.Catalog) -> None:
        self.catalog = catalog
        self.sizes = Sizes(catalog)
        self._smallest: dict[ir.Shape, Any] = {}
        self._full: dict[tuple[ir.Shape, str, int], Any] = {}
        self._full_scalars: dict[str, dict[ir.Shape, Any]] = {}
        self._full_structs: dict[tuple[str, int], Structs] = {}

    def smallest(self, shape: ir.Shape) -> Any:
        if shape not in self._smallest:
            target = self.catalog.follow(shape)
            if target not in self._smallest:
                self._smallest[target] = Smallest(self).build(target)
            self._smallest[shape] = self._smallest[target]
        return self._smallest[shape]

    def full(
        self, shape: ir.Shape, text: str = "text", levels: int = _FULL_LEVELS
    ) -> Any:
        """Return a value with all that is optional, for some levels of nesting."""
        key = self.catalog.follow(shape), text, levels
        if key not in self._full:
            scalars = self._full_scalars.setdefault(text, {})
            structs = self._full_structs.setdefault((text, levels), {})
            self._full[key] = Full(self, text, levels, scalars, structs).build(key[0])
        return self._full[key]

    def random(self, shape: ir.Shape, rng: Random) -> Any:
        return Randomized(self, rng).build(shape)

    def options(self, shape: ir.Enum) -> list[ir.Shape]:
        """Return the variants that have values. Those that Rust can read are preferred."""
        has_value = self.sizes.has_value
        leaves = filter(has_value, shape.leaves(only_readable=True))
        readable = [leaf for leaf in leaves if _WRITTEN not in leaf.custom_rules]
        return readable or list(filter(has_value, shape.leaves()))

    def keys(
        self, shape: ir.Map, wishes: list[str], rng: Random | None = None
    ) -> list[str]:
        """Return a key for each wish, as far as the map allows distinct ones."""
        key = self.catalog.resolve(shape.key)
        if known := known_keys(self.catalog, shape):
            found = known[: len(wishes)]
        elif isinstance(key, ir.Int):
            spelled = [
                int(w) if w.isdecimal() else len(w) + n for n, w in enumerate(wishes)
            ]
            found = [str(numbers.integer_near(key, number)) for number in spelled]
        elif isinstance(key, ir.Constant):
            values = list(key.values) if not shape.has_typed_keys else key.values[::-1]
            found = [str(value) for value in values[: len(wishes)]]
        elif isinstance(key, ir.LibraryType):
            found = library_types.valid(key)[::-1][: len(wishes)]
        else:
            key = self.catalog.follow(shape.key)
            found = [strings.like(key, wish, rng) for wish in wishes]
        return list(dict.fromkeys(found))
