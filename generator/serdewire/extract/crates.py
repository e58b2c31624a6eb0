"""The crate that is extracted, as cargo resolves, documents and builds it.

All of that happens in a package of our own, in the cache, that depends on the crate.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..common.textfiles import label, read_toml
from ..errors import SerdewireError
from ..rust import write_program
from ..settings import ExtractSettings
from . import toolchain
from .harness import building
from .harness.statements import Plan, listed_type
from .rust import joining
from .rust.model import Crate

_PUBLISHED = re.compile(r"([A-Za-z_][\w-]*)@=?(\d[\w.+-]*)", re.ASCII)
_SERDE = {"serde": {"version": "1"}, "serde_json": {"version": "1"}}


def dependency(wishes: ExtractSettings) -> tuple[str, dict[str, Any]]:
    """Return the crate's name, and its entry in a Cargo.toml."""
    options: dict[str, Any] = (
        {"features": list(wishes.features)} if wishes.features else {}
    )
    options |= {} if wishes.default_features else {"default-features": False}
    folder = (wishes.folder or Path.cwd()) / wishes.crate
    if folder.name == "Cargo.toml":
        folder = folder.parent
    if not folder.is_dir():
        if published := _PUBLISHED.fullmatch(wishes.crate):
            return published[1], {"version": f"={published[2]}", **options}
        message = (
            "is no folder; name a crate's folder, or a published one as NAME@VERSION"
        )
        raise SerdewireError(wishes.crate, message)
    if not (folder / "Cargo.toml").is_file():
        raise SerdewireError(label(folder), "has no Cargo.toml, so it is not a crate")
    package = read_toml(folder / "Cargo.toml").get("package")
    if not isinstance(package, dict) or not isinstance(package.get("name"), str):
        message = (
            "names no package; if this is a workspace, name the folder of a member"
        )
        raise SerdewireError(label(folder / "Cargo.toml"), message)
    return package["name"], {"path": str(folder.resolve()), **options}


class Crates:
    """A crate and all that it depends on. Packages go by cargo's ids; ``root`` is its own.

    ``dependencies`` are those of the program, if the crate is not to be its only one.
    """

    def __init__(
        self,
        wishes: ExtractSettings,
        progress: Callable[[str], None],
        *,
        ignore_rust_version: bool = False,
        dependencies: Mapping[str, Mapping[str, Any]] | None = None,
    ) -> None:
        self.name, self.dependency = dependency(wishes)
        self._others = dict(dependencies or {})
        self.dependency = dict(self._others.get(self.name, self.dependency))
        self._progress = progress
        self._options: dict[str, Any] = {
            "folder": wishes.folder,
            "ignore_rust_version": ignore_rust_version,
            "place": wishes.crate,
        }
        progress(f"Resolving {self.name} with cargo")
        self._resolve()
        if self._may_need_derive():
            features = self.dependency.get("features", [])
            self.dependency["features"] = [*features, "serde/derive"]
            self._resolve()
        toolchain.check(self._program, progress)
        self.version = self._packages.version(self.root).partition("+")[0]
        self.local = self._packages.local
        self.folder = self._packages.folder(self.root)

    def _resolve(self) -> None:
        self._dependencies = {**_SERDE, **self._others, self.name: self.dependency}
        failure = (
            "cargo could not resolve the crate; check its name, version and features"
        )
        self._program = write_program(
            "", self._dependencies, failure=failure, **self._options
        )
        self._packages = self._program.resolution.packages
        root = self._packages.direct(self.name)
        if root is None or not self.library_name(root):
            message = (
                "has no library, and only a library's types can be used from outside"
            )
            place = self._options["place"]
            raise SerdewireError(place, f"{message}; move them to src/lib.rs")
        self.root: str = root

    def _may_need_derive(self) -> bool:
        """Tell whether the crate has no derives, unless its user turns on serde's."""
        uses = self._packages.uses(self.root)
        is_on = "derive" in self._program.resolution.features("serde")
        return "serde" in uses and "serde_derive" not in uses and not is_on

    def library_name(self, package: str) -> str:
        """Return the name that Rust's source calls a package by, if it has a library."""
        return self._packages.library_name(package)

    def has_preserve_order(self) -> bool:
        """Tell whether serde_json keeps the order of keys where this crate is built."""
        return "preserve_order" in self._program.resolution.features("serde_json")

    def warnings(self) -> list[str]:
        return self._program.warnings()

    def load(self, package: str) -> Crate:
        self._progress(f"Reading {self._packages.name(package)} with rustdoc")
        return joining.load_crate(self._program, package)

    def name_in(self, user: str, package: str) -> str:
        """Return what a package's source calls another, or "" if it does not use that.

        With no ``user``, it is the name in our own program.
        """
        uses = self._packages.uses(user or self._packages.root)
        return next((name for name, used in uses.items() if used == package), "")

    def is_source(self, file: Path) -> bool:
        """Tell whether a file can be copied and changed, unlike one that a build script writes."""
        return file.is_file() and not file.is_relative_to(self._program.target)

    def build(self, plan: Plan, listed: Sequence[str] = ()) -> Path:
        """Return the executable of a plan, which also has the types at the ``listed`` paths."""
        self._progress(f"Compiling {self.name} to ask it about its types")
        cargo = replace(self._program.cargo, failure="the crate does not compile")
        program = replace(self._program, cargo=cargo)
        required = list(map(listed_type, listed))
        return building.build(program, plan.statements, required, plan.paths.aliases)
