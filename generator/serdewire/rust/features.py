"""The features that crates have when a whole workspace is built together."""

from __future__ import annotations

import json
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from ..common import graph
from .commands import Cargo
from .workspaces import Dependencies

_TREE_LINE = re.compile(r"^([^|\n]*)\|(\S+) v(\S+)", re.MULTILINE)


def unified_features(
    cargo: Cargo, manifest: Path, wanted: Collection[str]
) -> Dependencies:
    """Return dependencies that turn on each feature that ``manifest`` ends up with.

    They are limited to the packages named in ``wanted`` and to what those depend on,
    so that the rest of the workspace need not be compiled.
    """
    metadata = host_metadata(cargo, manifest)
    packages = {package["id"]: package for package in metadata["packages"]}
    uses = {
        node["id"]: [
            edge["pkg"]
            for edge in node["deps"]
            if any(kind["kind"] is None for kind in edge["dep_kinds"])
        ]
        for node in metadata["resolve"]["nodes"]
    }
    direct = uses[metadata["resolve"]["root"]]
    starts = [key for key in direct if packages[key]["name"] in wanted]
    features = enabled_features(cargo, manifest)
    found = {}
    for index, key in enumerate(sorted(graph.reachable(starts, uses.__getitem__))):
        package = packages[key]
        if turned_on := features.get((package["name"], package["version"])):
            found[f"crate{index}"] = dependency_on(package) | {
                "features": sorted(turned_on)
            }
    return found


def host_target(cargo: Cargo) -> str:
    return cargo.run("-vV").partition("host: ")[2].split()[0]


def host_metadata(cargo: Cargo, manifest: Path) -> Any:
    """Return cargo's account of the packages that a build on this machine uses."""
    command = (
        "metadata",
        "--format-version=1",
        f"--filter-platform={host_target(cargo)}",
    )
    return json.loads(cargo.run(*command, manifest=manifest))


def dependency_on(package: dict[str, Any]) -> dict[str, Any]:
    """Return a dependency on a package in the metadata that turns on no feature."""
    return {"package": package["name"], **_source(package), "default-features": False}


def enabled_features(cargo: Cargo, manifest: Path) -> dict[tuple[str, str], set[str]]:
    """Return features by package name and version.

    ``cargo metadata`` would add those that only build scripts and macros ask for.
    """
    command = "tree", "--edges=normal,no-proc-macro", "--prefix=none"
    tree = cargo.run(*command, "--format={f}|{p}", manifest=manifest)
    found: dict[tuple[str, str], set[str]] = {}
    for names, package, version in _TREE_LINE.findall(tree):
        features = found.setdefault((package, version), set())
        features.update(filter(None, names.split(",")))
    return found


def _source(package: dict[str, Any]) -> dict[str, str]:
    """Return the keys of a dependency that name this very package."""
    if package["source"] is None:
        return {"path": str(Path(package["manifest_path"]).parent)}
    kind, _, address = package["source"].partition("+")
    if kind == "git":
        address, _, reference = address.partition("#")[0].partition("?")
        return {"git": address, **dict(parse_qsl(reference))}
    found = {"version": "=" + package["version"].partition("+")[0]}
    if not address.endswith("/crates.io-index"):
        found["registry-index"] = address if kind == "registry" else package["source"]
    return found
