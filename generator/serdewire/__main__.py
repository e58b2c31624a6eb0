"""``python -m serdewire``."""

from .cli import main

main()
