"""black, with settings that nothing in the user's project can change."""

from __future__ import annotations

from .literals import WIDTH


def format_all(sources: list[str]) -> list[str]:
    import black  # Slow to import, and often not needed.

    mode = black.Mode(
        target_versions={black.mode.TargetVersion.PY311}, line_length=WIDTH
    )
    return [black.format_str(source, mode=mode) for source in sources]
