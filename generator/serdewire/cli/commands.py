"""The group of commands. Each one imports its tool only when it runs."""

from __future__ import annotations

import gc
import os
import signal
import sys

import click

from .. import __version__
from . import check, conform, diff, export, extract, generate, learn, sync, validate
from .terminal import complain

_STACK_FRAMES = 6000


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="serdewire")
def group() -> None:
    """Python bindings that read and write what Rust's serde does.

    Exit status: 0 fine, 1 findings, 2 could not run.
    """


for module in (extract, sync, check, generate, validate, conform, learn, diff, export):
    group.add_command(module.command)


def run(arguments: list[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    try:
        status: int = group.main(arguments, "serdewire", standalone_mode=False)
        sys.stdout.flush()
    except click.ClickException as error:
        error.show()
        return 2
    except click.Abort:
        return 130  # This is how shells report Ctrl-C.
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        if os.environ.get("SERDEWIRE_DEBUG"):
            raise
        complain(error)
        return 2
    return status or 0


def prepare_process() -> None:
    """Set up a process that does nothing but run one command."""
    # Only the command line raises the limit. As a library, we leave it unchanged.
    sys.setrecursionlimit(_STACK_FRAMES)
    gc.set_threshold(20_000)  # Most of what we allocate lives to the end.
    # Exit through an exception on these signals, so that a running testee is stopped
    # and temporary files are removed.
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda n, _: sys.exit(128 + n))
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
