"""A crate whose types are translated, and the program that can be asked about them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any

from ..errors import SerdewireError
from ..settings import ExtractSettings
from . import roots
from .crates import Crates
from .harness.paths import Paths
from .harness.statements import Plan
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
        self.library = crates.library_name(crates.root)
        self.index = Index(crates.root, crates.load, crates.local, library.is_known)
        self.translator = Translator(self.index)

    @cached_property
    def roots(self) -> roots.Roots:
        """The types that were asked for, which are then defined."""
        translator, wishes = self.translator, self._wishes
        named = [roots.named_type(translator, text) for text in wishes.types]
        chosen = roots.Roots(named, []) if named else roots.public_types(translator)
        if not chosen.types:
            advice = "turn on its serde feature with --features, or name a private type with --type"
            if chosen.generic:
                advice = f"name a use of a generic one, as in --type '{chosen.generic[0]}<String>'"
            message = f"has no public type that serialises or deserialises; {advice}"
            raise SerdewireError(wishes.crate, message)
        for rust in chosen.types:
            translator.define(rust)
        return chosen

    @cached_property
    def plan(self) -> Plan:
        """The statements of the program.

        Another published crate is copied only if its fields have functions to call.
        """
        types = [*self.roots.types, *self.translator.definitions]
        copied = {self.crates.root, *self.crates.local}
        copied.update(rust.package for rust in types if self._has_functions(rust))
        return Plan(self.translator, Paths(self.crates, self.index, copied))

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
        own = {self.crates.root: self.library}
        path = self.index.public_path(rust, lambda package: own.get(package, ""))
        if path is None and rust.package == self.crates.root and not rust.args:
            return "::".join(rust.path)  # The program reaches a private type too.
        return path if path and "&" not in path else None
