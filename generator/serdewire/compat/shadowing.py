"""Which earlier variant of an untagged union takes a value that is meant for a later one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from .. import ir
from ..errors import Place
from ..runtime import DecodeError
from ..table import Codecs
from .findings import Suspicion
from .wording import variant_name


class Shadowing:
    """``samples`` gives values of one of the writer's leaves."""

    def __init__(
        self, reader: ir.Catalog, samples: Callable[[ir.Shape], Iterable[Any]]
    ) -> None:
        self._reader, self._samples = Codecs(reader), samples

    def suspicions(
        self,
        leaf: ir.Shape,
        earlier: list[ir.Shape],
        meant: ir.Shape,
        places: tuple[Place, Place],
    ) -> Iterator[Suspicion]:
        """Yield a suspicion for each of the variants that come before ``meant``."""
        for option in earlier:
            message = (
                f"the reader tries {variant_name(option)} before "
                f"{variant_name(meant)}, and so loses part of the value"
            )
            values = partial(self._taken_by, option, leaf, earlier)
            yield Suspicion("variant-shadowed", message, places, values)

    def _taken_by(
        self, option: ir.Shape, leaf: ir.Shape, earlier: list[ir.Shape]
    ) -> Iterator[Any]:
        """Yield the samples that ``option`` is the first to read."""
        for value in self._samples(leaf):
            if next((o for o in earlier if self._reads(o, value)), None) is option:
                yield value

    def _reads(self, option: ir.Shape, value: Any) -> bool:
        if isinstance(option, ir.Record | ir.UnitEnum):
            if option.name not in self._reader.catalog.declarations:
                return True  # It has no codec of its own to ask.
            option = ir.Ref(option.name)
        try:
            self._reader.decode(option, "", value)
        except DecodeError:
            return False
        return True
