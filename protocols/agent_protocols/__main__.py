"""``python -m agent_protocols``."""

import sys


def main(arguments: list[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    try:
        from . import _cli  # Imported here, so that an early Ctrl-C is caught too.

        return _cli.main(arguments)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
