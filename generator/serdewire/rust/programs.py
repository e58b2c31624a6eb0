"""Writing and building a program that depends on a service's crates.

The program lives in the cache, so the service's files are only read. It takes over
the lock file, patches, features, cargo settings and toolchain of their workspace.
"""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..common.cache import cache_folder
from ..common.graph import digest
from ..common.textfiles import replace_file
from ..common.writing import text_of
from ..errors import SerdewireError
from .commands import Cargo
from .features import enabled_features, host_metadata, host_target, unified_features
from .toml_text import toml_value
from .workspaces import Dependencies, Workspace, read_workspace


@dataclass(frozen=True)
class Program:
    """A package that is written and ready for cargo. ``options`` go to each build."""

    cargo: Cargo
    manifest: Path
    target: Path
    options: tuple[str, ...]

    def build(self) -> Path:
        """Return the executable."""
        command = ["build", "--message-format=json-render-diagnostics", *self.options]
        command += [f"--target-dir={self.target}"]
        # The program must be able to catch a panic, whatever the cargo settings say.
        command += ['--config=profile.dev.panic="unwind"']
        printed = self.cargo.run(*command, manifest=self.manifest)
        for line in reversed(printed.split("\n")):
            if line.startswith('{"reason') and json.loads(line).get("executable"):
                return Path(json.loads(line)["executable"])
        raise SerdewireError(self.cargo.place, self.cargo.failure)

    def document(
        self,
        package: str,
        flags: Sequence[str],
        environment: Mapping[str, str],
        failure: str,
    ) -> Path:
        """Run rustdoc on one dependency, and return the folder that it wrote to."""
        # Build scripts watch the environment, so sharing a folder would rebuild them.
        target, host = self.target / "rustdoc", host_target(self.cargo)
        command = ["rustdoc", "--lib", f"--package={package}", *self.options]
        command += [f"--target-dir={target}", f"--target={host}", "--", *flags]
        cargo = replace(self.cargo, environment=environment, failure=failure)
        cargo.run(*command, manifest=self.manifest)
        return target / host / "doc"

    def metadata(self) -> Any:
        return host_metadata(self.cargo, self.manifest)

    def features(self, package: str) -> set[str]:
        """Return the features that the package of this name is built with."""
        found = enabled_features(self.cargo, self.manifest)
        return {f for (name, _), some in found.items() if name == package for f in some}


def build_program(main: str, dependencies: Dependencies, **options: Any) -> Path:
    """Return the executable of a program. The arguments are those of ``write_program``."""
    return write_program(main, dependencies, **options).build()


def write_program(
    main: str,
    dependencies: Dependencies,
    *,
    folder: Path | None = None,
    ignore_rust_version: bool = False,
    place: str = "",
    failure: str = "cargo could not build the program",
) -> Program:
    """Write a program whose main.rs is ``main``.

    Cargo runs in the folder of the first path dependency, or else in ``folder``, and
    decides what needs building again. ``place`` and ``failure`` word its errors.
    """
    crates = [Path(d["path"]) for d in dependencies.values() if "path" in d]
    cargo = Cargo(next(filter(Path.is_dir, crates), folder), place, failure)
    workspace = read_workspace(cargo, crates)
    name = "program-" + digest(repr((dependencies, workspace)), main)[:12]
    home = cache_folder() / "programs" / name
    named = {crate.resolve() for crate in crates}
    others = {
        f"workspace-member{index}": {"package": package, "path": str(path)}
        for index, (path, package) in enumerate(workspace.members.items())
        if path not in named
    }
    if others:
        # This package is never compiled. Cargo only works out its features.
        whole = _write_root(home / "whole", name, {**dependencies, **others}, workspace)
        wanted = [table.get("package", key) for key, table in dependencies.items()]
        features = unified_features(cargo, whole, wanted)
        _write_package(home / "features", f"{name}-features", features, "lib.rs", "")
        enabling = {f"{name}-features": {"path": str(home / "features")}}
        dependencies = {**dependencies, **enabling}
        workspace.lock = text_of(whole.with_name("Cargo.lock")) or ""
    manifest = _write_root(home / "program", name, dependencies, workspace, main)
    target = Path(os.environ.get("CARGO_TARGET_DIR") or cache_folder() / "target")
    options = ("--ignore-rust-version",) * ignore_rust_version
    return Program(cargo, manifest, (folder or Path()).absolute() / target, options)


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
    for file, text in (("Cargo.toml", "".join(lines)), (f"src/{source}", code)):
        path = folder / file
        # Writing the same text again would make cargo rebuild.
        if not path.exists() or text_of(path) != text:
            replace_file(path, text)
