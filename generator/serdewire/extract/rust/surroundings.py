"""What the names in one crate stand for: packages, constants, and types as written."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import replace

from ...rust import Packages
from .model import OPAQUE, Type
from .scopes import Meaning, RustPath, Scope, Scopes

_INTEGER = re.compile(r"(-?[\d_]+)(?:[iu]\w+)?")


class Surroundings:
    """The crate of one ``package``, with its ``modules``, among the packages of a build."""

    def __init__(
        self, packages: Packages, package: str, modules: Mapping[RustPath, Scope]
    ) -> None:
        self._packages, self.package = packages, package
        self.folder = packages.folder(package)

        def top(key: str) -> Meaning:
            return Meaning(key, (packages.library_name(key),))

        crates = {name: top(key) for name, key in packages.uses(package).items()}
        self.scopes = Scopes(top(package), modules, crates)
        self._versions: dict[str, list[str]] = {}
        for key in packages.reachable(package)[1:]:
            self._versions.setdefault(packages.library_name(key), []).append(key)
        self._by_number: dict[int, str] = {}
        self._uses_serde: dict[str, bool] = {}
        self._constants: dict[Meaning, str] = {}

    def package_of(
        self,
        crate: str,
        number: int,
        module: RustPath,
        written: RustPath,
        *,
        is_alias: bool,
    ) -> str:
        """Return the package to read for something that a module takes from a crate.

        rustdoc gives that crate's name and a number, but not its version. The answer is ""
        if there is nothing to read: a crate without serde matters only for its aliases.
        """
        versions = self._versions.get(crate, [])
        if number == 0 or not versions:
            return self.package if number == 0 else ""
        if versions[1:] and (found := self._version_at(module, written, versions)):
            self._by_number.setdefault(number, found)
        package = self._by_number.get(number, versions[0])
        return package if is_alias or self._has_serde(package) else ""

    def _version_at(
        self, module: RustPath, written: RustPath, versions: Collection[str]
    ) -> str | None:
        """Return the version that a path leads to, directly or through a re-export."""
        meanings = self.scopes.meanings(module, written) if written[-1] else []
        starts = [m.package for m in meanings if m.package not in ("", self.package)]
        found = (key for key in self._packages.reachable(*starts) if key in versions)
        return next(found, None)

    def _has_serde(self, package: str) -> bool:
        if package not in self._uses_serde:
            names = map(self._packages.library_name, self._packages.reachable(package))
            self._uses_serde[package] = not {"serde", "serde_core"}.isdisjoint(names)
        return self._uses_serde[package]

    def add_constant(self, path: RustPath, value: str) -> None:
        self._constants[Meaning(self.package, path)] = _plain(value)

    def constant(self, module: RustPath, text: str) -> Type:
        """Return a generic argument that is a literal, or the name of a constant."""
        value = _plain(text)
        path = tuple(text.strip("{ }").split("::"))
        for meaning in self.scopes.meanings(module, path) if path[-1] else ():
            value = self._constants.get(meaning) or value
        return Type("constant", (text,) if value == text else (value, text))

    def resolved(self, module: RustPath, written: Type, given: Collection[str]) -> Type:
        """Resolve a type from the source, where ``given`` are the generic parameters.

        What cannot be resolved with certainty is opaque.
        """
        if written.kind == "constant":
            return self.constant(module, written.name)
        args = tuple(self.resolved(module, arg, given) for arg in written.args)
        if written.kind != "named":
            return replace(written, args=args)
        if written.path[0] in given:
            return OPAQUE if written.path[1:] else Type("parameter", written.path)
        meanings = self.scopes.meanings(module, written.path)
        if len(meanings) != 1:
            return OPAQUE
        if meanings[0] in self._constants:
            return self.constant(module, "::".join(written.path))
        return Type("named", meanings[0].path, args, meanings[0].package)


def _plain(literal: str) -> str:
    """Return a literal, and an integer without its underscores and its type."""
    integer = _INTEGER.fullmatch(literal)
    return integer[1].replace("_", "") if integer else literal
