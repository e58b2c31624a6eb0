"""The checks that Rust makes while it reads a value, which ``x-serde`` calls ``try_from``."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from .. import ir
from ..runtime.errors import show
from ..samples import strings
from .findings import Suspicion


def compare_conversions(
    writer: ir.Shape, reader: ir.Shape, samples: Callable[[], Iterable[Any]]
) -> Iterator[Suspicion]:
    """Report the reader's checks that the writer lacks. ``samples`` gives its values."""
    places = writer.place, reader.place
    if isinstance(writer, ir.Str) and isinstance(reader, ir.Str):
        for text in reader.excluded:
            if text not in writer.excluded and strings.fits(writer, text):
                message = f"the reader refuses the string {show(text)}"
                yield Suspicion("rule-added", message, places, partial(list, [text]))
    if isinstance(writer, ir.List | ir.Tuple) and isinstance(reader, ir.List):
        step = writer.chunks if isinstance(writer, ir.List) else len(writer.items)
        if step % reader.chunks:
            message = f"the reader needs a multiple of {reader.chunks} items"
            yield Suspicion("rule-added", message, places, samples)
