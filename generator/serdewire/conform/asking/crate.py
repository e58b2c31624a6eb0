"""The testee that we write and build for the Rust types that the settings name."""

from __future__ import annotations

import json
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ...common.cache import cache_folder
from ...common.graph import digest
from ...common.textfiles import label
from ...errors import SerdewireError
from ...extract import members
from ...extract.harness import building
from ...extract.harness.statements import listed_type
from ...extract.subject import Subject
from ...rust import write_if_changed, write_program
from ...settings import Settings


class Built(NamedTuple):
    """The command that runs the testee, and what a user should know about its build."""

    command: list[str]
    warnings: list[str]


def build(
    settings: Settings,
    types: Mapping[str, str],
    progress: Callable[[str], None] = lambda doing: None,
) -> Built:
    """Build the testee. ``types`` has the Rust path of each type.

    If the types come from ``extract``, it is the program that ``extract`` asks, which is
    written from the crate's present source and so can construct values.
    """
    if shutil.which("cargo") is None:
        message = "cargo is not on PATH; install Rust, or use --replay or --testee"
        raise SerdewireError("", message)
    crates = _dependencies(settings)
    chosen = members.choose(settings.extract) if settings.extract.crate else []
    if not any(member.name in crates for member in chosen):
        return _of_listed_types(settings, types, crates)
    subject = Subject(
        settings.extract,
        progress,
        ignore_rust_version=settings.conform.ignore_rust_version,
        dependencies=crates,
    )
    plan = subject.plan
    paths = subject.gate_paths(list(subject.translator.definitions))
    known = {path: rust.id for rust, path in paths.items()}
    executable = subject.crates.build(plan, sorted({*types.values()} - {*known}))
    ids = {name: known.get(path, path) for name, path in types.items()}
    return Built(_command(executable, ids), subject.crates.warnings())


def _of_listed_types(
    settings: Settings, types: Mapping[str, str], crates: dict[str, dict[str, Any]]
) -> Built:
    # Each list of types gets a program of its own, so that two settings do not share one.
    program = write_program(
        f"// {digest(*types.values())}",
        crates,
        folder=settings.conform.folder,
        ignore_rust_version=settings.conform.ignore_rust_version,
        place=label(settings.file) if settings.file else "",
        failure="cargo could not build the testee; "
        "check conform.dependencies and conform.types",
    )
    executable = building.build(program, [], list(map(listed_type, types.values())))
    return Built(_command(executable, types), program.warnings())


def _command(executable: Path, ids: Mapping[str, str]) -> list[str]:
    text = json.dumps(dict(ids))
    file = cache_folder() / "programs" / f"ids-{digest(text)}.json"
    write_if_changed(file, text)
    return [str(executable), building.MARK, str(file)]


def _dependencies(settings: Settings) -> dict[str, dict[str, Any]]:
    crates = {k: dict(v) for k, v in settings.conform.dependencies.items()}
    for name in ("serde", "serde_json"):
        crates.setdefault(name, {"version": "1"})
    # A local crate's workspace shows whether the service has this feature. For a
    # published crate, the setting is all that we know of the service.
    if settings.preserve_order and not any("path" in c for c in crates.values()):
        features = {"preserve_order", *crates["serde_json"].get("features", ())}
        crates["serde_json"]["features"] = sorted(features)
    return crates
