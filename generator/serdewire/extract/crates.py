"""The crates that are extracted, as cargo resolves, documents and builds them.

All of that happens in a package of our own, in the cache, that depends on them.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..common.cache import cache_folder
from ..errors import SerdewireError
from ..rust import write_program
from ..settings import ExtractSettings
from . import members, toolchain
from .harness import building
from .harness.statements import Plan, listed_type
from .members import Member
from .rust import joining
from .rust.model import Crate

_SERDE = {"serde": {"version": "1"}, "serde_json": {"version": "1"}}


class Crates:
    """The chosen crates and all that they depend on. Packages go by cargo's ids.

    ``roots`` are the chosen libraries, and the ``binaries`` as libraries that stand for them.
    ``dependencies`` are further ones of the program, or other entries for the chosen packages.
    ``name`` is that of the package in ``folder``, or "" for the members of a virtual workspace.
    """

    def __init__(
        self,
        wishes: ExtractSettings,
        progress: Callable[[str], None],
        *,
        ignore_rust_version: bool = False,
        dependencies: Mapping[str, Mapping[str, Any]] | None = None,
    ) -> None:
        self._members = members.choose(wishes)
        self._others = dict(dependencies or {})
        for member in self._members:
            member.dependency = dict(self._others.pop(member.name, member.dependency))
        self._progress, self._place = progress, wishes.crate
        self._options: dict[str, Any] = {
            "folder": wishes.folder,
            "ignore_rust_version": ignore_rust_version,
            "place": wishes.crate,
        }
        progress(f"Resolving {self._names()} with cargo")
        self._resolve()
        self._leave_out_members_without_serde()
        self._turn_on_derives()
        toolchain.check(self._program, progress)
        packages, first = self._packages, self._members[0]
        self.roots = [root for member in self._members for root in self._roots(member)]
        self.binaries = set(filter(packages.is_binary, self.roots))
        self.version = packages.version(self.roots[0]).partition("+")[0]
        self.local = packages.local
        home = packages.source_folder(self.roots[0])
        self.folder = members.folder_of(wishes) or home
        self.name = first.name if home.resolve() == self.folder.resolve() else ""
        self.dependencies = {m.name: m.dependency for m in self._members}

    def _names(self) -> str:
        return ", ".join(member.name for member in self._members)

    def _resolve(self) -> None:
        needed: dict[str, Mapping[str, Any]] = {**_SERDE, **self._others}
        for member in self._members:
            if member.has_library:
                needed[member.name] = member.dependency
            for binary in member.binaries:
                folder = binary.write_stand_in()
                needed[binary.name] = member.dependency | {"path": str(folder)}
        entries = (member.dependency for member in self._members)
        self._program = write_program(
            "",
            needed,
            members=[Path(entry["path"]) for entry in entries if "path" in entry],
            failure="cargo could not resolve the crate; check its name, version and features",
            **self._options,
        )
        self._packages = self._program.resolution.packages

    def _roots(self, member: Member) -> list[str]:
        names = [member.name] if member.has_library else []
        names += [binary.name for binary in member.binaries]
        roots = [root for root in map(self._packages.direct, names) if root]
        if len(roots) < len(names) or not all(map(self.library_name, roots)):
            message = (
                "has no library; to extract a binary, name the folder of its source"
            )
            raise SerdewireError(self._place, message)
        return roots

    def _leave_out_members_without_serde(self) -> None:
        """Spare the compiler a workspace's tools, which can have no serde types."""
        has_serde = self._packages.has_serde
        kept = [m for m in self._members if any(map(has_serde, self._roots(m)))]
        if 0 < len(kept) < len(self._members):
            self._members = kept
            self._resolve()

    def _turn_on_derives(self) -> None:
        """Turn on serde's derives for each library that leaves this to its user."""
        if "derive" in self._program.resolution.features("serde"):
            return
        lacking = []
        for member in self._members:
            uses = self._packages.uses(self._roots(member)[0])
            if member.has_library and "serde" in uses and "serde_derive" not in uses:
                lacking.append(member.dependency)
        for entry in lacking:
            entry["features"] = [*entry.get("features", []), "serde/derive"]
        if lacking:
            self._resolve()

    def source_folders(self) -> set[Path]:
        """Return the folders of the user's own packages in the build."""
        folders = map(self._packages.source_folder, self.local)
        ours = (cache_folder() / "programs").resolve()
        return {f for f in folders if not f.resolve().is_relative_to(ours)}

    def library_name(self, package: str) -> str:
        """Return the name that Rust's source calls a package by, if it has a library."""
        return self._packages.library_name(package)

    def top_file(self, package: str) -> Path:
        """Return a package's ``lib.rs``, or the ``main.rs`` of the binary that it stands for."""
        return self._packages.library_file(package)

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
        self._progress(f"Compiling {self._names()} to ask about the types")
        cargo = replace(self._program.cargo, failure="the crate does not compile")
        program = replace(self._program, cargo=cargo)
        required = list(map(listed_type, listed))
        return building.build(program, plan.statements, required, plan.paths.aliases)
