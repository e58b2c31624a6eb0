"""A library that stands for a binary, since a program can depend only on libraries.

The stand-in is a package in the cache. Its library starts at the binary's own ``main.rs``,
so the compiler reads and names the user's files.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import tomlkit

from ..common import graph
from ..common.cache import cache_folder
from .features import implied
from .mirrors import MANIFEST, Mirror
from .packages import library_of, source_keys

_TABLES = {None: "dependencies", "build": "build-dependencies"}


@dataclass(frozen=True)
class Binary:
    """A binary ``target`` of a ``package``, both as ``cargo metadata`` describes them.

    ``name`` is that of its stand-in.
    """

    name: str
    package: Any
    target: Any

    def write_stand_in(self) -> Path:
        """Return the folder of the stand-in, in which build scripts find the package's files."""
        folder = Path(self.package["manifest_path"]).parent
        mirror = Mirror(
            cache_folder() / "binaries" / graph.digest(self.name, str(folder))
        )
        mirror.include_surroundings(folder)
        mirror.write({folder / MANIFEST: tomlkit.dumps(self._manifest(folder))})
        return mirror.path(folder)

    def _manifest(self, folder: Path) -> dict[str, Any]:
        """Cargo's metadata has all that the package inherits from its workspace."""
        package = self.package
        scripts = [t["src_path"] for t in _targets(package, "custom-build")]
        manifest: dict[str, Any] = {
            "package": {
                **{key: package[key] for key in ("version", "edition")},
                "name": self.name,
                "build": scripts[0] if scripts else False,
                "autobins": False,
                "metadata": {"serdewire": {"stands-for": str(folder)}},
            },
            "workspace": {},
            "lib": {"path": self.target["src_path"]},
            "features": package["features"],
        }
        for each in package["dependencies"]:
            if each["kind"] in _TABLES:
                holder = manifest
                if each["target"]:
                    holder = holder.setdefault("target", {})
                    holder = holder.setdefault(each["target"], {})
                table = holder.setdefault(_TABLES[each["kind"]], {})
                table[each["rename"] or each["name"]] = _dependency(each)
        if library_of(package):
            own = package["name"]
            library = {"path": str(folder), "default-features": False}
            manifest.setdefault("dependencies", {})[own] = library
            manifest["features"] = {
                feature: [*others, f"{own}/{feature}"]
                for feature, others in package["features"].items()
            }
        return manifest


def binaries_of(package: Any, dependency: Mapping[str, Any]) -> Iterator[Binary]:
    """Yield the binaries that a package has with the features of this dependency on it."""
    wanted = [each.partition("/")[0] for each in dependency.get("features", ())]
    if dependency.get("default-features", True):
        wanted.append("default")
    features = set(graph.reachable(wanted, partial(implied, package["features"])))
    own, targets = package["name"], _targets(package, "bin")
    for target in targets:
        if not library_of(package) and (len(targets) == 1 or target["name"] == own):
            name = own
        else:
            name = f"{own}-{'bin' if target['name'] == own else target['name']}"
        required = target.get("required-features", ())
        if features.issuperset(each.partition("/")[0] for each in required):
            yield Binary(name, package, target)


def _targets(package: Any, kind: str) -> list[Any]:
    return [target for target in package["targets"] if kind in target["kind"]]


def _dependency(described: Any) -> dict[str, Any]:
    """Return the entry in a manifest for a dependency in cargo's metadata."""
    if "path" in described:
        found: dict[str, Any] = {"path": described["path"]}
    else:
        found = source_keys(described["source"])
    if described["rename"]:
        found["package"] = described["name"]
    if described["req"] != "*" or found.keys().isdisjoint(("path", "git")):
        found["version"] = described["req"]
    return found | {
        "optional": described["optional"],
        "default-features": described["uses_default_features"],
        "features": described["features"],
    }
