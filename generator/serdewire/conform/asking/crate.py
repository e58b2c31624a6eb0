"""The testee that we write and build for the Rust types that the settings name."""

from __future__ import annotations

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ...common.templating import template_environment
from ...common.textfiles import label
from ...errors import SerdewireError
from ...rust import Program, write_program
from ...settings import Settings


def build(settings: Settings, types: Mapping[str, str]) -> Path:
    """Return the testee's executable. ``types`` has the Rust path of each type."""
    return write(settings, types).build()


def write(settings: Settings, types: Mapping[str, str]) -> Program:
    if shutil.which("cargo") is None:
        message = "cargo is not on PATH; install Rust, or use --replay or --testee"
        raise SerdewireError("", message)
    environment = template_environment(Path(__file__).with_name("templates"))
    return write_program(
        environment.get_template("main.rs.jinja2").render(types=types),
        _dependencies(settings),
        folder=settings.conform.folder,
        ignore_rust_version=settings.conform.ignore_rust_version,
        place=label(settings.file) if settings.file else "",
        failure="cargo could not build the testee; "
        "check conform.dependencies and conform.types",
    )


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
