"""The testee that we write and build for the Rust types that the settings name."""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jinja2

from ..cache import cache_folder
from ..errors import SerdewireError
from ..graph import digest
from ..settings import Settings
from ..textfiles import label, replace_file
from ..writing import text_of
from .processes import running


def build(settings: Settings, types: Mapping[str, str]) -> Path:
    """Return the testee's executable. Cargo decides what needs building again."""
    cargo = shutil.which("cargo")
    if cargo is None:
        message = "cargo is not on PATH; install Rust, or use --replay or --testee"
        raise SerdewireError("", message)
    folder = _write(settings, types)
    target = os.environ.get("CARGO_TARGET_DIR") or cache_folder() / "target"
    command = [cargo, "build", "--quiet", "--color=never"]
    command += ["--message-format=json-render-diagnostics", f"--target-dir={target}"]
    command += [f"--manifest-path={folder / 'Cargo.toml'}"]
    command += ["--ignore-rust-version"] * settings.conform.ignore_rust_version
    # From the project's folder, so that its toolchain and cargo settings apply.
    with running(command, settings.conform.folder) as (process, errors):
        lines = process.communicate()[0].splitlines()
        messages = [json.loads(line) for line in lines if line.startswith(b'{"reason')]
        built = [Path(m["executable"]) for m in messages if m.get("executable")]
        if process.returncode or not built:
            message = "cargo could not build the testee; check conform.dependencies and conform.types"
            place = label(settings.file) if settings.file else ""
            raise SerdewireError(place, message, errors())
    return built[-1]


def _write(settings: Settings, types: Mapping[str, str]) -> Path:
    dependencies = _dependencies(settings)
    lock = _lock_file(dependencies)
    name = "testee-" + digest(repr((dependencies, types)), lock)[:12]
    folder = cache_folder() / "testees" / name
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        trim_blocks=True,
    )
    for file in (folder / "Cargo.toml", folder / "src" / "main.rs"):
        text = environment.get_template(f"{file.name}.jinja2").render(
            name=name,
            types=types,
            dependencies=dependencies,
            toml=lambda value: json.dumps(value, ensure_ascii=False),
        )
        if text_of(file) != text:  # Writing it again would make cargo rebuild.
            replace_file(file, text)
    if lock and not (folder / "Cargo.lock").exists():
        replace_file(folder / "Cargo.lock", lock)
    return folder


def _dependencies(settings: Settings) -> dict[str, dict[str, Any]]:
    found = {"serde": {"version": "1"}, "serde_json": {"version": "1"}}
    crates: dict[str, dict[str, Any]]
    crates = found | {k: dict(v) for k, v in settings.conform.dependencies.items()}
    features = {"float_roundtrip", *crates["serde_json"].get("features", ())}
    features |= {"preserve_order"} if settings.preserve_order else set()
    crates["serde_json"]["features"] = sorted(features)
    return crates


def _lock_file(dependencies: Mapping[str, Mapping[str, Any]]) -> str:
    """Return a local crate's Cargo.lock, so that the versions are the service's own."""
    for path in (Path(d["path"]) for d in dependencies.values() if "path" in d):
        for folder in (path, *path.parents):
            if (folder / "Cargo.toml").is_file():
                if lock := text_of(folder / "Cargo.lock"):
                    return lock
    return ""
