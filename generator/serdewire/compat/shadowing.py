"""Which earlier variant of an untagged union takes a value that is meant for a later one."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from .. import ir
from ..errors import Place
from ..runtime import DecodeError, EncodeError
from ..samples import trees
from ..table import Codecs
from ..table.describe import Describer
from .findings import Suspicion
from .wording import variant_name


class Shadowing:
    """``samples`` gives values of one of the writer's leaves."""

    def __init__(
        self, reader: ir.Catalog, samples: Callable[[ir.Shape], Iterable[Any]]
    ) -> None:
        self._reader, self._samples = Codecs(reader), samples
        self._shapes: dict[ir.Shape, Any] = {}
        self._distinct: dict[ir.Shape, list[Any]] = {}

    def suspicions(
        self,
        leaf: ir.Shape,
        earlier: list[ir.Shape],
        meant: ir.Shape,
        places: tuple[Place, Place],
    ) -> Iterator[Suspicion]:
        """Yield a suspicion for each of the variants that come before ``meant``."""
        for index, option in enumerate(earlier):
            message = (
                f"the reader tries {variant_name(option)} before "
                f"{variant_name(meant)}, and so loses part of the value"
            )
            values = partial(self._taken_by, option, leaf)
            shows = partial(self._shows, option, earlier[:index], meant)
            yield Suspicion("variant-shadowed", message, places, values, shows=shows)

    def _taken_by(self, option: ir.Shape, leaf: ir.Shape) -> Iterator[Any]:
        if leaf not in self._distinct:
            by_text = {trees.to_text(value): value for value in self._samples(leaf)}
            self._distinct[leaf] = list(by_text.values())
        values = self._distinct[leaf]
        return (v for v in values if self._read(option, v) is not trees.GONE)

    def _shows(
        self, option: ir.Shape, before: list[ir.Shape], meant: ir.Shape, value: Any
    ) -> bool:
        """Tell whether ``option`` takes a value, and loses a part that ``meant`` keeps."""
        kept, better = self._read(option, value), self._read(meant, value)
        if kept is trees.GONE or better is trees.GONE:
            return False
        if not lost_parts(value, kept) - lost_parts(value, better):
            return False
        # Under lossless, the best fit wins, and it need not be the first.
        return self._reader.catalog.lossless or all(
            self._read(other, value) is trees.GONE for other in before
        )

    def _read(self, option: ir.Shape, value: Any) -> Any:
        """Return a value as a variant would read and then write it, or GONE."""
        if option not in self._shapes:
            self._shapes[option] = self._runtime_shape(option)
        shape = self._shapes[option]
        try:
            return json.loads(shape.encode(shape.decode(value)))
        except (DecodeError, EncodeError):
            return trees.GONE

    def _runtime_shape(self, option: ir.Shape) -> Any:
        catalog = self._reader.catalog
        if isinstance(option, ir.Record | ir.UnitEnum | ir.UnitVariant):
            if option.name in catalog.declarations:
                return self._reader.shape(option.name)
            option = (
                ir.Json()
            )  # It stands for a library type, which keeps all of a value.
        return self._reader.build(Describer(catalog).shape(option, ""))


def lost_parts(value: Any, kept: Any) -> set[trees.Path]:
    """Return where ``value`` has a scalar, other than null, that ``kept`` does not."""
    return {
        path
        for path, part in trees.nodes(value)
        if part is not None and not isinstance(part, dict | list)
        if not trees.same(part, trees.get(kept, path))
    }
