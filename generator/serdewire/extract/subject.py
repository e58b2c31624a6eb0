"""A crate whose types are translated, and the program that can be asked about them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from typing import Any

from ..errors import SerdewireError
from ..settings import ExtractSettings
from . import roots
from .crates import Crates
from .harness import constants, items
from .harness.paths import Paths
from .harness.statements import Plan
from .roots import Roots
from .rust.index import Index
from .rust.model import Type
from .translate import Translator, library


class Subject:
    """``extract`` and the gate both start from this, so they build the very same program."""

    def __init__(
        self,
        wishes: ExtractSettings,
        progress: Callable[[str], None],
        *,
        ignore_rust_version: bool = False,
        dependencies: Mapping[str, Mapping[str, Any]] | None = None,
    ) -> None:
        self._wishes = wishes
        self.crates = crates = Crates(
            wishes,
            progress,
            ignore_rust_version=ignore_rust_version,
            dependencies=dependencies,
        )
        first, *others = crates.roots
        self.libraries = {root: crates.library_name(root) for root in crates.roots}
        self.index = Index(
            first,
            crates.load,
            crates.local,
            library.is_known,
            others=others,
            binaries=crates.binaries,
        )
        self.translator = Translator(self.index)

    @cached_property
    def roots(self) -> Roots:
        """The types that were asked for, which are then defined."""
        translator, wishes = self.translator, self._wishes
        named = [roots.named_type(translator, text) for text in wishes.types]
        chosen = Roots(named, [])
        if wishes.all or not named:
            chosen = self._default_roots()
            chosen.types.extend(rust for rust in named if rust not in chosen.types)
        if not chosen.types:
            advice = "turn on its serde feature with --features, or name a private type with --type"
            message = f"has no public type that serialises or deserialises; {advice}"
            raise SerdewireError(wishes.crate, message)
        return roots.defined(translator, chosen)

    def _default_roots(self) -> Roots:
        paths = Paths(self.crates, self.index, {*self.crates.roots, *self.crates.local})
        found = roots.public_types(self.translator, lambda t: bool(paths.home_of(t)))
        first, *rest = self.crates.roots
        if rest and self.crates.name and first not in self.crates.binaries:
            # The folder's own library keeps the names that it has when it is taken alone.
            exports = self.index.exports(first, loads=True)
            own = {self.index.defined(rust).path for rust in exports}
            others = [rust for rust in found.types if rust.path not in own]
            found.added.extend(rust for rust in others if rust not in found.added)
        return found

    def not_chosen(self, taken: Collection[Type]) -> list[Type]:
        """Return the types that are taken by default, and that ``--type`` leaves out."""
        if self._wishes.all or not self._wishes.types:
            return []
        default = self._default_roots().types
        return [rust for rust in default if rust not in taken]

    @cached_property
    def plan(self) -> Plan:
        """The statements of the program.

        Another published crate is copied only if its fields have functions to call.
        """
        types = [*self.roots.types, *self.translator.definitions]
        copied = {*self.crates.roots, *self.crates.local}
        copied.update(rust.package for rust in types if self._has_functions(rust))
        plan = Plan(self.translator, Paths(self.crates, self.index, copied))
        items.add_statements(plan)
        plan.statements += constants.statements(plan)
        return plan

    def _has_functions(self, rust: Type) -> bool:
        if self.index.item(rust) is None:
            return False
        item, translator = self.index.instance(rust), self.translator
        places = {f.place for f in item.fields} | {v.place for v in item.variants}
        return not places.isdisjoint({*translator.places, *translator.asked_fields})

    def gate_paths(self, types: Iterable[Type]) -> dict[Type, str]:
        """Return the path by which the gate's settings name each of these that it can check."""
        checked = filter(self.translator.has_serde, types)
        return {rust: path for rust in checked if (path := self._path_of(rust))}

    def _path_of(self, rust: Type) -> str | None:
        if self.index.item(rust) is None or self.plan.paths.home_of(rust) is None:
            return None
        path = self._spelled(rust)
        return path if path and "&" not in path else None

    def _spelled(self, rust: Type, *, is_argument: bool = False) -> str | None:
        """Return a type's public path, or for a private one the path of its definition."""
        args = [self._spelled(arg, is_argument=True) or "" for arg in rust.args]
        path = self.index.outside_path(rust, args, lambda p: self.libraries.get(p, ""))
        if (
            path is None
            and (is_argument or rust.package in self.libraries)
            and all(args)
        ):
            return rust.spelled("::".join(rust.path), args)
        return path
