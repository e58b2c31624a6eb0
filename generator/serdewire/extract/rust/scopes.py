"""What a path means in a module, by the definitions and imports of the crate's source.

rustdoc resolves nearly all paths for us. This is for the rest: those in strings, those
in code that rustdoc is not shown, and those that could be in two versions of a crate.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from ...common import graph

RustPath: TypeAlias = tuple[str, ...]

STANDARD_CRATES = ("std", "core", "alloc")
_PRELUDE = ("Box", "Option", "Result", "String", "Vec")


@dataclass
class Scope:
    """The names in one module. Imports and globs have their paths as they are written."""

    definitions: set[str] = field(default_factory=set)
    imports: dict[str, RustPath] = field(default_factory=dict)
    globs: list[RustPath] = field(default_factory=list)


class Meaning(NamedTuple):
    """A path from the top of a package. In another package, it may be a re-export."""

    package: str
    path: RustPath

    def child(self, name: str) -> Meaning:
        return Meaning(self.package, (*self.path, name))


class Scopes:
    """The modules of the crate at ``top``, and the ``crates`` that it can name."""

    def __init__(
        self,
        top: Meaning,
        modules: Mapping[RustPath, Scope],
        crates: Mapping[str, Meaning],
    ) -> None:
        self._top = top
        self._modules = {Meaning(top.package, p): s for p, s in modules.items()}
        self._crates = {**{n: Meaning("", (n,)) for n in STANDARD_CRATES}, **crates}
        self._globs: dict[Meaning, list[Meaning]] = {}
        self._following: set[tuple[Meaning, str]] = set()

    def meanings(self, module: RustPath, path: RustPath) -> list[Meaning]:
        """Return what a path can mean. Only globs from other crates make it several."""
        here = Meaning(self._top.package, module)
        if path[0] == "":  # The path starts with `::`.
            name, rest = path[1], path[2:]
            found = self._crate(name) or self._member(self._top, name)
        else:
            found, rest = self._start(here, path[0]), path[1:]
        for name in rest:
            found = [
                member
                for holder in found
                for member in self._member(holder, name) or self._guesses(holder, name)
            ]
        return found

    def depends_on(self, crate: str) -> bool:
        return crate in self._crates and crate not in STANDARD_CRATES

    def _start(self, here: Meaning, name: str) -> list[Meaning]:
        if name == "crate":
            return [self._top]
        if found := self._member(here, name) or self._crate(name):
            return found
        if name in _PRELUDE:
            return [Meaning("", ("std", name))]
        # In Rust 2015, an import starts at the top of the crate.
        return self._guesses(here, name) or self._member(self._top, name)

    def _crate(self, name: str) -> list[Meaning]:
        return [self._crates[name]] if name in self._crates else []

    def _member(self, holder: Meaning, name: str) -> list[Meaning]:
        if name == "self":
            return [holder]
        if name == "super":
            return [holder._replace(path=holder.path[:-1])]
        if holder not in self._modules:
            return [holder.child(name)]
        for module in graph.reachable([holder], self._glob_targets):
            scope = self._modules.get(module, Scope())
            if name in scope.definitions:
                return [module.child(name)]
            if name in scope.imports and (module, name) not in self._following:
                self._following.add((module, name))
                found = self.meanings(module.path, scope.imports[name])
                self._following.remove((module, name))
                return found
        return []

    def _guesses(self, holder: Meaning, name: str) -> list[Meaning]:
        """Return the name in each module of another crate that a glob imports."""
        modules = graph.reachable([holder], self._glob_targets)
        return [m.child(name) for m in modules if m.package != self._top.package]

    def _glob_targets(self, module: Meaning) -> list[Meaning]:
        if module not in self._globs:
            self._globs[module] = (
                []
            )  # A glob's own path is looked up in this module too.
            for path in self._modules.get(module, Scope()).globs:
                self._globs[module] += self.meanings(module.path, path)[:1]
        return self._globs[module]
