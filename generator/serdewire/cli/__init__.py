"""The command line.

This module imports nothing slow, so that ``main`` is already running, and can end
quietly, if the user presses Ctrl-C during the imports.
"""

import gc
import sys

_INTERRUPTED = 130


def main() -> None:
    """Run the command that the process was started with, and exit."""
    try:
        from . import commands

        commands.prepare_process()
        status = commands.run()
        gc.freeze()  # A last collection would take long, and the process is ending.
        sys.exit(status)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)


def run(arguments: list[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    from . import commands

    return commands.run(arguments)


def __getattr__(name: str) -> object:
    """Import ``group``, the click group of all commands, on first use."""
    if name != "group":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .commands import group

    return group
