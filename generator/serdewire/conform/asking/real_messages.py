"""The real messages of ``conform.samples``, as cases."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path

from ...runtime.cases import Case
from ...samples.real_messages import files_of, messages_in
from ...settings import ConformSettings
from ..cases import REAL


class RealMessages:
    """``origins`` has the file and line of each message of the types ``names``."""

    def __init__(self, options: ConformSettings, names: Collection[str]) -> None:
        self.origins: dict[Case, str] = {}
        self.problems: list[str] = []
        for name in names:
            for pattern in options.samples.get(name, ()):
                self._add(name, pattern, files_of(options, pattern))

    def _add(self, name: str, pattern: str, files: list[Path]) -> None:
        messages = [message for file in files for message in messages_in(file)]
        for origin, data in messages:
            self.origins.setdefault(Case(name, REAL, data), origin)
        if not messages:
            what = "only empty files" if files else "no file"
            self.problems.append(f"conform.samples.{name}: {pattern!r} matches {what}")
