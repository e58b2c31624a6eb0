"""The setting ``mixins``: which generated classes inherit which of the user's."""

from __future__ import annotations

import keyword
from collections import defaultdict
from collections.abc import Mapping

from .. import ir
from ..common import graph
from ..errors import SerdewireError, suggest
from .formatting import formatted
from .lines import Line


class Mixins:
    """Checks the setting, and writes the imports and the headers of classes.

    A union has no class of its own, so each of its variants inherits its mixin.
    ``file`` is where the setting stands, for messages.
    """

    def __init__(
        self, catalog: ir.Catalog, setting: Mapping[str, str], file: str = ""
    ) -> None:
        self._catalog, self._file = catalog, file
        self._aliases: dict[str, str] = {}
        self._of: dict[str, dict[str, None]] = defaultdict(dict)
        # A class's own mixin comes before a union's, and so may override its methods.
        for name in sorted(setting, key=lambda name: (not self._is_class(name), name)):
            self._add_alias(name, setting[name])
            for cls in self._classes(name):
                self._of[cls][setting[name]] = None

    def _error(self, name: str, problem: str) -> SerdewireError:
        return SerdewireError(self._file, f"mixins.{name} {problem}")

    def _add_alias(self, name: str, reference: str) -> None:
        module, _, cls = reference.partition(":")
        parts = [*module.split("."), cls]
        if not all(p.isidentifier() and not keyword.iskeyword(p) for p in parts):
            wanted = 'must be "module:Class", such as "my_app.methods:TicketMethods"'
            raise self._error(name, f"{wanted}, not {reference!r}")
        alias = f"_mixin_{cls}"
        while alias in self._aliases.values():
            alias += "_"
        self._aliases.setdefault(reference, alias)

    def _is_class(self, name: str) -> bool:
        if (declaration := self._catalog.declarations.get(name)) is None:
            return False
        is_enum = isinstance(declaration.shape.plain, ir.UnitEnum)
        return declaration.is_class or is_enum or name in self._catalog.constants.of

    def _classes(self, name: str) -> list[str]:
        """Return the classes of a type's values."""
        catalog = self._catalog
        if name not in catalog.declarations:
            raise self._error(
                name, f"is no type; {suggest(name, catalog.declarations)}"
            )

        def is_class(shape: ir.Shape) -> bool:
            return isinstance(shape, ir.Ref) and self._is_class(shape.name)

        def options(shape: ir.Shape) -> tuple[ir.Shape, ...]:
            return () if is_class(shape) else catalog.options(shape)

        start: list[ir.Shape] = [ir.Ref(name)]
        leaves = [s for s in graph.reachable(start, options) if not options(s)]
        if not all(map(is_class, leaves)):
            problem = "has values of no generated class, which cannot inherit a mixin"
            raise self._error(name, f"{problem}; name a struct, an enum or a variant")
        return [shape.name for shape in leaves if isinstance(shape, ir.Ref)]

    def imports(self) -> list[Line]:
        lines = []
        for reference, alias in sorted(self._aliases.items()):
            module, _, cls = reference.partition(":")
            code = f'with _runtime.importing_mixin("{reference}"):\n'
            code += f"    from {module} import {cls} as {alias}"
            lines.append(Line(formatted(code)))
        return lines

    def header(self, name: str, bases: str) -> str:
        """Return a class's first lines. ``bases`` are those that it has without mixins."""
        own = list(self._of.get(name, ()))
        if instance := self._catalog.generics.instances.get(name):
            own = [r for r in own if r not in self._of.get(instance.generic, ())]
        checks = [f'@_runtime.checked_mixin({self._aliases[r]}, "{r}")\n' for r in own]
        parents = [*(self._aliases[reference] for reference in own), bases]
        return f"{''.join(checks)}class {name}({', '.join(parents)}):"
