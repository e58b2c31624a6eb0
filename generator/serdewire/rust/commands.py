"""Running cargo."""

from __future__ import annotations

import shutil
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import SerdewireError
from .processes import running


@dataclass(frozen=True)
class Cargo:
    """Cargo, run in ``folder``, whose toolchain file and cargo settings then apply.

    If it fails, the error has ``place``, ``failure`` and cargo's own words.
    """

    folder: Path | None
    place: str
    failure: str
    environment: Mapping[str, str] = field(default_factory=dict)

    def run(self, *arguments: str, manifest: Path | None = None) -> str:
        """Return what a command prints."""
        cargo = shutil.which("cargo")
        if cargo is None:
            raise SerdewireError("", "cargo is not on PATH; install Rust")
        command = [str(Path(cargo).absolute()), "--color=never", arguments[0]]
        if manifest:
            command += ["--quiet", f"--manifest-path={manifest}"]
        command += arguments[1:]
        with running(command, self.folder, more=self.environment) as (process, errors):
            printed = process.communicate()[0]
            if process.returncode:
                raise SerdewireError(self.place, self.failure, errors())
        return printed.decode(errors="replace")
