"""Generating again whenever an input is saved."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from ..errors import SerdewireError
from ..schemas.files import SCHEMA_SUFFIXES, schema_files
from ..settings import Settings
from .running import Generated, generate, input_digest

_PAUSE = 0.2


def watch(
    settings: Callable[[], Settings],
    *,
    first: Callable[[], None] = lambda: None,
    is_due: Callable[[], bool] = lambda: False,
) -> Iterator[Generated | SerdewireError]:
    """Yield the outcome of a run now and after each save, a broken one too.

    ``settings`` is asked before each run, so that a change to them counts as a save.
    ``first`` is called before each run, and may write its inputs. ``is_due`` tells that
    what it reads was saved.
    """
    current = settings()
    current.required_schemas()
    inputs: list[Path] = []
    while True:
        known = inputs
        try:
            try:
                first()
            finally:
                seen = _state(current, inputs)
            current = settings()
            outcome = generate(current)
            inputs = outcome.inputs
        except SerdewireError as error:
            yield error
        else:
            if _state(current, known) == seen:
                known, seen = inputs, _state(current, inputs)
            yield outcome
        while _state(current, known) == seen and not is_due():
            time.sleep(_PAUSE)


def _state(settings: Settings, inputs: list[Path]) -> str:
    """Digest the inputs and their neighbours, which a corrected ``$ref`` may point at."""
    files = [*inputs, *([settings.file] if settings.file else [])]
    for source in settings.required_schemas():
        for suffix in SCHEMA_SUFFIXES if source.is_file() else ():
            files += sorted(source.parent.glob(f"*{suffix}"))
        with suppress(SerdewireError, OSError):
            files += schema_files([source])
    return input_digest(dict.fromkeys(files))
