"""Running cargo."""

from __future__ import annotations

import shutil
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ..errors import SerdewireError
from .processes import running


class CargoError(SerdewireError):
    """Cargo failed. ``printed`` is what it had written to its standard output."""

    printed = ""


@dataclass(frozen=True)
class Cargo:
    """Cargo, run in ``folder``, whose toolchain file and cargo settings then apply.

    If it fails, the error has ``place``, ``failure`` and cargo's own words.
    """

    folder: Path | None
    place: str
    failure: str
    environment: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def version(self) -> str:
        """What cargo says of its release and of this machine."""
        return self.run("-vV")

    @property
    def host(self) -> str:
        """This machine's target. Builds name it, since cargo's settings may name another."""
        return self.version.partition("host: ")[2].split()[0]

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
            printed = process.communicate()[0].decode(errors="replace")
            if process.returncode:
                error = CargoError(self.place, self.failure, errors())
                error.printed = printed
                raise error
        return printed
