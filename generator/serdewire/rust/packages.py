"""The packages of a build, as ``cargo metadata`` describes them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from ..common import graph


def library_of(package: Any) -> dict[str, Any]:
    """Return the target of a package that other crates can use, or else an empty table."""
    found = (t for t in package["targets"] if {"lib", "rlib", "dylib"} & set(t["kind"]))
    return next(found, {})


def source_keys(source: str) -> dict[str, str]:
    """Return the keys by which a dependency names a repository or a registry."""
    kind, _, address = source.partition("+")
    if kind == "git":
        address, _, reference = address.partition("#")[0].partition("?")
        return {"git": address, **dict(parse_qsl(reference))}
    if address.endswith("/crates.io-index"):
        return {}
    return {"registry-index": address if kind == "registry" else source}


class Packages:
    """Packages go by cargo's ids. ``root`` is the one whose manifest cargo was given."""

    def __init__(self, metadata: Any) -> None:
        self._packages = {package["id"]: package for package in metadata["packages"]}
        self._uses = {
            node["id"]: {
                edge["name"]: edge["pkg"]
                for edge in node["deps"]
                if any(kind["kind"] is None for kind in edge["dep_kinds"])
            }
            for node in metadata["resolve"]["nodes"]
        }
        self.root: str = metadata["resolve"]["root"]
        self.local = {key for key, p in self._packages.items() if p["source"] is None}

    def __iter__(self) -> Iterator[str]:
        return iter(self._uses)

    def name(self, package: str) -> str:
        return str(self._packages[package]["name"])

    def version(self, package: str) -> str:
        return str(self._packages[package]["version"])

    def spec(self, package: str) -> str:
        """Return a package as ``--package`` takes it, where ``?branch=`` would be a glob."""
        return re.sub(r"^git\+([^?]*)\?[^#]*", r"\1", package)

    def folder(self, package: str) -> Path:
        return Path(self._packages[package]["manifest_path"]).parent

    def library_name(self, package: str) -> str:
        """Return the name of a package's library, or "" if it has none."""
        return str(self._library(package).get("name", "")).replace("-", "_")

    def library_file(self, package: str) -> Path:
        """Return the file at the top of a package's library."""
        return Path(self._library(package)["src_path"])

    def _library(self, package: str) -> dict[str, Any]:
        return library_of(self._packages[package])

    def is_binary(self, package: str) -> bool:
        """Tell whether a package is the stand-in for a binary."""
        return self.source_folder(package) != self.folder(package)

    def source_folder(self, package: str) -> Path:
        """Return the folder of a package, or that of the one whose binary it stands for."""
        own = (self._packages[package].get("metadata") or {}).get("serdewire", {})
        return Path(own.get("stands-for", self.folder(package)))

    def has_serde(self, package: str) -> bool:
        """Tell whether a package depends on serde, directly or not."""
        names = map(self.name, self.reachable(package))
        return not {"serde", "serde_core"}.isdisjoint(names)

    def repository(self, package: str) -> str | None:
        """Return the address of the git repository that a package comes from, if any."""
        return self._source(package).get("git")

    def patch_source(self, package: str) -> str:
        """Return the name of the ``patch`` table that can replace a published package."""
        source = self._source(package)
        return source.get("git") or source.get("registry-index", "crates-io")

    def declared_features(self, package: str) -> dict[str, list[str]]:
        """Return the ``features`` table of a package's manifest."""
        return dict(self._packages[package]["features"])

    def uses(self, package: str) -> dict[str, str]:
        """Return a library's dependencies, by the names that its source calls them."""
        return self._uses[package]

    def reachable(self, *packages: str) -> list[str]:
        """Return these packages and all that they depend on, the nearest first."""
        return list(graph.reachable(packages, lambda key: self._uses[key].values()))

    def direct(self, name: str) -> str | None:
        """Return the dependency of ``root`` that is the package of this name."""
        found = (key for key in self.uses(self.root).values() if self.name(key) == name)
        return next(found, None)

    def dependency_on(self, package: str) -> dict[str, Any]:
        """Return a dependency on this very package that turns on no feature."""
        source = self._source(package)
        return {"package": self.name(package), **source, "default-features": False}

    def _source(self, package: str) -> dict[str, str]:
        source = self._packages[package]["source"]
        if source is None:
            return {"path": str(self.folder(package))}
        found = source_keys(source)
        version = "=" + self.version(package).partition("+")[0]
        return found if "git" in found else {"version": version, **found}
