"""Writing and building a program that depends on a service's crates.

The program lives in the cache, so the service's files are only read. It takes over
the lock file, patches, features, cargo settings and toolchain of their workspace.
"""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from ..common.cache import cache_folder
from ..common.graph import digest
from ..common.textfiles import replace_file
from ..common.writing import text_of
from ..errors import SerdewireError
from . import features
from .commands import Cargo, CargoError
from .toml_text import toml_value
from .workspaces import Dependencies, Workspace, read_workspace

# Where no lock file decides, cargo then takes versions that this toolchain can build.
_FITTING_VERSIONS = {"CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS": "fallback"}
# The first lets a stable toolchain take unstable flags. The second keeps out the flags
# that are meant for a crate's documentation, such as `--cfg docsrs`.
_INSPECTING = {"RUSTC_BOOTSTRAP": "1", "CARGO_ENCODED_RUSTDOCFLAGS": ""}
_SHOWN_ERRORS = 5
_RUSTC = ("rustc", "--profile=check")


class CompileError(SerdewireError):
    """The compiler refused some code. ``lines`` are the lines that its errors point at."""

    lines: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Program:
    """A package that is written and ready for cargo. ``options`` go to each build.

    ``left_off`` are the default features that its workspace has, and that it is without.
    """

    cargo: Cargo
    manifest: Path
    target: Path
    options: tuple[str, ...] = ()
    left_off: tuple[str, ...] = ()

    @cached_property
    def resolution(self) -> features.Resolution:
        return features.Resolution(self.cargo, self.manifest)

    def warnings(self) -> list[str]:
        """Return what a user should know about the features of this build."""
        found = features.warnings_about(self.resolution)
        if self.left_off:
            found.append(
                f"another member of the workspace turns on {', '.join(self.left_off)}; "
                "since default features are off, the crate is built alone, without "
                "any feature that other members turn on"
            )
        return found

    def build(self) -> Path:
        """Return the executable."""
        command = ["build", "--message-format=json", *self.options]
        command += [f"--target-dir={self.target}", f"--target={self.cargo.host}"]
        # The program must be able to catch a panic, whatever the cargo settings say.
        command += ['--config=profile.dev.panic="unwind"']
        try:
            printed = self.cargo.run(*command, manifest=self.manifest)
        except CargoError as error:
            raise self._with_diagnostics(error) from None
        built = (message.get("executable") for message in reversed(_messages(printed)))
        return Path(next(filter(None, built)))

    def _with_diagnostics(self, error: CargoError) -> SerdewireError:
        told = (m["message"] for m in _messages(error.printed) if "message" in m)
        faults = [message for message in told if message["level"] == "error"]
        shown = [fault["rendered"] for fault in faults[:_SHOWN_ERRORS]]
        detail = "".join([*shown, error.detail])
        found = CompileError(self.cargo.place, self.cargo.failure, detail)
        spans = (span for fault in faults for span in fault["spans"])
        found.lines = frozenset(
            line["text"]
            for span in spans
            if span["is_primary"]
            for line in span["text"]
        )
        return found

    def expand(self, package: str, *flags: str) -> str:
        """Return a library's source as the compiler has it after macros and ``cfg``."""
        return self._inspect(_RUSTC, package, "-Zunpretty=expanded", *flags)

    def document(self, package: str) -> Any:
        """Return rustdoc's JSON for a library, under the ``cfg`` that a build has."""
        settings = self._inspect(_RUSTC, package, "--print=cfg").splitlines()
        self._inspect(
            ("rustdoc",),
            package,
            "-Zunstable-options",
            "--output-format=json",
            "--document-private-items",
            "--document-hidden-items",
            *(f"--cfg={setting}" for setting in settings),
        )
        name = self.resolution.packages.library_name(package)
        folder = self.target / "rustdoc" / self.cargo.host / "doc"
        return json.loads((folder / f"{name}.json").read_bytes())

    def _inspect(self, tool: tuple[str, ...], package: str, *flags: str) -> str:
        """Run rustc or rustdoc on one library with further flags, and return its output."""
        # Build scripts watch the environment, so sharing a folder would rebuild them.
        spec = self.resolution.packages.spec(package)
        command = [*tool, "--lib", f"--package={spec}", *self.options]
        command += [f"--target-dir={self.target / 'rustdoc'}"]
        command += [f"--target={self.cargo.host}", "--", "--cap-lints=allow", *flags]
        cargo = replace(
            self.cargo,
            environment={**self.cargo.environment, **_INSPECTING},
            failure=f"{self.resolution.packages.name(package)} does not compile",
        )
        return cargo.run(*command, manifest=self.manifest)


def _messages(printed: str) -> list[Any]:
    """Return cargo's JSON messages. Build scripts and macros may print other lines."""
    lines = printed.split("\n")
    return [json.loads(line) for line in lines if line.startswith('{"reason')]


