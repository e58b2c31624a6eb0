"""Where the statements about a type stand, and how types are spelled there."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Protocol

from ..rust.index import Index, identifier
from ..rust.model import Source, Type
from ..translate import library
from .privacy import is_visible

LENT_VALUE = "serdewire_json::Value"
"""What stands for a generic parameter in a crate that does not use serde_json."""

# The known library types that are not at the top of their crates.
_LIBRARY_MODULES = {f"jiff::{n}": "jiff::civil" for n in ("Date", "Time", "DateTime")}
_LIBRARY_MODULES |= {
    "serde_json::RawValue": "serde_json::value",
    "serde::IgnoredAny": "serde::de",
}


class Home(NamedTuple):
    """The module of a package's copy in which a line stands, or else the program itself.

    The statements about a generic type may be the guest of a private argument of it.
    """

    package: str = ""
    source: Source = Source(Path(), 0)
    is_guest: bool = False

    @property
    def is_inside(self) -> bool:
        """Whether it is beside its type, and so sees private fields and functions."""
        return bool(self.package) and not self.is_guest


class Sources(Protocol):
    """What must be known of the packages in the build."""

    def name_in(self, user: str, package: str) -> str: ...

    def is_source(self, file: Path) -> bool: ...


class Paths:
    """``copied`` are the packages that may get statements.

    ``aliases`` collects the name under which the program must depend on each package.
    """

    def __init__(self, crates: Sources, index: Index, copied: Collection[str]) -> None:
        self._crates, self._index, self._copied = crates, index, copied
        self.aliases: dict[str, str] = {}

    def home_of(self, rust: Type) -> tuple[Home, str] | None:
        """Return the best home of a struct, an enum or an alias, and its spelling there."""
        if not all(map(self._can_be_named, rust.walk())):
            return None
        hosts = sorted(rust.walk(), key=lambda host: not self._sees(host, rust))
        homes = [self._home_beside(host, is_guest=host != rust) for host in hosts]
        homes.insert(hosts.index(rust) + 1, Home())
        spellings = ((home, self.spelled(rust, home)) for home in homes if home)
        return next(((home, path) for home, path in spellings if path), None)

    def _sees(self, host: Type, rust: Type) -> bool:
        """Tell whether the module of one type may name all of its crate that another holds."""
        if self._home_beside(host) is None:
            return True
        own = (
            p for p in rust.walk() if p.package == host.package and self._index.item(p)
        )
        return all(is_visible(self._index, part, host.path[:-1]) for part in own)

    def _home_beside(self, rust: Type, *, is_guest: bool = False) -> Home | None:
        item = self._index.item(rust) if rust.package in self._copied else None
        if item is None or not self._crates.is_source(item.source.file):
            return None
        return Home(rust.package, item.source, is_guest)

    def _can_be_named(self, rust: Type) -> bool:
        """A generic is named with ``serde_json::Value``, which its bounds may not allow."""
        item = self._index.item(rust) if rust.is_generic else None
        return item is None or item.takes_any_json

    def spelled(self, rust: Type, home: Home) -> str | None:
        """Return a type as code in some home spells it, if it can."""
        if not home.package:
            return self._index.public_path(rust, self.alias)
        if rust.kind == "parameter" and not self._uses(home, "serde_json"):
            return LENT_VALUE
        args = [self.spelled(arg, home) or "" for arg in rust.args]
        item = self._index.item(rust) if rust.package == home.package else None
        if not all(args):
            return None
        if item is not None:
            path = rust.path[1:]
            if item.source.file != home.source.file:
                exports = self._index.exports(home.package)
                path = exports.get(replace(rust, args=()), path)
            name = "::".join(["crate", *map(identifier, path)])
            return rust.spelled(name, ["'static"] * item.lifetimes + args)
        if library.is_known(rust) and self._uses(home, rust.path[0]):
            module = _LIBRARY_MODULES.get(library.key(rust), rust.path[0])
            return rust.spelled(f"{module}::{rust.name}", args)
        return self._index.outside_path(
            rust, args, lambda package: self._crates.name_in(home.package, package)
        )

    def _uses(self, home: Home, name: str) -> bool:
        """Tell whether a home's crate depends on another under this name."""
        crate = self._index.crate(home.package)
        return bool(crate and crate.scopes.depends_on(name))

    def alias(self, package: str) -> str:
        if package in self._index.roots:
            return self._crates.name_in("", package)
        return self.aliases.setdefault(package, f"dependency{len(self.aliases)}")
