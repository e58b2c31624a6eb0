"""Which features the packages of a build end up with."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from ..common import graph
from ..errors import SerdewireError, suggest
from .commands import Cargo
from .packages import Packages
from .workspaces import Dependencies

_TREE_LINE = re.compile(r"^([^|\n]*)\|(\S+) v(\S+)", re.MULTILINE)


class Resolution:
    """The packages that a manifest needs on this machine, and their features."""

    def __init__(self, cargo: Cargo, manifest: Path) -> None:
        self._cargo, self._manifest = cargo, manifest

    @cached_property
    def packages(self) -> Packages:
        platform = f"--filter-platform={self._cargo.host}"
        command = "metadata", "--format-version=1", platform
        return Packages(json.loads(self._cargo.run(*command, manifest=self._manifest)))

    @cached_property
    def _features(self) -> dict[tuple[str, str], set[str]]:
        # `cargo metadata` would add those that only build scripts and macros ask for.
        command = ["tree", "--edges=normal,no-proc-macro", "--prefix=none"]
        command += ["--format={f}|{p}", f"--target={self._cargo.host}"]
        tree = self._cargo.run(*command, manifest=self._manifest)
        found: dict[tuple[str, str], set[str]] = {}
        for names, package, version in _TREE_LINE.findall(tree):
            features = found.setdefault((package, version), set())
            features.update(filter(None, names.split(",")))
        return found

    def features(self, name: str, version: str | None = None) -> set[str]:
        """Return the features of the package of this name, in one version or in any."""
        return {
            feature
            for (own_name, own_version), features in self._features.items()
            if own_name == name and version in (None, own_version)
            for feature in features
        }

    def enabling(self, wanted: Collection[str]) -> Dependencies:
        """Return dependencies that turn on the same features in another build.

        They are limited to the packages named in ``wanted`` and to what those depend on,
        so that the rest of a workspace need not be compiled.
        """
        packages = self.packages
        direct = packages.uses(packages.root).values()
        starts = [key for key in direct if packages.name(key) in wanted]
        found = {}
        for key in packages.reachable(*starts):
            if features := self.features(packages.name(key), packages.version(key)):
                found[key] = sorted(features)
        return _dependencies_with(packages, found)


def package_name(key: str, dependency: Mapping[str, Any]) -> str:
    return str(dependency.get("package", key))


def inner_features(dependencies: Dependencies) -> list[tuple[str, str, str]]:
    """Return each feature such as ``serde/derive``, after the key of its dependency.

    Cargo takes these on its command line, but not in a manifest's dependency.
    """
    return [
        (key, inner, feature)
        for key, table in dependencies.items()
        for inner, slash, feature in (
            f.partition("/") for f in table.get("features", ())
        )
        if slash
    ]


def own_features(
    dependencies: Dependencies, packages: Packages | None = None
) -> Dependencies:
    """Return dependencies without their inner features.

    ``serde/derive`` also turns on a crate's own feature ``serde``, if ``packages`` shows one.
    """
    found = {key: dict(table) for key, table in dependencies.items()}
    for key, inner, feature in inner_features(dependencies):
        table = found[key]
        table["features"] = [f for f in table["features"] if f != f"{inner}/{feature}"]
        package = packages and packages.direct(package_name(key, table))
        if packages and package and inner in packages.declared_features(package):
            table["features"].append(inner)
    return found


def enabling_inner_features(
    dependencies: Dependencies, packages: Packages, place: str
) -> Dependencies:
    """Return further dependencies that turn on the inner features of these."""
    found: dict[str, list[str]] = {}
    for key, inner, feature in inner_features(dependencies):
        package = packages.direct(package_name(key, dependencies[key]))
        uses = packages.uses(package) if package else {}
        if (used := uses.get(inner.replace("-", "_"))) is None:
            message = (
                f"the feature {inner}/{feature} names no dependency that {key} has "
                f"with these features; {suggest(inner, uses)}"
            )
            raise SerdewireError(place, message)
        found.setdefault(used, []).append(feature)
    return _dependencies_with(packages, found)


def _dependencies_with(
    packages: Packages, features: Mapping[str, list[str]]
) -> Dependencies:
    return {
        f"crate{index}": packages.dependency_on(key) | {"features": features[key]}
        for index, key in enumerate(sorted(features))
    }


def defaults_brought_back(
    dependencies: Dependencies, alone: Resolution, whole: Resolution
) -> list[str]:
    """Return the default features that are turned off, and that a workspace turns on."""
    found = []
    for key, table in dependencies.items():
        name = package_name(key, table)
        package = whole.packages.direct(name)
        if "path" in table and package and not table.get("default-features", True):
            declared = whole.packages.declared_features(package)
            defaults = graph.reachable(["default"], partial(implied, declared))
            added = whole.features(name) - alone.features(name) - {"default"}
            found += [f"{name}/{feature}" for feature in sorted(added & set(defaults))]
    return found


def implied(declared: Mapping[str, list[str]], feature: str) -> list[str]:
    """Return the features that one turns on, by the ``features`` table of its package."""
    return [each.partition("/")[0] for each in declared.get(feature, ())]


def warnings_about(resolution: Resolution) -> list[str]:
    """Return a warning for each feature of a build that the bindings cannot follow."""
    if "arbitrary_precision" not in resolution.features("serde_json"):
        return []
    return [
        "serde_json is built with its feature arbitrary_precision, so Rust keeps every "
        "digit of a number in a Value or a Number, and the bindings round it to a float; "
        "`cargo tree --edges features --invert serde_json` shows what turns it on"
    ]
