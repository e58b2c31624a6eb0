"""Running another program, and stopping it and its children afterwards."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

_SHOWN_BYTES = 6000


@contextmanager
def running(
    command: str | list[str],
    folder: Path | None,
    given: bytes = b"",
    more: Mapping[str, str] | None = None,
) -> Iterator[tuple[subprocess.Popen[bytes], Callable[[], str]]]:
    """Yield the process, and a function for the end of its standard error.

    A string is run by the shell, and ``more`` is added to the environment.
    On leaving, its whole process group is killed.
    """
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stderr:
        stdin.write(given)
        stdin.seek(0)

        def read_errors() -> str:
            stderr.seek(max(0, os.fstat(stderr.fileno()).st_size - _SHOWN_BYTES))
            return stderr.read(_SHOWN_BYTES).decode(errors="replace").strip()

        process = subprocess.Popen(
            command,
            shell=isinstance(command, str),
            cwd=folder,
            env={**os.environ, **more} if more else None,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=stderr,
            bufsize=0,
            start_new_session=True,
        )
        try:
            yield process, read_errors
        finally:
            with suppress(OSError):
                if sys.platform != "win32":
                    os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()