def write_program(
    main: str,
    dependencies: Dependencies,
    *,
    folder: Path | None = None,
    members: Sequence[Path] = (),
    ignore_rust_version: bool = False,
    place: str = "",
    failure: str = "cargo could not build the program",
) -> Program:
    """Write a program whose main.rs is ``main``.

    ``members`` are the folders of the packages that it is about. A binary's is no dependency.
    Cargo runs in the first of those or of the path dependencies, or else in ``folder``,
    and decides what needs building again. ``place`` and ``failure`` word its errors.
    """
    paths = (Path(d["path"]) for d in dependencies.values() if "path" in d)
    crates = [*members, *paths]
    environment = {} if ignore_rust_version else _FITTING_VERSIONS
    cargo = Cargo(
        next(filter(Path.is_dir, crates), folder), place, failure, environment
    )
    workspace = read_workspace(cargo, crates)
    name = "program-" + digest(repr((dependencies, workspace)), main)[:12]
    writer = _Writer(cargo, workspace, cache_folder() / "programs" / name)
    needed = writer.with_inner_features(dependencies)
    needed, left_off = writer.with_features_of_members(needed, crates)
    manifest = _write_root(writer.home / "program", name, needed, workspace, main)
    target = Path(os.environ.get("CARGO_TARGET_DIR") or cache_folder() / "target")
    return Program(
        cargo,
        manifest,
        target=(folder or Path()).absolute() / target,
        options=("--ignore-rust-version",) if ignore_rust_version else (),
        left_off=tuple(left_off),
    )


@dataclass
class _Writer:
    """Writes the packages in ``home`` that give a program's dependencies their features."""

    cargo: Cargo
    workspace: Workspace
    home: Path

    def with_inner_features(self, dependencies: Dependencies) -> Dependencies:
        """Turn features such as ``serde/derive`` into what a manifest can say."""
        if not features.inner_features(dependencies):
            return dependencies
        bare = self._resolve("bare", features.own_features(dependencies))
        own = features.own_features(dependencies, bare.packages)
        packages = self._resolve("own", own).packages
        inner = features.enabling_inner_features(
            dependencies, packages, self.cargo.place
        )
        return {**own, **self._enabler("inner-features", inner)}

    def with_features_of_members(
        self, dependencies: Dependencies, crates: Sequence[Path]
    ) -> tuple[Dependencies, list[str]]:
        """Add the features that the members of the workspace other than ``crates`` turn on.

        If that would bring back default features, add none, and return those as well.
        """
        named = {crate.resolve() for crate in crates}
        others = {
            f"workspace-member{index}": {"package": package, "path": str(path)}
            for index, (path, package) in enumerate(self.workspace.members.items())
            if path not in named
        }
        if not others:
            return dependencies, []
        whole = self._resolve("whole", {**dependencies, **others})
        wanted = [features.package_name(*entry) for entry in dependencies.items()]
        enabling = whole.enabling(wanted)
        self.workspace.lock = text_of(self.home / "whole" / "Cargo.lock") or ""
        alone = self._resolve("alone", dependencies)
        if left_off := features.defaults_brought_back(dependencies, alone, whole):
            return dependencies, left_off
        return {**dependencies, **self._enabler("features", enabling)}, []

    def _resolve(self, part: str, dependencies: Dependencies) -> features.Resolution:
        """Write a package that is never compiled. Cargo only works out its features."""
        name = self.home.name
        manifest = _write_root(self.home / part, name, dependencies, self.workspace)
        return features.Resolution(self.cargo, manifest)

    def _enabler(self, part: str, dependencies: Dependencies) -> Dependencies:
        """Write an empty library that turns on features, and return a dependency on it."""
        name = f"{self.home.name}-{part}"
        _write_package(self.home / part, name, dependencies, "lib.rs", "")
        return {name: {"path": str(self.home / part)}}


def _write_root(
    folder: Path,
    name: str,
    dependencies: Dependencies,
    workspace: Workspace,
    main: str = "",
) -> Path:
    """Write a package that is a workspace of its own, and return its manifest."""
    tables = {
        "workspace": {"resolver": workspace.resolver},
        "profile": {"dev": {"debug": False}},
        "patch": workspace.patch,
        "replace": workspace.replace,
    }
    _write_package(folder, name, dependencies, "main.rs", main, **tables)
    # An earlier run's lock file would hold a git branch at the commit of that run.
    if workspace.lock:
        replace_file(folder / "Cargo.lock", workspace.lock)
    else:
        (folder / "Cargo.lock").unlink(missing_ok=True)
    return folder / "Cargo.toml"


def _write_package(
    folder: Path,
    name: str,
    dependencies: Dependencies,
    source: str,
    code: str,
    **tables: Any,
) -> None:
    package = {"name": name, "version": "0.0.0", "edition": "2021", "publish": False}
    lines = []
    for title, table in dict(
        tables, package=package, dependencies=dependencies
    ).items():
        lines += [f"[{title}]\n"] if table else []
        lines += [f"{toml_value(k)} = {toml_value(v)}\n" for k, v in table.items()]
    write_if_changed(folder / "Cargo.toml", "".join(lines))
    write_if_changed(folder / "src" / source, code)


def write_if_changed(path: Path, text: str) -> None:
    """Write a file of a package. Writing the same text again would make cargo rebuild."""
    if not path.exists() or text_of(path) != text:
        replace_file(path, text)
