"""Which packages and binaries are extracted: a crate's, or those of a workspace's members."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from ..common.textfiles import label, read_toml
from ..errors import SerdewireError, suggest
from ..rust.binaries import Binary, binaries_of
from ..rust.commands import Cargo
from ..rust.packages import library_of
from ..rust.workspaces import describe
from ..settings import ExtractSettings

_PUBLISHED = re.compile(r"([A-Za-z_][\w-]*)@=?(\d[\w.+-]*)", re.ASCII)


@dataclass
class Member:
    """A package, with its entry in a Cargo.toml and the targets that are extracted."""

    name: str
    dependency: dict[str, Any]
    has_library: bool = True
    binaries: list[Binary] = field(default_factory=list)


def folder_of(wishes: ExtractSettings) -> Path | None:
    """Return the folder of a crate or a workspace. A published crate has none."""
    folder = (wishes.folder or Path.cwd()) / wishes.crate
    if folder.name == "Cargo.toml":
        folder = folder.parent
    if not folder.is_dir():
        if _PUBLISHED.fullmatch(wishes.crate):
            return None
        message = (
            "is no folder; name a crate's folder, or a published one as NAME@VERSION"
        )
        raise SerdewireError(wishes.crate, message)
    if not (folder / "Cargo.toml").is_file():
        raise SerdewireError(label(folder), "has no Cargo.toml, so it is not a crate")
    return folder.resolve()


def choose(wishes: ExtractSettings) -> list[Member]:
    """Return the packages to extract, with the one in the folder itself first."""
    if (folder := folder_of(wishes)) is None:
        return [_published(wishes)]
    packages = _matching(wishes, folder)
    members = []
    for package in packages:
        features = [
            own
            for feature in wishes.features
            if (own := _own_feature(feature, package, packages))
        ]
        entry = {"path": str(_home(package)), **_options(wishes, features)}
        member = Member(package["name"], entry, bool(library_of(package)))
        if wishes.packages or not member.has_library:
            member.binaries += binaries_of(package, entry)
        if member.has_library or member.binaries:
            members.append(member)
        elif member.name in wishes.packages or len(packages) == 1:
            message = "has no Rust library, and no binary with these features"
            raise SerdewireError(label(_home(package)), message)
    if not members:
        raise SerdewireError(label(folder), "has no member with a library or a binary")
    return members


def _published(wishes: ExtractSettings) -> Member:
    if wishes.packages:
        message = "is a published crate, so it has no members for --package to choose"
        raise SerdewireError(wishes.crate, message)
    name, _, version = wishes.crate.partition("@")
    options = _options(wishes, list(wishes.features))
    return Member(name, {"version": f"={version.lstrip('=')}", **options})


def _options(wishes: ExtractSettings, features: list[str]) -> dict[str, Any]:
    options: dict[str, Any] = {"features": features} if features else {}
    return options if wishes.default_features else options | {"default-features": False}


def _home(package: Any) -> Path:
    return Path(package["manifest_path"]).parent.resolve()


def _matching(wishes: ExtractSettings, folder: Path) -> list[Any]:
    """Return cargo's description of each package that the wishes choose in a folder."""
    read_toml(folder / "Cargo.toml")  # Our error for broken TOML has the line.
    cargo = Cargo(folder, wishes.crate, "cargo could not read its manifests")
    metadata = describe(cargo, folder)
    packages = sorted(
        metadata["packages"], key=lambda each: (_home(each) != folder, each["name"])
    )
    own = [package for package in packages if _home(package) == folder]
    is_top = Path(metadata["workspace_root"]).resolve() == folder
    if own and not (is_top and wishes.packages):
        packages = own
    names = [package["name"] for package in packages]
    patterns = wishes.packages or ("*",)
    for pattern in patterns:
        if not any(fnmatchcase(name, pattern) for name in names):
            advice = suggest(pattern, names) if names else "it has none at all"
            raise SerdewireError(wishes.crate, f"has no member {pattern!r}; {advice}")
    return [p for p in packages if any(fnmatchcase(p["name"], w) for w in patterns)]


def _own_feature(feature: str, package: Any, packages: list[Any]) -> str:
    """Return what a feature on the command line turns on in one package, as cargo has it.

    One that no package knows goes to the first, so that cargo can say what is wrong.
    """
    holder, slash, inner = feature.partition("/")
    if slash and holder in (each["name"] for each in packages):
        return inner if holder == package["name"] else ""

    def knows(each: Any) -> bool:
        dependencies = (d["rename"] or d["name"] for d in each["dependencies"])
        return holder in (dependencies if slash else each["features"])

    takers = list(filter(knows, packages)) or packages[:1]
    return feature if package in takers else ""
