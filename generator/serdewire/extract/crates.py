"""The crate that is extracted, as cargo resolves, documents and builds it.

All of that happens in a package of our own, in the cache, that depends on the crate.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..common import graph
from ..common.textfiles import label, read_toml
from ..errors import SerdewireError
from ..rust import build_program, dependency_on, write_program
from ..settings import ExtractSettings
from .rust import rustdoc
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
    """A crate and all that it depends on. Packages go by cargo's ids; ``root`` is its own."""

    def __init__(
        self,
        wishes: ExtractSettings,
        progress: Callable[[str], None],
        *,
        ignore_rust_version: bool = False,
    ) -> None:
        self.name, self.dependency = dependency(wishes)
        self._dependencies = {**_SERDE, self.name: self.dependency}
        self._progress = progress
        self._options: dict[str, Any] = {
            "folder": wishes.folder,
            "ignore_rust_version": ignore_rust_version,
            "place": wishes.crate,
        }
        progress(f"Resolving {self.name} with cargo")
        failure = (
            "cargo could not resolve the crate; check its name, version and features"
        )
        self._program = write_program(
            "", self._dependencies, failure=failure, **self._options
        )
        metadata = self._program.metadata()
        self._packages = {package["id"]: package for package in metadata["packages"]}
        self._uses = {
            node["id"]: [
                edge["pkg"]
                for edge in node["deps"]
                if any(kind["kind"] is None for kind in edge["dep_kinds"])
            ]
            for node in metadata["resolve"]["nodes"]
        }
        direct = self._uses[metadata["resolve"]["root"]]
        roots = [key for key in direct if self._packages[key]["name"] == self.name]
        if not roots or not self.library_name(roots[0]):
            message = (
                "has no library, and only a library's types can be used from outside"
            )
            raise SerdewireError(wishes.crate, f"{message}; move them to src/lib.rs")
        self.root: str = roots[0]
        self.version: str = self._packages[self.root]["version"].partition("+")[0]
        self.local = {key for key, p in self._packages.items() if p["source"] is None}
        self._aliases: dict[str, str] = {}

    def library_name(self, package: str) -> str:
        """Return the name that Rust's source calls a package by, if it has a library."""
        for target in self._packages[package]["targets"]:
            if {"lib", "rlib", "dylib"} & set(target["kind"]):
                return str(target["name"]).replace("-", "_")
        return ""

    def has_preserve_order(self) -> bool:
        """Tell whether serde_json keeps the order of keys where this crate is built."""
        return "preserve_order" in self._program.features("serde_json")

    def load(self, package: str) -> Crate | None:
        """Return what rustdoc says of a package, unless it does not use serde."""
        used = graph.reachable([package], self._uses.__getitem__)
        ids = {self.library_name(key): key for key in reversed(used)}
        if package != self.root and not {"serde", "serde_core"} & set(ids):
            return None
        name = self._packages[package]["name"]
        self._progress(f"Reading {name} with rustdoc")
        folder = self._program.document(
            package, rustdoc.FLAGS, rustdoc.ENVIRONMENT, f"{name} does not compile"
        )
        file = folder / f"{self.library_name(package)}.json"
        home = Path(self._packages[package]["manifest_path"]).parent
        return rustdoc.read_crate(json.loads(file.read_bytes()), ids, home)

    def name_in_snippets(self, package: str) -> str:
        if package == self.root:
            return self.library_name(package)
        return self._aliases.setdefault(package, f"dependency{len(self._aliases)}")

    def build(self, main: str) -> Path:
        """Build the program of snippets, and return its executable."""
        self._progress(f"Compiling {self.name} to ask it about its types")
        others = {
            alias: dependency_on(self._packages[package])
            for package, alias in self._aliases.items()
            if f"{alias}::" in main
        }
        failure = "the crate does not compile"
        return build_program(
            main, self._dependencies | others, failure=failure, **self._options
        )
